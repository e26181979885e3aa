/** The background process that owns the panes: its wiring, its socket and its clients. */
@NullMarked
package dev.gatemux.dist.server;

import org.jspecify.annotations.NullMarked;
