/** A pane: one pty, its terminal, and the hold between the keyboard and the two. */
@NullMarked
package dev.gatemux.panes.pane;

import org.jspecify.annotations.NullMarked;
