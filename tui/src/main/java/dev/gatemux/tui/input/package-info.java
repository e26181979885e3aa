/** Keys, pastes and mouse events: read from a client's terminal, and written for a pane. */
@NullMarked
package dev.gatemux.tui.input;

import org.jspecify.annotations.NullMarked;
