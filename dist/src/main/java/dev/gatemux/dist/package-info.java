/** The entry point. */
@NullMarked
package dev.gatemux.dist;

import org.jspecify.annotations.NullMarked;
