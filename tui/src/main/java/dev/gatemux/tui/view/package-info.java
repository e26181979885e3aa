/** One attached client: where its input goes, and what its next frame shows. */
@NullMarked
package dev.gatemux.tui.view;

import org.jspecify.annotations.NullMarked;
