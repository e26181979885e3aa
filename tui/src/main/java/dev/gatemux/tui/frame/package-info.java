/** A client's whole screen as cells, and the bytes that bring its terminal up to date. */
@NullMarked
package dev.gatemux.tui.frame;

import org.jspecify.annotations.NullMarked;
