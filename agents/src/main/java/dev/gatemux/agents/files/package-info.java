/**
 * What an agent's file tools do to the disk, once the gate has released them. Nothing here judges.
 * A failure is a {@link java.nio.file.FileSystemException} whose reason is written for the agent.
 */
@NullMarked
package dev.gatemux.agents.files;

import org.jspecify.annotations.NullMarked;
