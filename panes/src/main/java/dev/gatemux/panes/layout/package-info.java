/**
 * How a window's cells are shared among its panes. The arithmetic is tmux's, with one-cell borders,
 * so that scripts see the sizes that they expect. Knows nothing of what a pane is.
 */
@NullMarked
package dev.gatemux.panes.layout;

import org.jspecify.annotations.NullMarked;
