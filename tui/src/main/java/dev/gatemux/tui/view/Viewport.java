package dev.gatemux.tui.view;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.panes.vt.Terminal;
import org.jspecify.annotations.Nullable;

/**
 * Where a window lies on one client's screen: inside a one-cell frame, above the strip. A screen
 * too small for those shows the panes alone. A window that is larger than this client, because
 * another client sized it, is moved so that the cursor stays in sight.
 */
final class Viewport {
  private static final int MIN_FRAMED_COLS = 3;
  private static final int MIN_FRAMED_ROWS = 4;

  private final Area screen;
  private final Area stage;
  private final int margin;
  private int panX;
  private int panY;

  Viewport(int cols, int rows, boolean strip) {
    margin = cols >= MIN_FRAMED_COLS && rows >= MIN_FRAMED_ROWS ? 1 : 0;
    screen = new Area(0, 0, cols, rows);
    stage = new Area(0, 0, cols, strip ? rows - margin : rows);
  }

  Area screen() {
    return screen;
  }

  /** The screen less the strip. */
  Area stage() {
    return stage;
  }

  @Nullable Area strip() {
    return stage.rows() == screen.rows() ? null : new Area(0, stage.rows(), screen.cols(), 1);
  }

  int windowCols() {
    return stage.cols() - 2 * margin;
  }

  int windowRows() {
    return stage.rows() - 2 * margin;
  }

  /** A pane's cells on the screen, some of which may lie off it. */
  Area of(Tile tile) {
    return onScreen(tile.area());
  }

  /** The cells of the runbook beside a pane. */
  @Nullable Area aside(Tile tile) {
    Area aside = tile.aside();
    return aside == null ? null : onScreen(aside);
  }

  private Area onScreen(Area area) {
    return new Area(area.x() + margin - panX, area.y() + margin - panY, area.cols(), area.rows());
  }

  /** The part of a pane that is in sight, which may be empty. */
  Area visible(Tile tile) {
    Area area = of(tile);
    int x = Math.clamp(area.x(), 0, stage.cols());
    int y = Math.clamp(area.y(), 0, stage.rows());
    int right = Math.clamp(area.right(), x, stage.cols());
    return new Area(x, y, right - x, Math.clamp(area.bottom(), y, stage.rows()) - y);
  }

  int windowX(int screenX) {
    return screenX - margin + panX;
  }

  int windowY(int screenY) {
    return screenY - margin + panY;
  }

  /** Follows the cursor, and says whether that moved the window. */
  boolean follow(Window window) {
    Area area = window.active().area();
    Terminal terminal = window.active().pane().terminal();
    int x = pan(panX, area.x() + terminal.cursorX(), windowCols(), window.cols());
    int y = pan(panY, area.y() + terminal.cursorY(), windowRows(), window.rows());
    boolean moved = x != panX || y != panY;
    panX = x;
    panY = y;
    return moved;
  }

  private static int pan(int now, int cursor, int shown, int whole) {
    return Math.clamp(Math.clamp(now, cursor - shown + 1, cursor), 0, Math.max(0, whole - shown));
  }
}
