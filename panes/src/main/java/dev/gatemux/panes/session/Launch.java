package dev.gatemux.panes.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How to start a pane's program.
 *
 * @param command nothing for the shell, one word for a line that the shell runs, or else a program
 *     and its arguments; it has already passed the gate
 * @param environment variables beyond the session's
 */
public record Launch(Path folder, List<String> command, Map<String, String> environment) {
  public static Launch shell(Path folder) {
    return new Launch(folder, List.of(), Map.of());
  }
}
