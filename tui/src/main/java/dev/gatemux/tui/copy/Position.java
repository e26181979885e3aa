package dev.gatemux.tui.copy;

/** A cell. Rows count as a terminal's do, with the scrollback below zero. */
record Position(int x, int y) {
  boolean isBefore(Position other) {
    return y != other.y ? y < other.y : x < other.x;
  }

  Position atColumn(int column) {
    return new Position(column, y);
  }
}
