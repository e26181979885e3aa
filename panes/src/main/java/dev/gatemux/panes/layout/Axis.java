package dev.gatemux.panes.layout;

/** The line along which panes follow one another. */
public enum Axis {
  /** Side by side, as {@code split-window -h} makes them. */
  HORIZONTAL,
  /** One above the other. */
  VERTICAL;

  public Axis other() {
    return this == HORIZONTAL ? VERTICAL : HORIZONTAL;
  }
}
