package dev.gatemux.tui.frame;

import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.panes.vt.Terminal;
import java.util.ArrayList;
import java.util.List;

/**
 * The cells and the cursor of a client's whole screen. Drawing is clipped to it.
 *
 * <p>Keep one frame and draw into it again: it remembers which rows it copied where, and skips
 * those that have neither changed nor been drawn over.
 */
public final class Frame {
  private record Copy(int x, int width, Row source, long version) {}

  private final int cols;
  private final Row[] cells;
  private final List<List<Copy>> copies = new ArrayList<>();
  private int cursorX;
  private int cursorY;
  private int cursorShape;
  private boolean cursorVisible;

  public Frame(int cols, int rows) {
    this.cols = cols;
    cells = new Row[rows];
    for (int y = 0; y < rows; y++) {
      cells[y] = new Row(cols);
      copies.add(new ArrayList<>());
    }
  }

  public int cols() {
    return cols;
  }

  public int rows() {
    return cells.length;
  }

  /** A row, to read. */
  public Row row(int y) {
    return cells[y];
  }

  /** Copies a terminal's screen into a rectangle, which is blank where the screen is smaller. */
  public void blit(Terminal terminal, int x, int y, int width, int height) {
    int shown = Math.min(height, terminal.rows());
    for (int line = 0; line < shown; line++) {
      blit(terminal.row(line), x, y + line, width);
    }
    fill(x, y + shown, width, height - shown, Style.PLAIN);
  }

  /** Copies the start of one row. */
  public void blit(Row source, int x, int y, int width) {
    if (y < 0 || y >= cells.length || holds(source, x, y, width)) {
      return;
    }
    int from = Math.max(0, x);
    int to = Math.min(cols, x + width);
    if (damage(from, to, y)) {
      cells[y].copy(source, from - x, from, to - from);
      copies.get(y).add(new Copy(x, width, source, source.version()));
    }
  }

  /** Writes text, and gives the column after it. Control characters show as U+FFFD. */
  public int put(int x, int y, String text, Style style) {
    if (x < 0 || y < 0 || y >= cells.length) {
      return x;
    }
    int end = cells[y].put(x, text, style, cols);
    damage(x, end, y);
    return end;
  }

  /** Blanks a rectangle in a style. */
  public void fill(int x, int y, int width, int height, Style style) {
    int from = Math.max(0, x);
    int to = Math.min(cols, x + width);
    for (int line = y; line < y + height; line++) {
      if (damage(from, to, line)) {
        cells[line].fill(from, to, style);
      }
    }
  }

  /** Gives cells of one row another style, and keeps their text. */
  public void restyle(int x, int y, int width, Style style) {
    int from = Math.max(0, x);
    int to = Math.min(cols, x + width);
    if (damage(from, to, y)) {
      cells[y].restyle(from, to, style);
    }
  }

  /** Shows the cursor, in a shape as {@link Terminal#cursorShape} counts them. */
  public void cursor(int x, int y, int shape) {
    cursorVisible = x >= 0 && x < cols && y >= 0 && y < cells.length;
    cursorX = x;
    cursorY = y;
    cursorShape = shape;
  }

  public void hideCursor() {
    cursorVisible = false;
  }

  public boolean cursorVisible() {
    return cursorVisible;
  }

  public int cursorX() {
    return cursorX;
  }

  public int cursorY() {
    return cursorY;
  }

  public int cursorShape() {
    return cursorShape;
  }

  /** The frame's text, each row without trailing spaces and ended by a newline. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (Row row : cells) {
      text.append(row.text()).append('\n');
    }
    return text.toString();
  }

  private boolean holds(Row source, int x, int y, int width) {
    List<Copy> made = copies.get(y);
    for (int i = 0; i < made.size(); i++) {
      Copy copy = made.get(i);
      if (copy.x() == x && copy.width() == width) {
        return copy.source() == source && copy.version() == source.version();
      }
    }
    return false;
  }

  /** Forgets the copies under these cells. False if there are no such cells. */
  private boolean damage(int from, int to, int y) {
    if (from >= to || y < 0 || y >= cells.length) {
      return false;
    }
    List<Copy> made = copies.get(y);
    for (int i = made.size() - 1; i >= 0; i--) {
      if (made.get(i).x() < to && from < made.get(i).x() + made.get(i).width()) {
        made.remove(i);
      }
    }
    return true;
  }
}
