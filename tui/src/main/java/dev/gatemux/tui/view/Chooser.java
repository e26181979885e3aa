package dev.gatemux.tui.view;

import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.chrome.Floor;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.Picker;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Miniature;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Fills the chooser of sessions, windows and panes. Every row names the hosts under it. */
record Chooser(Views views, View view) {
  private static final int NAME_COLS = 28;
  private static final int DETAIL_COLS = 50;

  Dialog sessions() {
    Supplier<List<Picker.Item>> items =
        () -> views.sessions().all().stream().map(this::item).toList();
    return new Picker("Sessions", items, "$" + view.session().id()).numbered();
  }

  Dialog windows() {
    return new Picker("Windows", this::tree, "@" + view.window().id()).numbered();
  }

  private List<Picker.Item> tree() {
    List<Picker.Item> items = new ArrayList<>();
    for (Session session : views.sessions().all()) {
      items.add(item(session));
      for (Window window : session.windows()) {
        items.add(item(window));
        if (window.tiles().size() > 1) {
          window.tiles().forEach(tile -> items.add(item(tile)));
        }
      }
    }
    return items;
  }

  private Picker.Item item(Session session) {
    String detail = count(session.windows().size(), "window");
    detail += session.viewers() > 0 ? ", attached" : "";
    Line name = Line.of(session.name(), Ink.STRONG);
    Tile shown = session.current().active();
    return item("$" + session.id(), name, detail, "", session.tiles(), shown);
  }

  private Picker.Item item(Window window) {
    Line name = new Line().add("  " + window.index() + ":" + window.name() + window.flags());
    List<Tile> tiles = window.tiles();
    String detail =
        tiles.size() > 1 ? count(tiles.size(), "pane") : views.paneNames().of(window.active());
    return item("@" + window.id(), name, detail, window.session().name(), tiles, window.active());
  }

  private Picker.Item item(Tile tile) {
    Window window = tile.window();
    Line name = Line.of(tile.equals(window.tiles().getLast()) ? "  └ " : "  ├ ", Ink.MUTED);
    name.add(tile.index() + " " + views.paneNames().of(tile));
    String context = window.session().name() + " " + window.name();
    String detail = tile.pane().holdState().word();
    return item("%" + tile.id(), name, detail, context, List.of(tile), tile);
  }

  private Picker.Item item(
      String target, Line name, String detail, String context, List<Tile> tiles, Tile shown) {
    Line line = new Line().add(name.clipped(NAME_COLS - 1)).padTo(NAME_COLS);
    line.add(Line.of(detail, Ink.MUTED).clipped(DETAIL_COLS - NAME_COLS - 1)).padTo(DETAIL_COLS);
    if (tiles.stream().anyMatch(Chrome::waits)) {
      line.add(Labels.pill("waiting", Hue.ORANGE)).add(" ");
    }
    return new Picker.Item(
        target,
        line.add(hosts(tiles)),
        context,
        () -> view.run("switch-client", "-t", target),
        (cols, rows) -> new Miniature(shown.pane().terminal(), cols, rows));
  }

  private Line hosts(List<Tile> tiles) {
    KeyNames keys = new KeyNames(views.verbs(), view);
    Set<String> named = new LinkedHashSet<>();
    Line line = new Line();
    for (Tile tile : tiles) {
      Pane pane = tile.pane();
      String host = pane.host().orElse(null);
      if (host != null && named.add(host)) {
        Floor floor = Chrome.hostFloor(pane, keys);
        if (floor != null) {
          line.add(floor.pill()).add(" ");
        }
        line.add(host + " ", Ink.STRONG);
      }
    }
    return named.isEmpty() ? Line.of("local", Ink.MUTED) : line;
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
