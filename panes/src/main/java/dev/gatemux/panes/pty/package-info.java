/** A program on a pseudo-terminal, and the processes that stand in front of it. */
@NullMarked
package dev.gatemux.panes.pty;

import org.jspecify.annotations.NullMarked;
