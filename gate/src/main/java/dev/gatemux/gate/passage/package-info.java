/** The one way in: a line is judged, a person is asked if need be, and a row is written first. */
@NullMarked
package dev.gatemux.gate.passage;

import org.jspecify.annotations.NullMarked;
