package dev.gatemux.tui.view;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.vt.Modes;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.copy.CopyMode;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.frame.FrameWriter;
import dev.gatemux.tui.frame.OuterTerminal;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes one client's frames in three layers: chrome, panes, overlays. The frame is kept between
 * calls and skips rows that it already holds, so when only a pane has changed the work is that
 * pane's changed rows. Chrome is laid again only when it changes or an overlay uncovers it.
 */
final class Compositor {
  /** How long a program that is halfway through a synchronized update may keep its old picture. */
  private static final Duration MAX_SYNCHRONIZED = Duration.ofMillis(200);

  private static final byte BELL = 7;

  private final Views views;
  private final View view;
  private final Overlays overlays;
  private final Chrome chrome;
  private final FrameWriter writer;
  private final boolean takesMouse;
  private final Alarm synchronizedUpdate;
  private @Nullable ByteArrayOutputStream aside;
  private Frame frame = new Frame(1, 1);
  private List<Surface> covering = List.of();
  private MouseReports mouse = MouseReports.NONE;
  private boolean chromeStale = true;
  private boolean uncovered = true;
  private boolean rings;

  private enum MouseReports {
    NONE,
    BUTTONS,
    MOTION
  }

  Compositor(Views views, View view, Overlays overlays, Theme theme) {
    this.views = views;
    this.view = view;
    this.overlays = overlays;
    chrome = new Chrome(views, view, theme);
    writer = new FrameWriter(theme.display());
    takesMouse = theme.display().takesMouse();
    synchronizedUpdate = new Alarm(views.loop(), this::stopWaiting);
    send(OuterTerminal.enter());
    send(OuterTerminal.queryColours());
  }

  byte[] frame(Extent extent) {
    Viewport viewport = view.viewport();
    if (frame.cols() != view.cols() || frame.rows() != view.rows()) {
      frame = new Frame(view.cols(), view.rows());
      uncovered = true;
    }
    chromeStale |= viewport.follow(view.window());
    List<Surface> over = overlays.draw();
    uncovered |= !over.equals(covering);
    covering = over;
    if (chromeStale) {
      chromeStale = false;
      views.loop().guarded(() -> uncovered |= chrome.update());
    }
    if (uncovered) {
      frame.fill(0, 0, frame.cols(), frame.rows(), Style.PLAIN);
      chrome.showOn(frame);
    }
    for (Tile tile : view.window().visible()) {
      if (extent == Extent.ALL || uncovered || tile.equals(view.active())) {
        try {
          drawPane(tile, viewport);
        } catch (RuntimeException | Error fault) {
          views.loop().execute(() -> recover(tile, fault));
        }
      }
    }
    uncovered = false;
    for (Surface surface : over) {
      surface.showOn(frame);
    }
    overlays.placeCursor(frame);
    reportMouse();
    return bytes(extent);
  }

  private void drawPane(Tile tile, Viewport viewport) {
    Area area = viewport.of(tile);
    int rows = Math.min(area.rows(), viewport.stage().rows() - area.y());
    CopyMode copyMode = views.verbs().copyMode(tile);
    if (copyMode != null) {
      if (rows > 0) {
        copyMode.draw(frame, area.x(), area.y(), area.cols(), rows, tile.equals(view.active()));
      }
      return;
    }
    Terminal terminal = tile.pane().terminal();
    if (terminal.modes().synchronizedOutput() && !uncovered) {
      if (!synchronizedUpdate.isSet()) {
        synchronizedUpdate.ringIn(MAX_SYNCHRONIZED);
      }
      return;
    }
    frame.blit(terminal, area.x(), area.y(), area.cols(), rows);
    if (tile.equals(view.active())) {
      if (terminal.cursorVisible()) {
        frame.cursor(
            area.x() + terminal.cursorX(), area.y() + terminal.cursorY(), terminal.cursorShape());
      } else {
        frame.hideCursor();
      }
    }
  }

  /** Nothing here may ask for a frame that would fail in the same way, or it would never end. */
  private void recover(Tile tile, Throwable fault) {
    if (views.verbs().copyMode(tile) != null) {
      views.verbs().endCopyMode(tile);
      view.failed("Copy mode", fault);
    } else {
      views.loop().report(fault);
      tile.pane().terminal().reset();
    }
  }

  private void stopWaiting() {
    for (Tile tile : view.window().visible()) {
      if (tile.pane().terminal().modes().synchronizedOutput()) {
        uncovered = true;
        view.redraw(false);
      }
    }
  }

  /** As in tmux, a program that asks for the mouse gets it even where gatemux does not use it. */
  private void reportMouse() {
    Modes.Mouse asked = view.active().pane().terminal().modes().mouse();
    boolean used = asked != Modes.Mouse.OFF || view.session().options().flag(Option.MOUSE);
    MouseReports wanted =
        asked == Modes.Mouse.MOTION
            ? MouseReports.MOTION
            : used ? MouseReports.BUTTONS : MouseReports.NONE;
    if (wanted != mouse && takesMouse) {
      mouse = wanted;
      send(OuterTerminal.mouse(used, wanted == MouseReports.MOTION));
    }
  }

  private byte[] bytes(Extent extent) {
    if (rings) {
      rings = false;
      send(new byte[] {BELL});
    }
    byte[] drawing = writer.write(frame, extent == Extent.CURSOR_ROW);
    ByteArrayOutputStream all = aside;
    if (all == null) {
      return drawing;
    }
    aside = null;
    all.writeBytes(drawing);
    return all.toByteArray();
  }

  /** Sends bytes that draw nothing ahead of the next frame. */
  void send(byte[] bytes) {
    if (aside == null) {
      aside = new ByteArrayOutputStream();
    }
    aside.writeBytes(bytes);
  }

  /** Rings once with the next frame, however many bells there have been. */
  void ring() {
    rings = true;
  }

  void chromeChanged() {
    chromeStale = true;
  }

  /** Forgets what the terminal shows. */
  void forget() {
    writer.invalidate();
    uncovered = true;
  }

  @Nullable Runnable buttonAt(int x, int y) {
    return chrome.buttonAt(x, y);
  }

  void close() {
    synchronizedUpdate.cancel();
  }
}
