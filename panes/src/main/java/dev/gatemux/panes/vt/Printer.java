package dev.gatemux.panes.vt;

/** Puts text at a {@link Screen}'s cursor: wraps it, and joins marks and emoji into one glyph. */
final class Printer {
  private final Screen screen;
  private final Pen pen;

  /** Whether, with autowrap off, the cursor was kept on the glyph that it had just written. */
  private boolean heldBack;

  Printer(Screen screen) {
    this.screen = screen;
    pen = screen.pen;
  }

  /** Writes a run of printable ASCII. */
  void write(byte[] text, int from, int to) {
    while (from < to) {
      int count = Math.min(to - from, makeRoom(1));
      if (screen.insert) {
        screen.insertCells(count);
      }
      screen.row().putAscii(screen.x, text, from, count, pen.bits, pen.rich);
      screen.x += count;
      from += count;
    }
    stayInsideWithoutAutowrap();
  }

  void print(int[] codePoints, int count) {
    for (int at = 0; at < count; at++) {
      Row row = screen.row();
      if (screen.x == row.length && pen.bits >= 0 && screen.autowrap) {
        at = append(row, codePoints, at, count);
        screen.x = row.length;
      }
      if (at < count) {
        print(codePoints[at]);
      }
    }
  }

  /**
   * Adds characters at the end of a row for as long as they fit and form no cluster. Gives the
   * index of the first that was not added.
   */
  private int append(Row row, int[] codePoints, int at, int end) {
    int x = row.length;
    if ((row.cell(Math.max(0, x - 1)) & (Cell.CLUSTER | Cell.SPACER)) != 0
        && Glyphs.mayJoin(codePoints[at])) {
      return at;
    }
    int limit = screen.edge();
    row.reserve(limit);
    long[] cells = row.cells;
    long bits = pen.bits;
    for (; at < end && x + 2 <= limit; at++) {
      int codePoint = codePoints[at];
      int width = Glyphs.properties(codePoint) & Glyphs.WIDTH;
      if (width > 0 && !Glyphs.joinsUnjoined(codePoint)) {
        // Both cells are written whatever the width, because a branch on it cannot be predicted.
        cells[x] = bits | codePoint | (width - 1L) * Cell.WIDE;
        cells[x + 1] = bits | Cell.SPACER;
        x += width;
      } else if (x > 0 && Cell.takesAccent(cells[x - 1], codePoint)) {
        cells[x - 1] = Cell.withAccent(cells[x - 1], codePoint);
      } else {
        break;
      }
    }
    row.extendTo(x);
    return at;
  }

  void print(int codePoint) {
    int width = Glyphs.width(codePoint);
    boolean joined = (width == 0 || Glyphs.mayJoin(codePoint)) && join(codePoint);
    if (joined || width == 0 || !canHold(width)) {
      return;
    }
    makeRoom(width);
    if (screen.insert) {
      screen.insertCells(width);
    }
    screen.row().put(screen.x, codePoint, width, pen.bits, pen.rich);
    screen.x += width;
    stayInsideWithoutAutowrap();
  }

  private boolean canHold(int width) {
    return width == 1
        || (screen.autowrap ? screen.right - screen.left > 1 : screen.x + 1 < screen.edge());
  }

  private void stayInsideWithoutAutowrap() {
    if (!screen.autowrap) {
      heldBack = screen.x == screen.edge();
      screen.x = Math.min(screen.x, screen.edge() - 1);
    }
  }

  /** Wraps if a glyph of this width does not fit, and gives the cells left in the row. */
  private int makeRoom(int width) {
    if (screen.x + width > screen.edge()) {
      wrap();
    }
    return screen.edge() - screen.x;
  }

  private void wrap() {
    if (screen.autowrap) {
      if (!screen.hasSideMargins()) {
        screen.row().wrapAt(screen.x, screen.cols);
      }
      screen.lineFeed();
      screen.x = screen.left;
    } else {
      screen.x = screen.edge() - 1;
    }
  }

  /** Adds a character to the glyph before the cursor, if it belongs there. */
  private boolean join(int next) {
    Row row = screen.row();
    int after =
        heldBack && !screen.autowrap && screen.x == screen.cols - 1 ? screen.cols : screen.x;
    if (after == 0 || after > row.length) {
      return false;
    }
    int at = row.width(after - 1) == 0 ? after - 2 : after - 1;
    int first = row.codePoint(at);
    int last = first;
    int length = Character.charCount(first);
    if (row.isCluster(at)) {
      String glyph = row.glyph(at);
      length = glyph.length();
      last = glyph.codePointBefore(length);
    }
    if (!Glyphs.joins(first, last, length, next)) {
      return false;
    }
    if (row.width(at) == 1 && Glyphs.widens(first, next)) {
      widen(row, at, next);
    } else {
      row.combine(at, next);
    }
    return true;
  }

  /** With no room the glyph stays as it is, or another terminal would draw it over two cells. */
  private void widen(Row row, int at, int next) {
    screen.x = at;
    if (canHold(2)) {
      row.combine(at, next);
      String glyph = row.glyph(at);
      Style style = row.style(at);
      if (at + 1 == screen.edge()) {
        row.fill(at, at + 1, Style.PLAIN);
        wrap();
      }
      screen.x = screen.row().put(screen.x, glyph, style, screen.cols);
    } else {
      screen.x++;
    }
    stayInsideWithoutAutowrap();
  }
}
