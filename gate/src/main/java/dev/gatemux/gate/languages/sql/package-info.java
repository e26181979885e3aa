/** Judges SQL and the commands of its clients, and tells whether a statement is complete. */
@NullMarked
package dev.gatemux.gate.languages.sql;

import org.jspecify.annotations.NullMarked;
