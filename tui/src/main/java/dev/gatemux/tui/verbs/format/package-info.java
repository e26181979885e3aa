/** tmux's format language: {@code #{…}} with its conditionals, comparisons and modifiers. */
@NullMarked
package dev.gatemux.tui.verbs.format;

import org.jspecify.annotations.NullMarked;
