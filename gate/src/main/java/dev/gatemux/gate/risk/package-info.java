/** What a line would do and how much harm that is: the values that the classifier returns. */
@NullMarked
package dev.gatemux.gate.risk;

import org.jspecify.annotations.NullMarked;
