package dev.gatemux.gate.shell;

import static dev.gatemux.gate.shell.Escapes.isByte;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes text so that a shell reads it back as one word, and a terminal shows it as text. */
public final class Quoting {
  private static final String PLAIN_PUNCTUATION = "_-+./:,@%=";
  private static final Set<String> RESERVED =
      Set.of(
          "and",
          "begin",
          "case",
          "coproc",
          "do",
          "done",
          "elif",
          "else",
          "end",
          "esac",
          "fi",
          "for",
          "foreach",
          "function",
          "if",
          "nocorrect",
          "not",
          "or",
          "repeat",
          "select",
          "switch",
          "then",
          "time",
          "until",
          "while");

  private Quoting() {}

  /** The text as one argument; unchanged if it needs no quotes. */
  public static String quote(String text, Dialect dialect) {
    return isPlain(text) ? text : quoteAlways(text, dialect);
  }

  /** A command line that runs exactly these words. */
  public static String join(List<String> words, Dialect dialect) {
    if (words.isEmpty()) {
      return "";
    }
    String program = words.getFirst();
    boolean special = program.contains("=") || RESERVED.contains(program);
    String first = special ? quoteAlways(program, dialect) : quote(program, dialect);
    return words.size() == 1 ? first : first + " " + each(words.subList(1, words.size()), dialect);
  }

  /** As {@link #join}, but a shell may take the first words for assignments or keywords. */
  public static String each(List<String> words, Dialect dialect) {
    return words.stream().map(word -> quote(word, dialect)).collect(Collectors.joining(" "));
  }

  private static boolean isPlain(String text) {
    // zsh expands a leading '=', and fish a leading '%'.
    return !text.isEmpty()
        && text.charAt(0) != '='
        && text.charAt(0) != '%'
        && text.chars()
            .allMatch(c -> Character.isLetterOrDigit(c) || PLAIN_PUNCTUATION.indexOf(c) >= 0);
  }

  private static String quoteAlways(String text, Dialect dialect) {
    if (dialect == Dialect.FISH) {
      return "'" + escape(text, "'", "'") + "'";
    }
    return text.codePoints().anyMatch(c -> Character.isISOControl(c) || isByte(c))
        ? "$'" + escape(text, "", "") + "'"
        : "'" + text.replace("'", "'\\''") + "'";
  }

  /** A raw control character would act as a key when the line is typed into a shell. */
  private static String escape(String text, String beforeControl, String afterControl) {
    StringBuilder escaped = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (Character.isISOControl(c) || isByte(c)) {
        String code = (c < 0x80 || isByte(c) ? "\\x%02x" : "\\u%04x").formatted(c & 0xff);
        escaped.append(beforeControl).append(code).append(afterControl);
      } else {
        escaped.append(c == '\\' || c == '\'' ? "\\" : "").appendCodePoint(c);
      }
    }
    return escaped.toString();
  }
}
