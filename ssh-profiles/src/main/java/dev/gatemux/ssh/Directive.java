package dev.gatemux.ssh;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One line of an ssh_config: a keyword, in lower case, and its unquoted arguments. */
record Directive(String keyword, List<String> arguments) {

  /** Empty for a comment, or a line without an argument. An open quote runs to the line's end. */
  static Optional<Directive> parse(String line) {
    String text = line.strip();
    int at = 0;
    while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
      at++;
    }
    String rest = text.substring(at).stripLeading();
    List<String> arguments = split(rest.startsWith("=") ? rest.substring(1) : rest);
    return at == 0 || arguments.isEmpty()
        ? Optional.empty()
        : Optional.of(new Directive(text.substring(0, at).toLowerCase(Locale.ROOT), arguments));
  }

  private static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ' ';
      if (i == text.length() || (quote == 0 && Character.isWhitespace(c))) {
        if (!word.isEmpty()) {
          words.add(word.toString());
          word.setLength(0);
        }
      } else if (quote == 0 && c == '#' && word.isEmpty()) {
        break;
      } else if (c == '\\' && i + 1 < text.length() && "\\\"' ".indexOf(text.charAt(i + 1)) >= 0) {
        word.append(text.charAt(++i));
      } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    return words;
  }
}
