/** The commands that need no server. */
@NullMarked
package dev.gatemux.dist.cli;

import org.jspecify.annotations.NullMarked;
