/** The watched hold: keeps Enter back, and reads the line from the keys and the screen. */
@NullMarked
package dev.gatemux.panes.hold.watched;

import org.jspecify.annotations.NullMarked;
