package dev.gatemux.panes.vt;

/**
 * The rows of one screen.
 *
 * <p>They are a window that slides along a longer array. Scrolling the whole screen moves the
 * window by one and reuses the row that left, as a ring would, yet any region is still one
 * contiguous range.
 */
final class Grid {
  private static final int SLACK = 256;

  private final Row[] slots;
  private final int height;
  private int first;

  Grid(int cols, int height) {
    this.height = height;
    slots = new Row[height + SLACK];
    for (int y = 0; y < height; y++) {
      slots[y] = new Row(cols);
    }
  }

  int height() {
    return height;
  }

  Row row(int y) {
    return slots[first + y];
  }

  void set(int y, Row row) {
    slots[first + y] = row;
  }

  /** The number of rows down to the last one that holds text. */
  int usedHeight() {
    int used = height;
    while (used > 0 && row(used - 1).writtenEnd() == 0) {
      used--;
    }
    return used;
  }

  /** Moves row {@code top} to {@code bottom}, and those between up by one. Gives that row. */
  Row rotateUp(int top, int bottom) {
    Row moved = row(top);
    if (bottom - top + 1 < height) {
      System.arraycopy(slots, first + top + 1, slots, first + top, bottom - top);
    } else if (first < SLACK) {
      first++;
    } else {
      System.arraycopy(slots, first + 1, slots, 0, height - 1);
      first = 0;
    }
    set(bottom, moved);
    return moved;
  }

  /** Moves row {@code bottom} to {@code top}, and those between down by one. Gives that row. */
  Row rotateDown(int top, int bottom) {
    Row moved = row(bottom);
    System.arraycopy(slots, first + top, slots, first + top + 1, bottom - top);
    set(top, moved);
    return moved;
  }
}
