package dev.gatemux.panes.pane;

import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a pane is opened with.
 *
 * @param environment its SHELL is the pane's shell; TERM is added if it is not there
 * @param command empty for the shell. As in tmux, one word is a line for the shell and several are
 *     a program's arguments. The caller has taken it through the gate.
 */
public record PaneSpec(
    int id,
    int cols,
    int rows,
    int scrollback,
    Path folder,
    Map<String, String> environment,
    List<String> command) {
  /** A command as one line of shell. A lone word is a line already. */
  public static String line(List<String> command) {
    return command.size() == 1 ? command.getFirst() : Quoting.join(command, Dialect.BASH);
  }
}
