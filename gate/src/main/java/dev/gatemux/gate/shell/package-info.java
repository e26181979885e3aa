/** Reads sh, bash, zsh and fish text into one syntax tree, and quotes words. Runs nothing. */
@NullMarked
package dev.gatemux.gate.shell;

import org.jspecify.annotations.NullMarked;
