package dev.gatemux.gate.policy;

import java.nio.file.Path;
import java.util.Locale;

/**
 * An added entry of Never allowed or Always ask, which matches a command that contains it.
 *
 * @param text as its owner wrote it
 * @param plain the same with nothing left that could hide it; see {@link #plain(String)}
 */
public record TextEntry(String text, String plain, Path file) {
  private static final String QUOTES = "'\"`\\";
  private static final String PUNCTUATION = "|;&<>(),=";

  /**
   * Reads an entry.
   *
   * @throws IllegalArgumentException if it is empty, and so would match every command
   */
  public static TextEntry of(String text, Path file) {
    String plain = plain(text);
    if (plain.isEmpty()) {
      throw new IllegalArgumentException("an empty entry would match every command");
    }
    return new TextEntry(text.strip(), plain, file);
  }

  /**
   * Lower case, without quotes, escapes, continuations or invisible marks, with one space between
   * words and none beside punctuation.
   */
  static String plain(String text) {
    String lower = text.replace("\\\n", "").toLowerCase(Locale.ROOT);
    StringBuilder plain = new StringBuilder(lower.length());
    boolean spaced = false;
    for (int i = 0; i < lower.length(); i++) {
      char c = lower.charAt(i);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        spaced = true;
      } else if (QUOTES.indexOf(c) < 0 && !Words.isInvisibleMark(c)) {
        if (spaced && !plain.isEmpty() && isWordy(c) && isWordy(plain.charAt(plain.length() - 1))) {
          plain.append(' ');
        }
        plain.append(c);
        spaced = false;
      }
    }
    return plain.toString();
  }

  private static boolean isWordy(char c) {
    return PUNCTUATION.indexOf(c) < 0;
  }
}
