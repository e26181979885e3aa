/** What an agent does to files: the diff before a write, the checkpoint, and the way back. */
@NullMarked
package dev.gatemux.agents.checkpoint;

import org.jspecify.annotations.NullMarked;
