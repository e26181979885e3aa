package dev.gatemux.tui.view;

import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.layout.Axis;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.vt.Modes;
import dev.gatemux.tui.copy.CopyMode;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.Guarded;
import dev.gatemux.tui.input.InputEvent.Mouse;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.input.KeyEncoder;
import dev.gatemux.tui.link.ScreenLink;
import dev.gatemux.tui.runbook.Sidebar;
import dev.gatemux.tui.widget.Surface;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One client's mouse. What a press lands on keeps the drag and the release that follow it. */
final class Pointer {
  private static final int LEFT = 1;
  private static final int MIDDLE = 2;
  private static final int WHEEL_ROWS = 3;
  private static final int MAX_CLICKS = 3;
  private static final long DOUBLE_CLICK_NANOS = Duration.ofMillis(400).toNanos();

  private final Views views;
  private final View view;
  private final Overlays overlays;
  private final Compositor compositor;
  private final Alarm linkClick;
  private @Nullable Grip grip;
  private @Nullable Mouse lastPress;
  private long lastPressTime;
  private int clicks;
  private @Nullable ScreenLink pressedLink;
  private @Nullable Clicked clicked;

  private record Clicked(Tile tile, ScreenLink link) {}

  /** What the held button is on. A pane's border is the one to its right or below it. */
  private record Grip(Tile tile, @Nullable Axis border) {}

  Pointer(Views views, View view, Overlays overlays, Compositor compositor) {
    this.views = views;
    this.view = view;
    this.overlays = overlays;
    this.compositor = compositor;
    linkClick = new Alarm(views.loop(), this::followLink);
  }

  void take(Mouse mouse) {
    if (view.readOnly()) {
      return;
    }
    if (mouse.kind() == Mouse.Kind.DRAG || mouse.kind() == Mouse.Kind.RELEASE) {
      follow(mouse);
      return;
    }
    boolean press = mouse.kind() == Mouse.Kind.PRESS;
    if (press) {
      grip = null;
      pressedLink = null;
      linkClick.cancel();
      countClick(mouse);
      overlays.keyPressed();
    }
    if (inDialog(mouse) || inSidebar(mouse)) {
      return;
    }
    Tile tile = tileAt(mouse.x(), mouse.y());
    if (mouse.kind() == Mouse.Kind.MOVE || !view.session().options().flag(Option.MOUSE)) {
      if (view.active().equals(tile)) {
        grip = press ? new Grip(view.active(), null) : grip;
        forward(view.active(), mouse);
      }
    } else if (tile != null) {
      inPane(tile, mouse);
    } else if (!view.viewport().stage().contains(mouse.x(), mouse.y())) {
      onStrip(mouse);
    } else if (press && mouse.button() == LEFT) {
      onBorder(mouse.x(), mouse.y());
    }
  }

  private void countClick(Mouse press) {
    long now = views.nanoTime().getAsLong();
    boolean again = press.equals(lastPress) && now - lastPressTime < DOUBLE_CLICK_NANOS;
    clicks = again ? clicks % MAX_CLICKS + 1 : 1;
    lastPress = press;
    lastPressTime = now;
  }

  /** A click outside closes a menu, but leaves a question standing and goes to what it hit. */
  private boolean inDialog(Mouse mouse) {
    Dialog dialog = overlays.taker();
    Surface cells = overlays.takerCells();
    if (dialog == null || cells == null) {
      return false;
    }
    boolean inside = cells.area().contains(mouse.x(), mouse.y());
    if (!inside && dialog instanceof Guarded) {
      return false;
    }
    Runnable button = cells.buttonAt(mouse.x(), mouse.y());
    if (notches(mouse) != 0) {
      overlays.use(dialog, () -> dialog.wheel(notches(mouse)));
    } else if (mouse.kind() == Mouse.Kind.PRESS && !inside) {
      overlays.use(dialog, dialog::cancel);
    } else if (mouse.kind() == Mouse.Kind.PRESS && mouse.button() == LEFT && button != null) {
      overlays.use(dialog, () -> dialog.click(button));
    }
    return true;
  }

  private boolean inSidebar(Mouse mouse) {
    boolean press = mouse.kind() == Mouse.Kind.PRESS && mouse.button() == LEFT;
    for (Tile tile : view.window().visible()) {
      Sidebar sidebar = view.sidebars().of(tile);
      Area aside = view.viewport().aside(tile);
      if (sidebar == null || aside == null) {
        continue;
      }
      if (aside.contains(mouse.x(), mouse.y())) {
        if (press) {
          select(tile);
          sidebar.click(mouse.x(), mouse.y());
        } else if (notches(mouse) != 0) {
          sidebar.wheel(notches(mouse));
        }
        return true;
      }
      if (press && tile.equals(tileAt(mouse.x(), mouse.y()))) {
        sidebar.focus(false);
      }
    }
    return false;
  }

  private void inPane(Tile tile, Mouse mouse) {
    boolean focused = tile.equals(view.active());
    if (mouse.kind() == Mouse.Kind.PRESS) {
      select(tile);
      grip = new Grip(tile, null);
    }
    if (copy(tile, mouse) || forward(tile, mouse)) {
      return;
    }
    if (notches(mouse) != 0) {
      wheel(tile, mouse);
    } else if (mouse.button() == LEFT && clicks > 1) {
      view.run("copy-mode", "-t", target(tile));
      copy(tile, mouse);
    } else if (mouse.button() == MIDDLE && tile.pane().question().isEmpty()) {
      view.run("paste-buffer", "-p", "-t", target(tile));
    } else if (mouse.button() == LEFT && focused && tile.pane().question().isEmpty()) {
      Mouse at = within(tile, mouse);
      pressedLink = ScreenLink.at(tile.pane().terminal(), at.x(), at.y()).orElse(null);
    }
  }

