package dev.gatemux.tui.copy;

import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Terminal;
import java.util.HashMap;
import java.util.Map;

/**
 * A pane's scrollback and screen as one still text.
 *
 * <p>A line is the rows that wrapping has joined. After its last character lies one more position,
 * which stands for the newline and reads as a space.
 */
final class Sheet {
  private static final int MAX_UNPACKED_ROWS = 512;

  private final Terminal terminal;
  private final Map<Integer, Row> unpacked = new HashMap<>();

  Sheet(Terminal live) {
    terminal = live.snapshot();
  }

  int cols() {
    return terminal.cols();
  }

  /** The rows that are seen at once. */
  int height() {
    return terminal.rows();
  }

  int first() {
    return -terminal.historySize();
  }

  int last() {
    return terminal.rows() - 1;
  }

  Position terminalCursor() {
    return new Position(terminal.cursorX(), terminal.cursorY());
  }

  Row row(int y) {
    if (unpacked.size() > MAX_UNPACKED_ROWS) {
      unpacked.clear();
    }
    return unpacked.computeIfAbsent(y, terminal::row);
  }

  boolean wrapped(int y) {
    return y < last() && terminal.wrapped(y);
  }

  /** The column after a row's text. */
  int end(int y) {
    Row row = row(y);
    return row.wrapped() ? row.length() : row.textEnd();
  }

  int firstOfLine(int y) {
    while (y > first() && wrapped(y - 1)) {
      y--;
    }
    return y;
  }

  int lastOfLine(int y) {
    while (wrapped(y)) {
      y++;
    }
    return y;
  }

  Position startOfLine(int y) {
    return new Position(0, firstOfLine(y));
  }

  Position endOfLine(int y) {
    int last = lastOfLine(y);
    return new Position(end(last), last);
  }

  /** A line's text, found quickly; see {@link Terminal#lineText}. */
  String lineText(int first, int last) {
    return terminal.lineText(first, last);
  }

  int character(Position at) {
    return row(at.y()).codePoint(at.x());
  }

  /** The nearest cell that exists, and is not the right half of a wide glyph. */
  Position cell(int x, int y) {
    int line = Math.clamp(y, first(), last());
    int column = Math.clamp(x, 0, cols());
    return new Position(row(line).width(column) == 0 ? column - 1 : column, line);
  }

  /** The position after this one, or this one at the very end. */
  Position next(Position at) {
    int x = at.x() + Math.max(1, row(at.y()).width(at.x()));
    int end = end(at.y());
    if (x < end || (x == end && !row(at.y()).wrapped())) {
      return at.atColumn(x);
    }
    return at.y() < last() ? new Position(0, at.y() + 1) : at;
  }

  /** The position before this one, or this one at the very start. */
  Position previous(Position at) {
    if (at.x() > 0) {
      return cell(at.x() - 1, at.y());
    }
    int y = at.y() - 1;
    return y < first() ? at : cell(end(y) - (row(y).wrapped() ? 1 : 0), y);
  }

  /** The text of a range, with a newline wherever a line ends within it. */
  String text(Range range) {
    StringBuilder text = new StringBuilder();
    for (int y = range.start().y(); y <= range.end().y(); y++) {
      text.append(row(y).text(range.from(y), Math.min(end(y), range.to(y, end(y)))));
      if (y < range.end().y() ? !row(y).wrapped() : range.end().x() > end(y)) {
        text.append('\n');
      }
    }
    return text.toString();
  }

  /** Reflows the text, and gives the row at which the line that held a row now starts. */
  int resize(int cols, int rows, int followed) {
    int lines = 0;
    for (int y = first(); y < followed; y++) {
      lines += wrapped(y) ? 0 : 1;
    }
    terminal.resize(cols, rows);
    unpacked.clear();
    int y = first();
    for (; lines > 0 && y < last(); y++) {
      lines -= wrapped(y) ? 0 : 1;
    }
    return y;
  }
}
