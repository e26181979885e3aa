/**
 * The server's side of agents: their runs, the panes that they may use, and what each call comes
 * to. The server's thread owns all of it.
 */
@NullMarked
package dev.gatemux.agents.run;

import org.jspecify.annotations.NullMarked;
