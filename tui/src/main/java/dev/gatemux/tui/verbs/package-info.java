/**
 * The one table of tmux's verbs and gatemux's own, which serves the command line, the {@code :}
 * prompt and key bindings. {@link dev.gatemux.tui.verbs.Verbs} is the way in. Everything here runs
 * on the server's one thread.
 *
 * <ul>
 *   <li>The table: {@code Table} gathers the {@code Verb} rows of each {@code …Verbs} class, where
 *       a verb's flags and usage stand beside its code.
 *   <li>Running: a {@code Caller}'s {@code Command}s make a {@code Run}. Each becomes a {@code
 *       Call}, which finds its {@code Targets} in the {@code Server}; {@code Report} answers.
 *   <li>The gate: whatever a verb would execute goes through {@code Clearance}, and then to {@code
 *       Spawn} for a pane or {@code ShellCommand} and {@code Jobs} for no pane.
 *   <li>Keys: {@code Keyboard}, {@code KeyTables}, {@code Binding} and {@code DefaultKeys}.
 * </ul>
 *
 * <p>It is one package because verbs run other verbs: the table, the verbs and the running all
 * refer to one another.
 */
@NullMarked
package dev.gatemux.tui.verbs;

import org.jspecify.annotations.NullMarked;
