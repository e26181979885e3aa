package dev.gatemux.panes.layout;

import org.jspecify.annotations.Nullable;

/**
 * A pane's place, shared with something to read: to its left, or above it where that is too narrow.
 *
 * @param aside null where there is room for neither
 */
public record Beside(Area pane, @Nullable Area aside) {
  private static final int MIN_SHARED_COLS = 70;
  private static final int MIN_SHARED_ROWS = 16;
  private static final int MIN_HALVED_COLS = 30;

  /** Longer lines of text are harder to read. */
  private static final int MAX_ASIDE_COLS = 72;

  public static Beside within(Area whole) {
    if (whole.cols() < MIN_SHARED_COLS && whole.rows() >= MIN_SHARED_ROWS) {
      int rows = whole.rows() * 3 / 5;
      return new Beside(
          new Area(whole.x(), whole.y() + rows + 1, whole.cols(), whole.rows() - rows - 1),
          new Area(whole.x(), whole.y(), whole.cols(), rows));
    }
    if (whole.cols() < MIN_HALVED_COLS) {
      return new Beside(whole, null);
    }
    int cols = Math.min(MAX_ASIDE_COLS, (whole.cols() - 1) / 2);
    return new Beside(
        new Area(whole.x() + cols + 1, whole.y(), whole.cols() - cols - 1, whole.rows()),
        new Area(whole.x(), whole.y(), cols, whole.rows()));
  }
}
