package dev.gatemux.gate.risk;

import java.util.Locale;

/** Shows untrusted text as text, so that it can neither hide nor steer a terminal. */
public final class Visible {
  private Visible() {}

  /** Spells control characters as {@code ^[} and invisible ones as {@code <U+202E>}. */
  public static String text(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      i += Character.charCount(point);
      if (point < ' ' || point == 0x7f) {
        shown.append('^').append((char) (point ^ 0x40));
      } else if (point > 0x7f && invisible(point)) {
        shown.append(String.format(Locale.ROOT, "<U+%04X>", point));
      } else {
        shown.appendCodePoint(point);
      }
    }
    return shown.toString();
  }

  private static boolean invisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.SPACE_SEPARATOR,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> blankLetter(point) || (point >= 0xE0000 && point <= 0xE0FFF);
    };
  }

  /** The grapheme joiner, the Hangul fillers and the blank Braille cell draw nothing. */
  private static boolean blankLetter(int point) {
    return switch (point) {
      case 0x034F, 0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0 -> true;
      default -> false;
    };
  }
}
