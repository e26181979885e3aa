package dev.gatemux.panes.vt;

import java.util.Arrays;

/**
 * How wide characters are, and which of them share a cell.
 *
 * <p>Widths are those that programs assume (wcwidth), and emoji sequences take two cells. A spacing
 * mark keeps a cell of its own, though Unicode counts it into the cluster before it, because every
 * line editor moves the cursor over it.
 */
public final class Glyphs {
  /** The most UTF-16 units in one cell; further marks are dropped. */
  static final int MAX_CLUSTER = 32;

  static final int WIDTH = 3;

  /** Extended_Pictographic: can follow a zero-width joiner. */
  static final int PICTURE = 4;

  /** Has an emoji presentation, which U+FE0F selects. */
  static final int EMOJI = 8;

  private static final int JOINER = 0x200d;
  private static final int EMOJI_SELECTOR = 0xfe0f;
  private static final int FIRST_FLAG_LETTER = 0x1f1e6;
  private static final int LAST_FLAG_LETTER = 0x1f1ff;
  private static final int FIRST_MARK = 0x300;

  private Glyphs() {}

  /** The cells that a printable character takes alone: 0, 1 or 2. */
  public static int width(int codePoint) {
    return codePoint < 0x80 ? 1 : properties(codePoint) & WIDTH;
  }

  /** The cells that {@link Row#put} fills with this text. */
  public static int width(String text) {
    int width = 0;
    for (int at = 0, end; at < text.length(); at = end) {
      end = clusterEnd(text, at);
      width += clusterWidth(text, at, end);
    }
    return width;
  }

  /** The longest start of the text that fits in so many cells. */
  public static String crop(String text, int cells) {
    int width = 0;
    for (int at = 0, end; at < text.length(); at = end) {
      end = clusterEnd(text, at);
      width += clusterWidth(text, at, end);
      if (width > cells) {
        return text.substring(0, at);
      }
    }
    return text;
  }

  /** Whether every terminal can be trusted to give this character the width that we do. */
  public static boolean hasAgreedWidth(int codePoint) {
    return codePoint < FIRST_MARK
        || (codePoint >= 0x391 && codePoint <= 0x45f) // Greek and Cyrillic
        || (codePoint >= 0x2500 && codePoint <= 0x259f) // boxes and blocks
        || (codePoint >= 0x3041 && codePoint <= 0x3096) // hiragana
        || (codePoint >= 0x30a1 && codePoint <= 0x30fe) // katakana
        || (codePoint >= 0x4e00 && codePoint <= 0x9fa5) // the first CJK ideographs
        || (codePoint >= 0xac00 && codePoint <= 0xd7a3); // Hangul syllables
  }

  static int clusterEnd(String text, int start) {
    int first = text.codePointAt(start);
    int last = first;
    int end = start + Character.charCount(first);
    while (end < text.length() && joins(first, last, end - start, text.codePointAt(end))) {
      last = text.codePointAt(end);
      end += Character.charCount(last);
    }
    return end;
  }

  static int clusterWidth(String text, int start, int end) {
    int first = text.codePointAt(start);
    for (int at = start + Character.charCount(first); at < end; ) {
      int next = text.codePointAt(at);
      if (widens(first, next)) {
        return 2;
      }
      at += Character.charCount(next);
    }
    return width(first);
  }

  /** Whether a character that has a width of its own might still join the cell before it. */
  static boolean mayJoin(int codePoint) {
    return (properties(codePoint) & (PICTURE | EMOJI)) != 0;
  }

  /** Whether it might do so with no joiner before it. */
  static boolean joinsUnjoined(int codePoint) {
    return isFlagLetter(codePoint) || isSkinTone(codePoint);
  }

  /** Whether {@code next} belongs to a cluster of {@code length} UTF-16 units. */
  static boolean joins(int first, int last, int length, int next) {
    if (next < FIRST_MARK) {
      return false;
    }
    if (isFlagLetter(next)) {
      return length == 2 && isFlagLetter(first);
    }
    return width(next) == 0
        || (isPicture(first) && (isSkinTone(next) || (last == JOINER && isPicture(next))));
  }

  /** Whether joining {@code next} makes a cluster two cells wide. */
  static boolean widens(int first, int next) {
    return next == EMOJI_SELECTOR ? (properties(first) & EMOJI) != 0 : width(next) > 0;
  }

  static int properties(int codePoint) {
    return codePoint < Table.FLAT.length ? Table.FLAT[codePoint] : Table.beyondFlat(codePoint);
  }

  private static boolean isPicture(int codePoint) {
    return (properties(codePoint) & PICTURE) != 0;
  }

  private static boolean isFlagLetter(int codePoint) {
    return codePoint >= FIRST_FLAG_LETTER && codePoint <= LAST_FLAG_LETTER;
  }

  private static boolean isSkinTone(int codePoint) {
    return codePoint >= 0x1f3fb && codePoint <= 0x1f3ff;
  }

  /** Unpacked when the first character beyond ASCII arrives. */
  private static final class Table {
    /** Each entry and its separator: five hex digits of code point, and one of properties. */
    private static final int ENTRY = 7;

    static final byte[] FLAT = new byte[0x20000];
    private static final int[] RANGES = new int[GlyphRanges.TEXT.length() / ENTRY];

    static {
      for (int i = 0; i < RANGES.length; i++) {
        RANGES[i] = Integer.parseInt(GlyphRanges.TEXT, i * ENTRY, (i + 1) * ENTRY - 1, 16);
      }
      for (int i = 0; RANGES[i] >> 4 < FLAT.length; i++) {
        fill(RANGES[i] >> 4, Math.min(RANGES[i + 1] >> 4, FLAT.length), RANGES[i] & 15);
      }
    }

    /** Fills by doubling, since a loop over 128 KB is slow before it is compiled. */
    private static void fill(int from, int to, int properties) {
      FLAT[from] = (byte) properties;
      for (int done = 1; done < to - from; done *= 2) {
        System.arraycopy(FLAT, from, FLAT, from + done, Math.min(done, to - from - done));
      }
    }

    static int beyondFlat(int codePoint) {
      int found = Arrays.binarySearch(RANGES, codePoint << 4 | 15);
      return RANGES[found >= 0 ? found : -found - 2] & 15;
    }
  }
}
