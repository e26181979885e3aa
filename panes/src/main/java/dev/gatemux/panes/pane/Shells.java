package dev.gatemux.panes.pane;

import dev.gatemux.panes.pty.Program;
import dev.gatemux.panes.vt.Terminal;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the program that a pane starts with. */
final class Shells {
  private static final String LAST_RESORT = "/bin/sh";
  private static final String USUAL_PATH = "/usr/local/bin:/usr/bin:/bin";

  /** What a service account has, or what would open a pane inside the pane without end. */
  private static final Set<String> NOT_SHELLS = Set.of("nologin", "false", "true", "gatemux");

  private static final Set<String> INTERACTIVE = Set.of("bash", "zsh", "fish");

  private Shells() {}

  static Program program(PaneSpec spec) {
    Map<String, String> environment = new HashMap<>(spec.environment());
    String shell = shell(environment);
    environment.put("SHELL", shell);
    environment.put("PWD", spec.folder().toString());
    environment.putIfAbsent("TERM", Terminal.TERM);
    List<String> argv = spec.command();
    if (argv.isEmpty()) {
      argv = List.of(shell);
    } else if (argv.size() == 1) {
      argv = argvOf(argv.getFirst(), shell, environment);
    }
    return new Program(argv.getFirst(), argv, environment);
  }

  /** A line that only starts a shell starts it directly, where it can be hooked. */
  private static List<String> argvOf(String line, String shell, Map<String, String> environment) {
    List<String> words = List.of(line.strip().split(" +"));
    if (words.size() > 1 && words.getFirst().equals("exec")) {
      words = words.subList(1, words.size());
    }
    boolean justAShell =
        INTERACTIVE.contains(new File(words.getFirst()).getName())
            && find(words.getFirst(), environment) != null
            && words.stream()
                .skip(1)
                .allMatch(Set.of("-l", "--login", "-i", "-il", "-li")::contains);
    return justAShell ? words : List.of(shell, "-c", line);
  }

  private static String shell(Map<String, String> environment) {
    for (String name : List.of(environment.getOrDefault("SHELL", ""), "bash")) {
      String found = find(name, environment);
      if (found != null && !NOT_SHELLS.contains(new File(found).getName())) {
        return found;
      }
    }
    return LAST_RESORT;
  }

  private static @Nullable String find(String name, Map<String, String> environment) {
    String folders = name.contains("/") ? "" : environment.getOrDefault("PATH", USUAL_PATH);
    for (String folder : folders.split(":")) {
      File file = folder.isEmpty() ? new File(name) : new File(folder, name);
      if (file.isAbsolute() && file.isFile() && file.canExecute()) {
        return file.getPath();
      }
    }
    return null;
  }
}
