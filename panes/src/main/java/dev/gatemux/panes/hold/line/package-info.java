/** What both holds share: a line's way through the gate, and the question it may raise. */
@NullMarked
package dev.gatemux.panes.hold.line;

import org.jspecify.annotations.NullMarked;
