/** The seam between the classifier and languages other than the shell's. */
@NullMarked
package dev.gatemux.gate.reading;

import org.jspecify.annotations.NullMarked;
