/**
 * How an agent's process reaches its run in the server: the calls, their replies and their bytes. A
 * hook loads this at every tool call, so nothing here is heavy.
 */
@NullMarked
package dev.gatemux.agents.run.link;

import org.jspecify.annotations.NullMarked;