  /** A full-screen program that did not ask for the mouse scrolls by arrows, as in a terminal. */
  private void wheel(Tile tile, Mouse mouse) {
    int notches = notches(mouse);
    Pane pane = tile.pane();
    if (pane.terminal().alternateScreen() && pane.holdState() == HoldState.OFF) {
      for (int row = 0; row < WHEEL_ROWS; row++) {
        send(tile, KeyEncoder.key(notches < 0 ? Key.UP : Key.DOWN, pane.terminal().modes()));
      }
    } else if (notches < 0 && !pane.terminal().alternateScreen()) {
      view.run("copy-mode", "-e", "-t", target(tile));
      copy(tile, mouse);
    }
  }

  private void onStrip(Mouse mouse) {
    Runnable button = compositor.buttonAt(mouse.x(), mouse.y());
    if (notches(mouse) != 0 && view.session().windows().size() > 1) {
      view.run(notches(mouse) < 0 ? "previous-window" : "next-window");
    } else if (mouse.kind() == Mouse.Kind.PRESS && mouse.button() == LEFT && button != null) {
      button.run();
    }
  }

  private void onBorder(int x, int y) {
    Tile left = tileAt(x - 1, y);
    Tile above = tileAt(x, y - 1);
    Tile below = tileAt(x, y + 1);
    if (left != null && left.area().right() < view.window().cols()) {
      grip = new Grip(left, Axis.HORIZONTAL);
    } else if (above != null && above.area().bottom() < view.window().rows()) {
      grip = new Grip(above, Axis.VERTICAL);
    } else if (below != null) {
      select(below);
    }
  }

  private void follow(Mouse mouse) {
    Grip held = grip;
    if (mouse.kind() == Mouse.Kind.RELEASE) {
      grip = null;
    }
    if (held == null || !view.window().visible().contains(held.tile())) {
      return;
    }
    Axis border = held.border();
    ScreenLink link = pressedLink;
    pressedLink = null;
    if (link != null && mouse.kind() == Mouse.Kind.RELEASE) {
      // A second click would make this the start of a selection.
      clicked = new Clicked(held.tile(), link);
      linkClick.ringIn(Duration.ofNanos(DOUBLE_CLICK_NANOS));
    } else if (border == null) {
      dragIn(held.tile(), mouse);
    } else if (mouse.kind() == Mouse.Kind.DRAG) {
      Viewport viewport = view.viewport();
      int to =
          border == Axis.HORIZONTAL ? viewport.windowX(mouse.x()) : viewport.windowY(mouse.y());
      view.window().reshape(layout -> layout.dragBorder(held.tile(), border, to));
    }
  }

  /** A press alone only focuses; it starts a selection once the mouse moves. */
  private void followLink() {
    Clicked taken = Objects.requireNonNull(clicked);
    clicked = null;
    new Links(views, view).follow(taken.tile(), taken.link());
  }

  private void dragIn(Tile tile, Mouse mouse) {
    Mouse press = lastPress;
    if (copy(tile, mouse) || forward(tile, mouse) || press == null) {
      return;
    }
    if (mouse.kind() == Mouse.Kind.DRAG && press.button() == LEFT) {
      view.run("copy-mode", "-t", target(tile));
      copy(tile, press);
      copy(tile, mouse);
    }
  }

  /** Gives the event to the pane's copy mode, and says whether it has one. */
  private boolean copy(Tile tile, Mouse mouse) {
    CopyMode copyMode = views.verbs().copyMode(tile);
    if (copyMode == null) {
      return false;
    }
    Area area = view.viewport().of(tile);
    Mouse inPane = mouse.at(mouse.x() - area.x(), mouse.y() - area.y());
    views.verbs().copied(view, tile, copyMode.mouse(inPane, clicks));
    view.redraw(true);
    return true;
  }

  /** Gives the event to the pane's program if that asked for the mouse, and says whether it had. */
  private boolean forward(Tile tile, Mouse mouse) {
    Modes modes = tile.pane().terminal().modes();
    if (modes.mouse() == Modes.Mouse.OFF) {
      return false;
    }
    send(tile, KeyEncoder.mouse(within(tile, mouse), modes));
    return true;
  }

  private Mouse within(Tile tile, Mouse mouse) {
    Area area = view.viewport().of(tile);
    return mouse.at(
        Math.clamp(mouse.x() - area.x(), 0, area.cols() - 1),
        Math.clamp(mouse.y() - area.y(), 0, area.rows() - 1));
  }

  private static void send(Tile tile, byte[] bytes) {
    Pane pane = tile.pane();
    if (bytes.length > 0 && !tile.inputOff() && pane.question().isEmpty()) {
      var _ = pane.input(bytes, Author.TYPED);
    }
  }

  private void select(Tile tile) {
    if (!tile.equals(view.active())) {
      view.run("select-pane", "-t", target(tile));
    }
  }

  private @Nullable Tile tileAt(int x, int y) {
    for (Tile tile : view.window().visible()) {
      if (view.viewport().visible(tile).contains(x, y)) {
        return tile;
      }
    }
    return null;
  }

  private static String target(Tile tile) {
    return "%" + tile.id();
  }

  private static int notches(Mouse mouse) {
    return switch (mouse.kind()) {
      case WHEEL_UP -> -1;
      case WHEEL_DOWN -> 1;
      default -> 0;
    };
  }
}
