package dev.gatemux.panes.vt;

import java.util.BitSet;

/**
 * The grid, the cursor and the margins, and every edit that a program can make to them.
 *
 * <p>After text has filled the last column the cursor stands one past it, and wraps when more text
 * comes. Where terminals differ, what goes to the scrollback follows tmux: every row that scrolls
 * off the top of a region of the main screen, and the screen itself when it is cleared.
 */
final class Screen {
  private static final int TAB_WIDTH = 8;

  final Pen pen = new Pen();
  final Scrollback scrollback;
  final BitSet tabStops = new BitSet();
  Grid main;
  Grid grid;
  int cols;
  int rows;
  int x;
  int y;
  int top;
  int bottom;
  int left;

  /** The column after the right margin. */
  int right;

  boolean autowrap = true;
  boolean insert;
  boolean origin;

  /** Where the cursor was on the main screen when the alternate one took over. */
  int mainX;

  int mainY;

  /** Whether a shell has marked a prompt, and no command has started since. */
  boolean atPrompt;

  private final Row spare = new Row(0);

  Screen(int cols, int rows, Scrollback scrollback) {
    this.cols = cols;
    this.rows = rows;
    this.scrollback = scrollback;
    main = new Grid(cols, rows);
    grid = main;
    resetMargins();
    setDefaultTabStops(0);
  }

  boolean onAlternate() {
    return grid != main;
  }

  Row row() {
    return grid.row(y);
  }

  void resetMargins() {
    top = 0;
    bottom = rows - 1;
    left = 0;
    right = cols;
  }

  void setDefaultTabStops(int from) {
    for (int column = from; column < cols; column++) {
      tabStops.set(column, column % TAB_WIDTH == 0);
    }
  }

  void useAlternate(boolean alternate) {
    if (alternate && !onAlternate()) {
      mainX = x;
      mainY = y;
      grid = new Grid(cols, rows);
    } else if (!alternate) {
      grid = main;
    }
  }

  /** The column at which text wraps. */
  int edge() {
    return x > right ? cols : right;
  }

  void lineFeed() {
    if (y == bottom) {
      scrollUp(1);
    } else if (y < rows - 1) {
      y++;
    }
  }

  void reverseLineFeed() {
    if (y == top) {
      shiftDown(top, 1);
    } else if (y > 0) {
      y--;
    }
  }

  void carriageReturn() {
    x = x >= left || origin ? left : 0;
  }

  /** Moves to a position that counts from the margins in origin mode. */
  void moveTo(int column, int line) {
    moveToColumn(column);
    moveToLine(line);
  }

  void moveToColumn(int column) {
    x = origin ? Math.min(left + column, right - 1) : Math.min(column, cols - 1);
  }

  void moveToLine(int line) {
    y = origin ? Math.min(top + line, bottom) : Math.min(line, rows - 1);
  }

  /** Moves sideways, stopping at a margin. */
  void moveAcross(int cells) {
    x = Math.clamp(Math.min(x, cols - 1) + cells, x >= left ? left : 0, edge() - 1);
  }

  /** Moves up or down, stopping at a margin. */
  void moveDown(int lines) {
    y = Math.clamp(y + lines, y >= top ? top : 0, y <= bottom ? bottom : rows - 1);
    x = Math.min(x, cols - 1);
  }

  void tab(int count) {
    for (; count > 0 && x < edge() - 1; count--) {
      int stop = tabStops.nextSetBit(x + 1);
      x = stop < 0 ? edge() - 1 : Math.min(stop, edge() - 1);
    }
  }

  void backTab(int count) {
    for (; count > 0 && x > 0; count--) {
      x = Math.max(0, tabStops.previousSetBit(Math.min(x, cols - 1) - 1));
    }
  }

  void scrollUp(int count) {
    shiftUp(top, count, grid == main);
  }

  void insertLines(int count) {
    if (y >= top && y <= bottom) {
      shiftDown(y, count);
    }
  }

  void deleteLines(int count) {
    if (y >= top && y <= bottom) {
      unwrap(y - 1);
      shiftUp(y, count, false);
    }
  }

  private void shiftUp(int from, int count, boolean keep) {
    count = Math.min(count, bottom - from + 1);
    if (hasSideMargins()) {
      for (int line = from; line <= bottom; line++) {
        moveBetweenMargins(line + count, line, from);
      }
      return;
    }
    for (; count > 0; count--) {
      Row row = grid.rotateUp(from, bottom);
      if (keep) {
        scrollback.add(row);
      }
      blank(row);
    }
  }

  void shiftDown(int from, int count) {
    count = Math.min(count, bottom - from + 1);
    if (hasSideMargins()) {
      for (int line = bottom; line >= from; line--) {
        moveBetweenMargins(line - count, line, from);
      }
      return;
    }
    for (; count > 0; count--) {
      blank(grid.rotateDown(from, bottom));
    }
    unwrap(from - 1);
    unwrap(bottom);
  }

  boolean hasSideMargins() {
    return right - left < cols;
  }

  private void moveBetweenMargins(int source, int target, int regionTop) {
    if (source >= regionTop && source <= bottom) {
      grid.row(target).copy(grid.row(source), left, left, right - left);
    } else {
      grid.row(target).fill(left, right, pen.blank());
    }
  }

  private void blank(Row row) {
    row.clear();
    if (pen.bits != 0) {
      row.fill(0, cols, pen.blank());
    }
  }

  private void unwrap(int line) {
    if (line >= 0) {
      grid.row(line).wrapped = false;
    }
  }

  void insertCells(int count) {
    count = Math.min(count, edge() - x);
    if (count > 0) {
      moveCells(x, x + count, edge() - x - count);
      row().fill(x, x + count, pen.blank());
    }
  }

  void deleteCells(int count) {
    count = Math.min(count, edge() - x);
    if (count > 0) {
      moveCells(x + count, x, edge() - x - count);
      row().fill(edge() - count, edge(), pen.blank());
    }
  }

  private void moveCells(int from, int to, int count) {
    spare.clear();
    spare.copy(row(), from, 0, count);
    row().copy(spare, 0, to, count);
  }

  /** Erases columns of the cursor's row. */
  void erase(int from, int to) {
    Row row = row();
    if (to >= cols && from < cols) {
      row.truncate(cols);
      row.wrapped = false;
    }
    row.fill(from, Math.min(to, cols), pen.blank());
  }

  void eraseBelow() {
    if (x == 0 && y == 0 && !atPrompt) {
      eraseScreen();
      return;
    }
    if (x == 0) {
      unwrap(y - 1);
    }
    erase(x, cols);
    eraseRows(y + 1, rows);
  }

  void eraseAbove() {
    eraseRows(0, y);
    erase(0, x + 1);
  }

  void eraseScreen() {
    if (grid == main) {
      for (int line = 0, used = grid.usedHeight(); line < used; line++) {
        grid.row(line).wrapped &= line < used - 1;
        scrollback.add(grid.row(line));
      }
      scrollback.settle();
    }
    eraseRows(0, rows);
  }

  void eraseRows(int from, int to) {
    for (int line = from; line < to; line++) {
      blank(grid.row(line));
    }
  }
}
