/** How {@code gatemux agent} starts an agent: its flags, and its wiring to our server and hook. */
@NullMarked
package dev.gatemux.agents.run.launch;

import org.jspecify.annotations.NullMarked;
