/** What Java lacks of the operating system: descriptors, terminals, sockets and an event loop. */
@NullMarked
package dev.gatemux.panes.os;

import org.jspecify.annotations.NullMarked;
