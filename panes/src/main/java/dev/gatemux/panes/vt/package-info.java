/** The terminal that a pane's program talks to: parser, packed screen, scrollback and read-out. */
@NullMarked
package dev.gatemux.panes.vt;

import org.jspecify.annotations.NullMarked;
