/** tmux's command language: text and argument lists to commands, and a command's flags. */
@NullMarked
package dev.gatemux.tui.verbs.syntax;

import org.jspecify.annotations.NullMarked;
