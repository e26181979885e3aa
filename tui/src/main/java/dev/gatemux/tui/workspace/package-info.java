/** Turns workspaces into sessions and back, and keeps the sessions that a restore brings back. */
@NullMarked
package dev.gatemux.tui.workspace;

import org.jspecify.annotations.NullMarked;
