package dev.gatemux.panes.layout;

/**
 * Where a new pane goes.
 *
 * @param size the new pane's cells along the axis, or {@link #HALF}
 * @param before left of or above its neighbour
 * @param whole along a whole side of the window, not of one pane
 */
public record Split(Axis axis, int size, boolean before, boolean whole) {
  public static final int HALF = -1;

  public static Split inHalf(Axis axis) {
    return new Split(axis, HALF, false, false);
  }
}
