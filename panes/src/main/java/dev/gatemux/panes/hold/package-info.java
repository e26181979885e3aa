/** Keeps each line from running until the gate has let it through. */
@NullMarked
package dev.gatemux.panes.hold;

import org.jspecify.annotations.NullMarked;
