package dev.gatemux.tui.view;

import dev.gatemux.agents.runbook.Walkthrough;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.runbook.Sidebar;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runbooks that one client has seen beside their panes. */
final class Sidebars {
  private final Views views;
  private final View view;
  private final Theme theme;
  private final Map<Walkthrough, Sidebar> known = new HashMap<>();
  private @Nullable Surface focusedCells;

  Sidebars(Views views, View view, Theme theme) {
    this.views = views;
    this.view = view;
    this.theme = theme;
  }

  /** Null unless the pane has a runbook, and room to show it. */
  @Nullable Sidebar of(Tile tile) {
    Walkthrough walk = tile.aside() == null ? null : views.verbs().runbooks().in(tile);
    return walk == null
        ? null
        : known.computeIfAbsent(
            walk, _ -> new Sidebar(walk, views.loop(), views.nanoTime(), view::changed));
  }

  /** The one that hears of this client's keys before the focused pane does. */
  @Nullable Sidebar listening() {
    return view.readOnly() || view.active().inputOff() ? null : of(view.active());
  }

  /** Whether keys go to a runbook's steps rather than to the focused pane. */
  boolean focused() {
    Sidebar sidebar = listening();
    return sidebar != null && sidebar.focused() && views.verbs().copyMode(view.active()) == null;
  }

  void toggleFocus() {
    Sidebar sidebar = listening();
    if (sidebar == null) {
      view.message("No runbook is open in this pane; :runbook FILE opens one");
    } else {
      sidebar.focus(!sidebar.focused());
    }
  }

  /** {@code covered} says that a dialog takes the keys. */
  List<Surface> draw(boolean covered) {
    focusedCells = null;
    known.entrySet().removeIf(this::closeIfEnded);
    known.forEach((walk, sidebar) -> sidebar.shown(!covered && takesKeys(walk.tile())));
    List<Surface> surfaces = new ArrayList<>();
    for (Tile tile : view.window().visible()) {
      Sidebar sidebar = of(tile);
      Area area = sidebar == null ? null : view.viewport().aside(tile);
      if (sidebar != null && area != null) {
        try {
          sidebar.shown(!covered && takesKeys(tile));
          String keys = new KeyNames(views.verbs(), view).orVerb("runbook");
          Surface cells = sidebar.surface(theme, area, tile.equals(view.active()) ? keys : "");
          surfaces.add(cells);
          surfaces.add(sidebar.title(theme, area));
          focusedCells = takesKeys(tile) ? cells : focusedCells;
        } catch (RuntimeException | Error fault) {
          views.loop().execute(() -> abandon(tile, fault));
        }
      }
    }
    return surfaces;
  }

  private void abandon(Tile tile, Throwable fault) {
    Walkthrough walk = views.verbs().runbooks().in(tile);
    if (walk != null) {
      walk.stop();
      view.failed("A runbook", fault);
    }
  }

  void placeCursor(Frame frame) {
    if (focusedCells != null) {
      focusedCells.showCursorOn(frame);
    }
  }

  void close() {
    known.values().forEach(Sidebar::close);
  }

  private boolean takesKeys(Tile tile) {
    return tile.equals(view.active()) && focused();
  }

  private boolean closeIfEnded(Map.Entry<Walkthrough, Sidebar> entry) {
    boolean ended = !entry.getKey().equals(views.verbs().runbooks().in(entry.getKey().tile()));
    if (ended) {
      entry.getValue().close();
    }
    return ended;
  }
}
