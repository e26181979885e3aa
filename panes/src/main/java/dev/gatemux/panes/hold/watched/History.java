package dev.gatemux.panes.hold.watched;

import org.jspecify.annotations.Nullable;

/** History expansion, as far as it can be followed from outside the shell. */
final class History {
  /** After these, a {@code !} is only itself. */
  private static final String LITERAL_BEFORE = " \t\n=(\";&|)";

  private static final String WORD_DESIGNATORS = ":$^*-%";

  private History() {}

  /**
   * The line as the shell will run it, or null if that cannot be known.
   *
   * @param last the shell's last history entry, if that is certain
   */
  static @Nullable String expand(String line, @Nullable String last) {
    if (line.startsWith("^")) {
      return substitute(line, last);
    }
    StringBuilder out = new StringBuilder();
    char quote = 0;
    for (int at = 0; at < line.length(); at++) {
      char c = line.charAt(at);
      if (c == '\\' && quote != '\'' && at + 1 < line.length()) {
        out.append(c).append(line.charAt(++at));
      } else if (c == '!' && quote != '\'' && isEvent(line, at)) {
        boolean picksWords =
            at + 2 < line.length() && WORD_DESIGNATORS.indexOf(line.charAt(at + 2)) >= 0;
        String text = picksWords ? null : event(line.charAt(++at), last);
        if (text == null) {
          return null;
        }
        out.append(text);
      } else {
        if (c == quote) {
          quote = 0;
        } else if (quote == 0 && (c == '\'' || c == '"')) {
          quote = c;
        }
        out.append(c);
      }
    }
    return out.toString();
  }

  /** Whether the line is one that runs or edits an earlier one, out of sight. */
  static boolean repeats(String line) {
    String[] words = line.strip().split(" ", 3);
    return words[0].equals("r")
        || (words[0].equals("fc") && !(words.length > 1 && words[1].contains("l")));
  }

  private static boolean isEvent(String line, int at) {
    return at + 1 < line.length()
        && LITERAL_BEFORE.indexOf(line.charAt(at + 1)) < 0
        && !line.startsWith("$", at - 1)
        && !line.startsWith("${", at - 2)
        && !line.startsWith("#!/", at - 1)
        && !(line.startsWith("[", at - 1) && line.indexOf(']', at) > 0);
  }

  private static @Nullable String event(char designator, @Nullable String last) {
    if (last == null || designator == '!') {
      return last;
    }
    String word = last.substring(last.lastIndexOf(' ') + 1);
    boolean simple = word.chars().noneMatch(c -> "'\"`;&|<>()".indexOf(c) >= 0);
    return designator == '$' && simple && !last.contains("\\ ") ? word : null;
  }

  private static @Nullable String substitute(String line, @Nullable String last) {
    String[] parts = line.split("\\^", 4);
    if (last == null || parts.length < 3 || line.contains("&") || line.contains("\\")) {
      return null;
    }
    int at = parts[1].isEmpty() ? -1 : last.indexOf(parts[1]);
    String tail = parts.length > 3 ? parts[3] : "";
    return at < 0 || tail.startsWith(":") || tail.contains("!")
        ? null
        : last.substring(0, at) + parts[2] + last.substring(at + parts[1].length()) + tail;
  }
}
