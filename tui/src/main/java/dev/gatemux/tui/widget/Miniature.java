package dev.gatemux.tui.widget;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.vt.Terminal;

/** As much of a pane's screen as fits, taken from round its cursor. */
public final class Miniature extends Piece {
  private final Terminal terminal;

  public Miniature(Terminal terminal, int cols, int rows) {
    super(cols, rows);
    this.terminal = terminal;
  }

  @Override
  protected void paint(Surface surface, Area area) {
    int top = Math.max(0, terminal.cursorY() - area.rows() + 1);
    for (int y = 0; y < area.rows() && top + y < terminal.rows(); y++) {
      surface.put(area.x(), area.y() + y, terminal.row(top + y), area.cols());
    }
  }
}
