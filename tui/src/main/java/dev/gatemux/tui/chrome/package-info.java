/** What always surrounds the panes: the strip, borders, titles and host rings. */
@NullMarked
package dev.gatemux.tui.chrome;

import org.jspecify.annotations.NullMarked;
