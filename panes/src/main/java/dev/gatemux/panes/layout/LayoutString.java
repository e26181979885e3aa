package dev.gatemux.panes.layout;

import java.util.HexFormat;
import java.util.function.ToIntFunction;

/**
 * tmux's text form of a layout: a checksum, then {@code COLSxROWS,X,Y} for each cell, followed by
 * its pane's id, by {@code {…}} for cells side by side or by {@code […]} for stacked ones.
 */
final class LayoutString {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_DIGITS = 5;
  private static final int CHECKSUM_LENGTH = "0000,".length();

  private final String text;
  private int at = CHECKSUM_LENGTH;

  private LayoutString(String text) {
    this.text = text;
  }

  static <P> String write(Cell<P> root, ToIntFunction<P> id) {
    var body = new StringBuilder();
    write(root, 0, 0, id, body);
    return checksum(body) + body;
  }

  private static <P> void write(
      Cell<P> cell, int x, int y, ToIntFunction<P> id, StringBuilder out) {
    out.append(cell.cols()).append('x').append(cell.rows());
    out.append(',').append(x).append(',').append(y);
    if (cell.pane != null) {
      out.append(',').append(id.applyAsInt(cell.pane));
      return;
    }
    boolean sideways = cell.axis == Axis.HORIZONTAL;
    int offset = 0;
    for (Cell<P> child : cell.children) {
      out.append(offset > 0 ? ',' : sideways ? '{' : '[');
      write(child, sideways ? x + offset : x, sideways ? y : y + offset, id, out);
      offset += (sideways ? child.cols() : child.rows()) + 1;
    }
    out.append(sideways ? '}' : ']');
  }

  static <P> Cell<P> read(String text) {
    var reader = new LayoutString(text);
    reader.require(
        text.length() > CHECKSUM_LENGTH
            && text.startsWith(checksum(text.substring(CHECKSUM_LENGTH))));
    Cell<P> root = reader.cell(0);
    reader.require(reader.at == text.length());
    return root;
  }

  private <P> Cell<P> cell(int depth) {
    int cols = number();
    require(skip('x'));
    int rows = number();
    for (int coordinate = 0; coordinate < 2; coordinate++) {
      require(skip(','));
      number();
    }
    require(cols > 0 && rows > 0 && depth < MAX_DEPTH);
    skipPaneId();
    boolean sideways = skip('{');
    if (!sideways && !skip('[')) {
      return new Cell<>(null, cols, rows);
    }
    Axis axis = sideways ? Axis.HORIZONTAL : Axis.VERTICAL;
    var run = new Cell<P>(axis, cols, rows);
    int used = -1;
    do {
      Cell<P> child = cell(depth + 1);
      require(child.size(axis.other()) == run.size(axis.other()));
      used += child.size(axis) + 1;
      run.add(child);
    } while (skip(','));
    require(skip(sideways ? '}' : ']') && used == run.size(axis) && run.children.size() > 1);
    return run;
  }

  /** Old versions wrote no id, so a number here may be the next cell's width. */
  private void skipPaneId() {
    int mark = at;
    if (skip(',')) {
      skipDigits();
      if (skip('x')) {
        at = mark;
      }
    }
  }

  private int number() {
    int start = at;
    skipDigits();
    require(at > start && at - start <= MAX_DIGITS);
    return Integer.parseInt(text, start, at, 10);
  }

  private void skipDigits() {
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
  }

  private boolean skip(char expected) {
    boolean found = at < text.length() && text.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("invalid layout");
    }
  }

  private static String checksum(CharSequence body) {
    int sum = 0;
    for (int i = 0; i < body.length(); i++) {
      sum = ((sum >> 1) + ((sum & 1) << 15) + body.charAt(i)) & 0xffff;
    }
    return HexFormat.of().toHexDigits((short) sum) + ",";
  }
}
