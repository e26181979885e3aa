/** Reads TOML, for users' settings and for the catalogue. */
@NullMarked
package dev.gatemux.gate.toml;

import org.jspecify.annotations.NullMarked;
