package dev.gatemux.panes.layout;

/** A rectangle of cells, counted from the window's top left corner. */
public record Area(int x, int y, int cols, int rows) {
  /** The first column to the right of the area. */
  public int right() {
    return x + cols;
  }

  /** The first row below the area. */
  public int bottom() {
    return y + rows;
  }

  public boolean contains(int col, int row) {
    return col >= x && col < right() && row >= y && row < bottom();
  }

  public int start(Axis axis) {
    return axis == Axis.HORIZONTAL ? x : y;
  }

  public int size(Axis axis) {
    return axis == Axis.HORIZONTAL ? cols : rows;
  }

  int end(Axis axis) {
    return start(axis) + size(axis);
  }
}
