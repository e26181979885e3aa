package dev.gatemux.tui.link;

import dev.gatemux.gate.config.Machine;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The program that opens an approved address for one client. No shell stands between. */
public record Browser(List<String> command, Map<String, String> environment) {
  private static final String PLACEHOLDER = "%s";

  /** The first of {@code $BROWSER} that exists, else the desktop's opener if there is a desktop. */
  public static Optional<Browser> of(Map<String, String> environment) {
    List<List<String>> commands = new ArrayList<>();
    for (String entry : environment.getOrDefault("BROWSER", "").split(":", -1)) {
      commands.add(List.of(entry));
      commands.add(List.of(entry.strip().split(" +", -1)));
    }
    if (!anySet(environment, "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
        || anySet(environment, "DISPLAY", "WAYLAND_DISPLAY")) {
      commands.add(List.of(Machine.MAC_OS ? "open" : "xdg-open"));
    }
    for (List<String> command : commands) {
      Optional<File> program = find(command.getFirst(), environment);
      if (program.isPresent()) {
        List<String> found = new ArrayList<>(command);
        found.set(0, program.get().getPath());
        return Optional.of(new Browser(found, environment));
      }
    }
    return Optional.empty();
  }

  /** Completes, when the program ends, with whether it succeeded. Starting it may block. */
  public CompletableFuture<Boolean> open(String address) {
    List<String> argv = new ArrayList<>(command);
    if (!argv.contains(PLACEHOLDER)) {
      argv.add(PLACEHOLDER);
    }
    argv.set(argv.indexOf(PLACEHOLDER), address);
    ProcessBuilder builder = new ProcessBuilder(argv);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.redirectInput(new File("/dev/null"));
    builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
    try {
      return builder.start().onExit().thenApply(process -> process.exitValue() == 0);
    } catch (IOException _) {
      return CompletableFuture.completedFuture(false);
    }
  }

  private static boolean anySet(Map<String, String> environment, String... names) {
    return Stream.of(names).anyMatch(name -> !environment.getOrDefault(name, "").isEmpty());
  }

  private static Optional<File> find(String name, Map<String, String> environment) {
    Stream<File> places =
        name.contains("/")
            ? Stream.of(new File(name))
            : Stream.of(environment.getOrDefault("PATH", "").split(":", -1))
                .map(folder -> new File(folder, name));
    return places
        .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
        .findFirst();
  }
}
