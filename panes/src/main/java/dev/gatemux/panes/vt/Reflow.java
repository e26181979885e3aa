package dev.gatemux.panes.vt;

import java.util.ArrayList;
import java.util.List;

/**
 * Fits a screen to a new size.
 *
 * <p>The main screen's rows join the scrollback, all lines are broken anew there, and the last rows
 * come back. The line that a shell is editing is left as it is: the shell will go up by the rows
 * that it drew and paint it again, which would leave a second prompt behind if those had changed.
 * The alternate screen is only cropped, since its program repaints it.
 */
final class Reflow {
  private final Screen screen;
  private final int cols;
  private final int rows;
  private int x;
  private int y;

  private Reflow(Screen screen, int cols, int rows) {
    this.screen = screen;
    this.cols = cols;
    this.rows = rows;
  }

  static void resize(Screen screen, int cols, int rows) {
    new Reflow(screen, cols, rows).run();
  }

  private void run() {
    boolean alternate = screen.onAlternate();
    x = alternate ? screen.mainX : screen.x;
    y = alternate ? screen.mainY : screen.y;
    screen.main = reflowMain();
    if (alternate) {
      screen.mainX = x;
      screen.mainY = y;
      cropAlternate();
    } else {
      screen.grid = screen.main;
      screen.x = x;
      screen.y = y;
    }
    int oldCols = screen.cols;
    screen.cols = cols;
    screen.rows = rows;
    screen.resetMargins();
    screen.setDefaultTabStops(oldCols);
  }

  private void cropAlternate() {
    Grid cropped = new Grid(cols, rows);
    int lost = Math.max(0, screen.y - rows + 1);
    for (int line = 0; line < rows && line + lost < screen.rows; line++) {
      cropped.row(line).copy(screen.grid.row(line + lost), 0, 0, cols);
    }
    screen.grid = cropped;
    screen.x = Math.min(screen.x, cols - 1);
    screen.y -= lost;
  }

  private Grid reflowMain() {
    Grid old = screen.main;
    Scrollback scrollback = screen.scrollback;
    int used = Math.max(y + 1, old.usedHeight());
    int editedFrom = screen.atPrompt && !screen.onAlternate() ? startOfEditedLine() : used;
    List<Row> edited = new ArrayList<>();
    x = old.row(y).boundary(x);
    int overhang = x - Math.min(x, old.row(y).writtenEnd());
    long cursor = 0;
    for (int line = 0; line < used; line++) {
      if (line >= editedFrom) {
        edited.add(old.row(line));
      } else if (line == y) {
        cursor = scrollback.append(old.row(line)) + x - overhang;
      } else {
        scrollback.append(old.row(line));
      }
    }
    if (cols != screen.cols) {
      scrollback.rewrap(cols);
    }
    if (y >= editedFrom) {
      x = Math.min(x, x == screen.cols && cols == x ? cols : cols - 1);
      y += scrollback.size() - editedFrom;
    } else {
      int column = Math.min(cols, scrollback.columnAt(cursor));
      x = Math.max(column, Math.min(column + overhang, cols - 1));
      y = scrollback.rowAt(cursor);
    }
    return takeBack(edited);
  }

  /** The first row of the cursor's line, if a prompt starts on the screen; else past the end. */
  private int startOfEditedLine() {
    int start = y;
    while (start > 0 && screen.main.row(start - 1).wrapped) {
      start--;
    }
    for (int line = y; line >= 0; line--) {
      if (screen.main.row(line).promptColumn != Row.NO_PROMPT) {
        return Math.max(start, line);
      }
    }
    return start;
  }

  /** Fills a new grid from the end of the scrollback, followed by the rows that were kept. */
  private Grid takeBack(List<Row> edited) {
    Scrollback scrollback = screen.scrollback;
    int stored = scrollback.size();
    int total = stored + edited.size();
    int top = Math.min(y, Math.max(total - rows, scrollback.firstUnsettled()));
    Grid grid = new Grid(cols, rows);
    for (int line = top; line < Math.min(total, top + rows); line++) {
      if (line < stored) {
        scrollback.read(line, grid.row(line - top), cols);
      } else {
        grid.set(line - top, edited.get(line - stored));
      }
    }
    scrollback.dropFrom(Math.min(top, stored));
    for (int line = stored; line < top; line++) {
      scrollback.append(edited.get(line - stored));
    }
    y -= top;
    return grid;
  }
}
