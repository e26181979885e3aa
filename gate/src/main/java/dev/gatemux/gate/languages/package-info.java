/** Readers for the languages that commands carry inside them. */
@NullMarked
package dev.gatemux.gate.languages;

import org.jspecify.annotations.NullMarked;
