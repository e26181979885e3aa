/**
 * Sessions, their windows and the panes in them, with the options and environment of each. All of
 * it belongs to the server's one thread.
 */
@NullMarked
package dev.gatemux.panes.session;

import org.jspecify.annotations.NullMarked;
