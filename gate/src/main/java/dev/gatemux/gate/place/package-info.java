/** Where a line would run: its folder, variables, aliases and a bounded view of the files. */
@NullMarked
package dev.gatemux.gate.place;

import org.jspecify.annotations.NullMarked;
