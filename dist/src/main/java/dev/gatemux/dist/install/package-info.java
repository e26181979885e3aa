/** Copies the packaged program under a prefix such as {@code ~/.local}, and removes it again. */
@NullMarked
package dev.gatemux.dist.install;

import org.jspecify.annotations.NullMarked;
