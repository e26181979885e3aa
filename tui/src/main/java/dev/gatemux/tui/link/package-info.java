/** Finds the links on a pane's screen, and the program that opens them. */
@NullMarked
package dev.gatemux.tui.link;

import org.jspecify.annotations.NullMarked;
