package dev.gatemux.gate.contexts;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Invocation;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One command, and what it can see. On another host that is only what the line itself gives it.
 *
 * @param program empty at a prompt, where there is no command yet
 */
record Use(
    String program,
    List<String> arguments,
    Map<String, String> given,
    @Nullable String folder,
    Surroundings surroundings) {

  /** A kubeconfig carries certificates, and names its current context after them. */
  private static final int MAX_FILE_BYTES = 8 << 20;

  static Use of(Invocation invocation, Surroundings surroundings) {
    boolean here = invocation.host() == null || invocation.host().equals(surroundings.host());
    return new Use(
        invocation.program(),
        invocation.argv().subList(1, invocation.argv().size()),
        invocation.environment(),
        invocation.folder(),
        here ? surroundings : Surroundings.UNKNOWN);
  }

  static Use atPrompt(Surroundings surroundings) {
    return new Use("", List.of(), Map.of(), surroundings.folder(), surroundings);
  }

  /** Whether anything of the place can be seen, so that an absent setting means the default. */
  boolean seen() {
    return surroundings.home() != null;
  }

  /** The last value of {@code --flag value} or {@code --flag=value}, before any {@code --}. */
  Optional<String> flag(String... names) {
    String value = null;
    for (int i = 0; i < arguments.size() && !arguments.get(i).equals("--"); i++) {
      for (String name : names) {
        if (arguments.get(i).equals(name) && i + 1 < arguments.size()) {
          value = arguments.get(i + 1);
        } else if (arguments.get(i).startsWith(name + "=")) {
          value = arguments.get(i).substring(name.length() + 1);
        }
      }
    }
    return Optional.ofNullable(value).filter(Use::isUsable);
  }

  /** The first plain word after these words. */
  Optional<String> after(String... words) {
    int at = Collections.indexOfSubList(arguments, List.of(words));
    return at < 0
        ? Optional.empty()
        : arguments.stream()
            .skip(at + words.length)
            .filter(word -> !word.startsWith("-"))
            .findFirst();
  }

  /** Whether this is the subcommand, with at most {@code --flag=value} words before it. */
  boolean verbIs(String verb) {
    return arguments.stream().filter(word -> !word.startsWith("-")).limit(1).anyMatch(verb::equals);
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(
            given.getOrDefault(name, surroundings.variables().values().get(name)))
        .filter(Use::isUsable);
  }

  /** A value that cannot be seen names nothing, and the current context is then the best guess. */
  private static boolean isUsable(String value) {
    return !value.isEmpty() && !value.contains("$");
  }

  /** A file's text, by a path that may be relative or start with {@code ~}. */
  Optional<String> file(String path) {
    String base = path.startsWith("~/") ? surroundings.home() : path.startsWith("/") ? "" : folder;
    if (base == null) {
      return Optional.empty();
    }
    String whole = base + "/" + (path.startsWith("~/") ? path.substring(2) : path);
    return surroundings.files().text(whole, MAX_FILE_BYTES).map(text -> text.replace("\uFEFF", ""));
  }
}
