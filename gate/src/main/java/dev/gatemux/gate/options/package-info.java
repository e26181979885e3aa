/** A command's words, sorted into options and operands the way that its tool reads them. */
@NullMarked
package dev.gatemux.gate.options;

import org.jspecify.annotations.NullMarked;
