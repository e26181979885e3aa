package dev.gatemux.tui.frame;

import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.Glyphs;
import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Style;

/** The outer terminal's cursor and style, and the shortest sequences that change them. */
final class Brush {
  private static final int UNKNOWN = -1;

  /** The attributes that show on a space. */
  private static final int SEEN_ON_SPACE =
      Style.REVERSE | Style.ANY_UNDERLINE | Style.STRIKE | Style.OVERLINE;

  final StringBuilder out = new StringBuilder();
  private final StringBuilder fromScratch = new StringBuilder();
  private final Display display;
  private int rows;
  private int x = UNKNOWN;
  private int y = UNKNOWN;
  private Style wanted = Style.PLAIN;
  private Style current = Style.PLAIN;

  Brush(Display display) {
    this.display = display;
  }

  /** Clears the screen, whatever state the terminal was in. */
  void clearScreen(int rows) {
    this.rows = rows;
    out.append("\033[m");
    region(0, rows - 1);
    out.append("\033[H\033[2J");
    wanted = Style.PLAIN;
    current = Style.PLAIN;
    x = 0;
    y = 0;
  }

  /** Moves rows {@code top} to {@code bottom} up, or down if the distance is negative. */
  void scroll(int top, int bottom, int distance) {
    style(Style.PLAIN);
    region(top, bottom);
    moveTo(0, top);
    sequence(Math.abs(distance), distance > 0 ? 'M' : 'L');
    region(0, rows - 1);
  }

  /** The whole screen is spelled out too, since not every terminal reads {@code CSI r} alone. */
  private void region(int top, int bottom) {
    out.append("\033[").append(top + 1).append(';').append(bottom + 1).append('r');
    x = 0;
    y = 0;
  }

  /** The cells from the cursor to a place further along its row, or 0. */
  int gapTo(int column, int line) {
    return line == y && x != UNKNOWN ? Math.max(0, column - x) : 0;
  }

  boolean isIn(Style style) {
    return style.equals(wanted);
  }

  void moveTo(int column, int line) {
    if (line == y) {
      moveAlong(column);
    } else if (y != UNKNOWN && line == y + 1 && column == 0) {
      out.append("\r\n");
    } else if (column == 0) {
      sequence(line + 1, 'H');
    } else if (column == x) {
      sequence(line + 1, 'd');
    } else {
      out.append("\033[").append(line + 1).append(';').append(column + 1).append('H');
    }
    x = column;
    y = line;
  }

  private void moveAlong(int column) {
    if (column == x) {
      return;
    }
    if (column == 0) {
      out.append('\r');
    } else if (column == x - 1) {
      out.append('\b');
    } else if (x != UNKNOWN && column > x) {
      sequence(column - x, 'C');
    } else {
      sequence(column + 1, 'G');
    }
  }

  void sequence(int count, char last) {
    out.append("\033[");
    if (count != 1) {
      out.append(count);
    }
    out.append(last);
  }

  /** Whether erasing in this style looks the same as writing spaces in it. */
  boolean canErase(Style style) {
    return !style.has(SEEN_ON_SPACE)
        && (display.erasesInColour() || style.background() == Colour.DEFAULT);
  }

  /**
   * Writes the glyph under the cursor.
   *
   * @return how many cells a terminal that has other ideas of its width may have covered
   */
  int glyph(Row row, int cols) {
    int codePoint = row.codePoint(x);
    int width = row.width(x);
    if (codePoint < 0x80 && !row.isCluster(x)) {
      out.append((char) codePoint);
    } else if (!display.unicode()) {
      out.append(Ascii.of(codePoint)).append(width == 2 ? " " : "");
    } else if (hasAgreedWidth(row, codePoint)) {
      row.appendGlyph(out, x);
    } else {
      return disputedGlyph(row.glyph(x), width, cols);
    }
    x = x + width < cols ? x + width : UNKNOWN;
    return width;
  }

  private boolean hasAgreedWidth(Row row, int first) {
    if (!row.isCluster(x)) {
      return Glyphs.hasAgreedWidth(first);
    }
    String glyph = row.glyph(x);
    return Glyphs.hasAgreedWidth(first) && glyph.length() == 2 && glyph.charAt(1) < 0x370;
  }

  /** Blanks its cells in case it comes out narrower, and stops a wider one from wrapping. */
  private int disputedGlyph(String glyph, int width, int cols) {
    int widest = 2 * glyph.codePointCount(0, glyph.length());
    if (width == 2) {
      sequence(width, 'X');
    }
    boolean nearEdge = x + widest > cols;
    out.append(nearEdge ? "\033[?7l" : "");
    for (int i = 0; i < glyph.length(); i++) {
      if (!reordersText(glyph.charAt(i))) {
        out.append(glyph.charAt(i));
      }
    }
    out.append(nearEdge ? "\033[?7h" : "");
    x = UNKNOWN;
    return widest;
  }

  /** Bidirectional controls would act on the rest of the row, beyond their own pane. */
  private static boolean reordersText(char unit) {
    return (unit >= 0x202a && unit <= 0x202e) || (unit >= 0x2066 && unit <= 0x2069);
  }

  void style(Style style) {
    if (isIn(style)) {
      return;
    }
    wanted = style;
    Style next = shown(style);
    if (next.equals(current)) {
      return;
    }
    fromScratch.setLength(0);
    appendChanges(fromScratch.append(next.equals(Style.PLAIN) ? ";" : "0;"), Style.PLAIN, next);
    int start = out.append("\033[").length();
    boolean onlyAdds =
        (current.attributes() & ~next.attributes()) == 0
            && (!current.has(Style.ANY_UNDERLINE) || sameUnderline(current, next));
    if (onlyAdds) {
      appendChanges(out, current, next);
    }
    if (!onlyAdds || out.length() - start > fromScratch.length()) {
      out.setLength(start);
      out.append(fromScratch);
    }
    out.setCharAt(out.length() - 1, 'm');
    current = next;
  }

  private static boolean sameUnderline(Style one, Style other) {
    return ((one.attributes() ^ other.attributes()) & Style.ANY_UNDERLINE) == 0;
  }

  /** What this terminal can show of a style. Links never leave: they open through the gate. */
  private Style shown(Style style) {
    boolean styled = display.styledUnderlines();
    boolean flatten = !styled && style.has(Style.ANY_UNDERLINE);
    int foreground = Palette.nearest(style.foreground(), display.colours());
    int background = Palette.nearest(style.background(), display.colours());
    if (foreground == background && style.foreground() != style.background()) {
      foreground = Palette.legibleOn(background);
    }
    return new Style(
        foreground,
        background,
        styled ? Palette.nearest(style.underlineColour(), display.colours()) : Colour.DEFAULT,
        (flatten ? style.with(Style.UNDERLINE) : style).attributes(),
        null);
  }

  private static void appendChanges(StringBuilder sgr, Style from, Style to) {
    Style.appendSgr(sgr, to.attributes() & ~from.attributes());
    appendColour(sgr, from.foreground(), to.foreground(), 30);
    appendColour(sgr, from.background(), to.background(), 40);
    if (from.underlineColour() != to.underlineColour()) {
      // With semicolons, a terminal that does not know SGR 58 would read the rest as attributes.
      StringBuilder plain = new StringBuilder();
      Colour.appendSgr(plain, to.underlineColour(), 50);
      sgr.append(plain.toString().replace("58;2;", "58;2;;").replace(';', ':')).append(';');
    }
  }

  private static void appendColour(StringBuilder sgr, int from, int to, int layer) {
    if (from != to) {
      Colour.appendSgr(sgr, to, layer);
      sgr.append(';');
    }
  }
}
