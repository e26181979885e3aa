/** Judges Redis and Valkey commands. */
@NullMarked
package dev.gatemux.gate.languages.redis;

import org.jspecify.annotations.NullMarked;
