package dev.gatemux.tui.view;

/** How much of what has changed a frame shows. The rest is left for a later one. */
public enum Extent {
  ALL,
  /** An echo need not wait for a flooding neighbour to be drawn. */
  FOCUSED_PANE,
  /** All that a jammed link has room for. */
  CURSOR_ROW
}
