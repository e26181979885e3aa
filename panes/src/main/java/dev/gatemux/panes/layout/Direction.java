package dev.gatemux.panes.layout;

/** A way to move the focus or a border. */
public enum Direction {
  LEFT,
  RIGHT,
  UP,
  DOWN;

  public Axis axis() {
    return this == LEFT || this == RIGHT ? Axis.HORIZONTAL : Axis.VERTICAL;
  }

  /** Whether coordinates grow this way. */
  public boolean forward() {
    return this == RIGHT || this == DOWN;
  }
}
