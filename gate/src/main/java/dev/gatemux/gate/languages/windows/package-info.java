/** Splits cmd and PowerShell text into the commands that it would run. */
@NullMarked
package dev.gatemux.gate.languages.windows;

import org.jspecify.annotations.NullMarked;
