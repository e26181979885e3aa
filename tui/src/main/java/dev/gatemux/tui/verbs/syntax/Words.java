package dev.gatemux.tui.verbs.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Commands as lists of words: taken from an argument list, and written back as text. */
public final class Words {
  private static final String NEED_DOUBLE_QUOTES = " #';${}%";

  private Words() {}

  /** Splits a chain. A word that ends in {@code ;} ends a command; {@code \;} is a plain one. */
  public static List<List<String>> chain(List<String> argv) {
    var commands = new ArrayList<List<String>>();
    var words = new ArrayList<String>();
    for (String word : argv) {
      if (word.endsWith("\\;")) {
        words.add(word.substring(0, word.length() - 2) + ";");
      } else if (word.endsWith(";")) {
        if (word.length() > 1) {
          words.add(word.substring(0, word.length() - 1));
        }
        commands.add(List.copyOf(words));
        words.clear();
      } else {
        words.add(word);
      }
    }
    commands.add(List.copyOf(words));
    commands.removeIf(List::isEmpty);
    return commands;
  }

  public static String join(List<String> words) {
    return words.stream().map(Words::quote).collect(Collectors.joining(" "));
  }

  /** The word as {@link ScriptReader} would read it back, quoted in tmux's manner. */
  public static String quote(String word) {
    if (word.isEmpty()) {
      return "''";
    }
    boolean doubled = word.chars().anyMatch(c -> NEED_DOUBLE_QUOTES.indexOf(c) >= 0);
    boolean special = doubled || word.contains("\"") || word.equals("~");
    if (word.length() == 1 && special && !word.equals(" ")) {
      return "\\" + word;
    }
    String escaped = escape(word);
    if (special && !doubled && escaped.equals(word.replace("\"", "\\\""))) {
      return "'" + word + "'";
    }
    return special ? '"' + escaped + '"' : escaped;
  }

  private static String escape(String word) {
    var out = new StringBuilder(word.startsWith("~") ? "\\" : "");
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      switch (c) {
        case '\\', '"' -> out.append('\\').append(c);
        case '$' -> out.append(ScriptReader.startsVariable(word, i + 1) ? "\\$" : "$");
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> out.append(c < ' ' || c == 0x7f ? "\\%03o".formatted((int) c) : c);
      }
    }
    return out.toString();
  }
}
