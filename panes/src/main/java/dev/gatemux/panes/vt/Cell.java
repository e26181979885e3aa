package dev.gatemux.panes.vt;

/**
 * The 64 bits of a cell. Zero is an empty cell in the default colours.
 *
 * <pre>
 *  0-20 code point          32-39 foreground index    56-58 kind of underline
 * 21-23 WIDE SPACER CLUSTER 40-47 background index    59-62 kinds of the two colours
 * 24-31 one combining accent 48-55 attribute flags    63    RICH
 * </pre>
 *
 * <p>What does not fit lies aside in the cell's {@link Row}: a cluster's text, and the style of a
 * rich cell (true colour, underline colour or link). No table is shared, so nothing needs
 * collecting and a cell can be copied to any other row.
 */
final class Cell {
  static final int CODE_POINT = 0x1fffff;

  /** The left half of a glyph that is two cells wide. */
  static final int WIDE = 1 << 21;

  /** The right half. */
  static final int SPACER = 1 << 22;

  static final int CLUSTER = 1 << 23;
  static final long ACCENT = 0xffL << 24;
  static final long STYLE = -1L << 32;
  static final long RICH = 1L << 63;

  private static final int FIRST_ACCENT = 0x300;
  private static final int LAST_ACCENT = 0x36f;

  private Cell() {}

  static boolean isAccent(int codePoint) {
    return codePoint >= FIRST_ACCENT && codePoint <= LAST_ACCENT;
  }

  static boolean takesAccent(long cell, int codePoint) {
    return isAccent(codePoint) && (cell & (ACCENT | CLUSTER | SPACER)) == 0;
  }

  static long withAccent(long cell, int accent) {
    return cell | (long) (accent - FIRST_ACCENT + 1) << 24;
  }

  /** The accent of a cell that has one. */
  static int accent(long cell) {
    return ((int) cell >>> 24) - 1 + FIRST_ACCENT;
  }

  static long bits(Style style) {
    return style.underlineColour() != Colour.DEFAULT || style.link() != null
        ? RICH
        : bits(style.foreground(), style.background(), style.attributes());
  }

  static long bits(int foreground, int background, int attributes) {
    if (Colour.isRgb(foreground) || Colour.isRgb(background)) {
      return RICH;
    }
    int kinds = foreground >>> Colour.KIND_SHIFT | (background >>> Colour.KIND_SHIFT) << 2;
    return (long) ((foreground & 255) | (background & 255) << 8 | attributes << 16 | kinds << 27)
        << 32;
  }

  /** The style of a cell that is not rich. */
  static Style style(long cell) {
    int bits = (int) (cell >>> 32);
    if (bits == 0) {
      return Style.PLAIN;
    }
    int foreground = ((bits >> 27) & 3) << Colour.KIND_SHIFT | (bits & 255);
    int background = ((bits >> 29) & 3) << Colour.KIND_SHIFT | ((bits >> 8) & 255);
    return new Style(foreground, background, Colour.DEFAULT, (bits >> 16) & 0x7ff, null);
  }
}
