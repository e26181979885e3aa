/** Copy mode: moving through, searching and selecting in a still copy of a pane. */
@NullMarked
package dev.gatemux.tui.copy;

import org.jspecify.annotations.NullMarked;
