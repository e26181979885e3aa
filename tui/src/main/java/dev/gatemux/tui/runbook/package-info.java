/** A runbook on one client's screen: its text and steps beside the pane, and its keys. */
@NullMarked
package dev.gatemux.tui.runbook;

import org.jspecify.annotations.NullMarked;
