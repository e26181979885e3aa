package dev.gatemux.gate.options;

import java.util.ArrayList;
import java.util.List;

/**
 * One word of a command, after expansion.
 *
 * @param text its value; a variable that cannot be seen stays as typed, and anything else that
 *     cannot be seen is {@link #UNSEEN}
 * @param known whether all of it can be seen
 * @param glob whether it holds unquoted wildcards
 * @param typed its source text, or empty if it is only part of a typed word or was never typed
 * @param start where the word that it came from starts in the text being read
 * @param content what a substitution inside it yields
 */
public record Arg(
    String text, boolean known, boolean glob, String typed, int start, int end, Content content) {

  public static final String UNSEEN = "…";

  /** Another word that stems from this one, such as the value in {@code --file=x}. */
  public Arg with(String part) {
    return new Arg(part, known && !part.contains(UNSEEN), glob, "", start, end, content);
  }

  public Arg from(int offset) {
    return with(text.substring(offset));
  }

  /** A word made up at this one's place, in which wildcards count. */
  public Arg pattern(String pattern) {
    boolean wild = pattern.indexOf('*') >= 0 || pattern.indexOf('?') >= 0;
    return new Arg(pattern, known && !pattern.contains(UNSEEN), wild, "", start, end, content);
  }

  public boolean is(String word) {
    return text.equals(word);
  }

  /**
   * The word as Windows reads it: backslashes are plain, so one before a space ends the word, and
   * only quotes go. PowerShell's commas part a list.
   */
  List<Arg> onWindows(boolean commasSplit) {
    boolean reread =
        typed.contains("\\") || typed.contains("$") || (commasSplit && typed.contains(","));
    if (!reread || typed.startsWith("<(")) {
      // Windows tools expand their own wildcards, quoted or not.
      return List.of(new Arg(text, known, glob || text.contains("*"), typed, start, end, content));
    }
    List<Arg> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    int from = 0;
    char quote = 0;
    for (int i = 0; i <= typed.length(); i++) {
      char c = i < typed.length() ? typed.charAt(i) : ' ';
      if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : 0;
      } else if (i < typed.length() && (quote != 0 || (c != ' ' && (c != ',' || !commasSplit)))) {
        // Doubled to get past a Unix shell, a backslash is still one separator.
        if (c != '\\' || word.length() < 2 || word.charAt(word.length() - 1) != '\\') {
          word.append(c);
        }
      } else {
        if (!word.isEmpty()) {
          boolean wild = word.indexOf("*") >= 0;
          words.add(
              new Arg(word.toString(), true, wild, typed.substring(from, i), start, end, content));
        }
        word.setLength(0);
        from = i + 1;
      }
    }
    return words.isEmpty() ? List.of(this) : words;
  }
}
