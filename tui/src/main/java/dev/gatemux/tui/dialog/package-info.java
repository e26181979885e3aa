/** What opens over the panes: confirmations, menus, choosers and prompts. */
@NullMarked
package dev.gatemux.tui.dialog;

import org.jspecify.annotations.NullMarked;
