package dev.gatemux.dist.client;

import dev.gatemux.gate.policy.Nearest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The flags ahead of the verb, as tmux has them.
 *
 * @param socketPath {@code -S}
 * @param socketName {@code -L}
 * @param file {@code -f}: verbs for a new server to run first
 * @param words the verbs
 */
record GlobalFlags(
    @Nullable String socketPath,
    @Nullable String socketName,
    @Nullable String file,
    List<String> words) {

  /** tmux's flags for 256 colours and UTF-8, which scripts pass and which are found out here. */
  private static final String NEEDLESS = "2u";

  static GlobalFlags parse(List<String> args) throws IOException {
    String path = null;
    String name = null;
    String file = null;
    int next = 0;
    while (next < args.size() && args.get(next).startsWith("-")) {
      String word = args.get(next++);
      if (word.equals("--")) {
        break;
      }
      int at = 1;
      while (at < word.length() && NEEDLESS.indexOf(word.charAt(at)) >= 0) {
        at++;
      }
      if (at == word.length()) {
        continue;
      }
      char flag = word.charAt(at);
      if ("SLf".indexOf(flag) < 0) {
        throw new IOException(
            "unknown option "
                + word
                + Nearest.question(word, List.of("--help", "--version", "-V", "-L", "-S"))
                    .map(question -> ". " + question)
                    .orElse("; see gatemux --help"));
      }
      String value = word.substring(at + 1);
      if (value.isEmpty() && next < args.size()) {
        value = args.get(next++);
      }
      if (value.isEmpty()) {
        throw new IOException("-" + flag + " needs a value; see gatemux --help");
      }
      switch (flag) {
        case 'S' -> path = value;
        case 'L' -> name = value;
        default -> file = value;
      }
    }
    return new GlobalFlags(path, name, file, args.subList(next, args.size()));
  }
}
