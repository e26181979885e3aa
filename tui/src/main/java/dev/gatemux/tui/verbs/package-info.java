/**
 * The one table of tmux's verbs and gatemux's own, which serves the command line, the {@code :}
 * prompt and key bindings. {@link dev.gatemux.tui.verbs.Verbs} is the way in. Everything here runs
 * on the server's one thread.
 */
@NullMarked
package dev.gatemux.tui.verbs;

import org.jspecify.annotations.NullMarked;
