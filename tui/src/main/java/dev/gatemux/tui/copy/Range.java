package dev.gatemux.tui.copy;

/** The cells from one position up to, but not including, another. */
record Range(Position start, Position end) {
  /** The first column that the range covers in a row. */
  int from(int y) {
    return y == start.y() ? start.x() : 0;
  }

  /** The column after the last that it covers in a row of this width. */
  int to(int y, int cols) {
    return y < start.y() || y > end.y() ? 0 : y == end.y() ? end.x() : cols;
  }
}
