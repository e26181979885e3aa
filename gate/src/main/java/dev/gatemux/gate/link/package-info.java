/** Reads a link's address as a browser would, and says what is misleading about it. */
@NullMarked
package dev.gatemux.gate.link;

import org.jspecify.annotations.NullMarked;
