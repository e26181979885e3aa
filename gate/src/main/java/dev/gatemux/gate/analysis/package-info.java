/** The classifier: from a line and its surroundings to what it would do. */
@NullMarked
package dev.gatemux.gate.analysis;

import org.jspecify.annotations.NullMarked;
