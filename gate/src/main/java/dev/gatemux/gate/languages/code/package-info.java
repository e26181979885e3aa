/** Judges one-liners in python, perl, node, ruby, php, awk, their kin and the MongoDB shell. */
@NullMarked
package dev.gatemux.gate.languages.code;

import org.jspecify.annotations.NullMarked;
