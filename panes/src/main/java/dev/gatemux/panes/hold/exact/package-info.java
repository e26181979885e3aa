/** The exact hold: hooks in bash, zsh and fish that send each line and wait for its verdict. */
@NullMarked
package dev.gatemux.panes.hold.exact;

import org.jspecify.annotations.NullMarked;
