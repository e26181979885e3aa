/** The pages of Settings: what the files hold, edits to them, and trying a command. */
@NullMarked
package dev.gatemux.tui.settings;

import org.jspecify.annotations.NullMarked;
