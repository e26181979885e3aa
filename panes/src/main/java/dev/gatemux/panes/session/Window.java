package dev.gatemux.panes.session;

import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.layout.Direction;
import dev.gatemux.panes.layout.Layout;
import dev.gatemux.panes.layout.Preset;
import dev.gatemux.panes.layout.Split;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Panes in a layout, one of them active and perhaps zoomed. It ends with its last pane. Every
 * change goes through {@link #fit}, which gives each pane the size of its area.
 */
public final class Window {
  private final Sessions sessions;
  private final int id;
  private final Options options;
  private final Layout<Tile> layout;
  private final Broadcast broadcast;

  /** The panes that have been active, the present one last. */
  private final List<Tile> visited = new ArrayList<>();

  private Session session;
  private int index;
  private String name;
  private int cols;
  private int rows;
  private long usedMillis;
  private boolean zoomed;
  private boolean activity;
  private boolean bell;
  private @Nullable Preset preset;

  Window(Sessions sessions, Session session, Tile first, int cols, int rows) {
    this.sessions = sessions;
    this.session = session;
    this.cols = cols;
    this.rows = rows;
    id = sessions.nextWindowId();
    options = new Options(sessions.options(Option.Scope.WINDOW));
    layout = new Layout<>(first, cols, rows);
    name = first.program();
    usedMillis = sessions.clock().millis();
    broadcast = new Broadcast(sessions, this);
    visited.add(first);
    fit();
  }

  public int id() {
    return id;
  }

  public int index() {
    return index;
  }

  public Session session() {
    return session;
  }

  void place(Session session, int index) {
    this.session = session;
    this.index = index;
  }

  public Options options() {
    return options;
  }

  public String name() {
    return name;
  }

  /** Names the window for good. */
  public void rename(String name) {
    this.name = Visible.text(name);
    options.set(Option.AUTOMATIC_RENAME, "off");
    sessions.changed();
  }

  /** Takes the name of what the active pane runs now, unless it was named for good. */
  public void refreshName() {
    if (options.flag(Option.AUTOMATIC_RENAME) && !visited.isEmpty()) {
      String program = active().program();
      if (!program.equals(name)) {
        name = program;
        sessions.changed();
      }
    }
  }

  /** The width, which is more than a tiny client has if the panes need more. */
  public int cols() {
    return zoomed ? cols : layout.cols();
  }

  public int rows() {
    return zoomed ? rows : layout.rows();
  }

  /** All panes, in the order of their indexes. */
  public List<Tile> tiles() {
    return layout.panes();
  }

  /** The panes to draw: only the active one while it is zoomed. */
  public List<Tile> visible() {
    return zoomed ? List.of(active()) : tiles();
  }

  Area area(Tile tile) {
    return zoomed && tile.equals(active()) ? new Area(0, 0, cols, rows) : layout.area(tile);
  }

  Area unzoomedArea(Tile tile) {
    return layout.area(tile);
  }

  public Tile active() {
    return visited.getLast();
  }

  /** The pane that was active before this one. */
  public @Nullable Tile last() {
    return visited.size() < 2 ? null : visited.get(visited.size() - 2);
  }

  /** The pane so many places after another, wrapping round. */
  public Tile after(Tile tile, int places) {
    return tiles().get(Math.floorMod(tiles().indexOf(tile) + places, tiles().size()));
  }

  /** Of the panes on one side, the one that was active most recently. */
  public @Nullable Tile beside(Tile tile, Direction direction) {
    Tile best = null;
    for (Tile each : layout.neighbours(tile, direction)) {
      best = best == null || visited.indexOf(each) > visited.indexOf(best) ? each : best;
    }
    return best;
  }

  /** Makes a pane active, which ends a zoom. */
  public void select(Tile tile) {
    select(tile, false);
  }

  public void select(Tile tile, boolean keepZoom) {
    if (!tile.equals(active())) {
      visited.remove(tile);
      visited.add(tile);
      zoomed &= keepZoom;
      fit();
      refreshName();
    }
  }

  Broadcast broadcast() {
    return broadcast;
  }

  public boolean zoomed() {
    return zoomed;
  }

  public void zoom(boolean on) {
    zoomed = on && tiles().size() > 1;
    fit();
  }

  /** Whether a pane wrote while the window was out of sight and watched for activity. */
  public boolean activity() {
    return activity;
  }

  public boolean bell() {
    return bell;
  }

  /** tmux's marks after a window's name, such as {@code *Z}. */
  public String flags() {
    Tile marked = sessions.marked();
    return (activity ? "#" : "")
        + (bell ? "!" : "")
        + (equals(session.current()) ? "*" : equals(session.last()) ? "-" : "")
        + (marked != null && equals(marked.window()) ? "M" : "")
        + (zoomed ? "Z" : "");
  }

  /** When a pane last wrote. */
  public Instant used() {
    return Instant.ofEpochMilli(usedMillis);
  }

  void noteOutput() {
    usedMillis = sessions.clock().millis();
    if (!activity && unseen() && options.flag(Option.MONITOR_ACTIVITY)) {
      activity = true;
      sessions.changed();
    }
  }

  void noteBell() {
    if (!bell && unseen() && options.flag(Option.MONITOR_BELL)) {
      bell = true;
      sessions.changed();
    }
  }

  private boolean unseen() {
    return session.viewers() == 0 || !equals(session.current());
  }

  void clearMarks() {
    activity = false;
    bell = false;
  }

  public void resize(int cols, int rows) {
    this.cols = Math.max(1, cols);
    this.rows = Math.max(1, rows);
    layout.resize(this.cols, this.rows);
    fit();
  }

  public boolean hasRoom(Tile beside, Split split) {
    return layout.room(beside, split) != null;
  }

  /** Opens a pane, for which there must be room, without selecting it. */
  public Tile split(Tile beside, Split split, Launch launch) throws IOException {
    Area room = Objects.requireNonNull(layout.room(beside, split));
    Tile tile = sessions.open(session, launch, room.cols(), room.rows());
    reshape(tree -> tree.split(beside, split, tile));
    return tile;
  }

  /** Takes a pane from any window, this one included. There must be room for it. */
  public void join(Tile tile, Tile beside, Split split) {
    tile.window().remove(tile);
    reshape(tree -> tree.split(beside, split, tile));
  }

  /** Moves borders or changes the tree, which ends a zoom. */
  public void reshape(Consumer<Layout<Tile>> change) {
    change.accept(layout);
    zoom(false);
  }

  public void arrange(Preset preset) {
    this.preset = preset;
    boolean stacked = preset == Preset.MAIN_HORIZONTAL;
    int room = (stacked ? rows : cols) - 1;
    int main = options.extent(stacked ? Option.MAIN_PANE_HEIGHT : Option.MAIN_PANE_WIDTH, room);
    int others = options.extent(stacked ? Option.OTHER_PANE_HEIGHT : Option.OTHER_PANE_WIDTH, room);
    reshape(tree -> tree.arrange(preset, cols, rows, main, others));
  }

  /** The preset that was last applied. */
  public @Nullable Preset preset() {
    return preset;
  }

  /** The layout string, whatever the zoom. */
  public String layout() {
    return layout.describe(Tile::id);
  }

  /** The layout string of what is drawn. */
  public String visibleLayout() {
    return zoomed ? new Layout<>(active(), cols, rows).describe(Tile::id) : layout();
  }

  /** Takes the shape of a layout string, fitted to the window; see {@link Layout#apply}. */
  public void setLayout(String description) {
    reshape(
        tree -> {
          tree.apply(description);
          tree.resize(cols, rows);
        });
  }

  /** Moves every pane on by so many places. The same place stays active. */
  public void rotate(int places) {
    Tile next = after(active(), -places);
    var order = new ArrayList<>(tiles());
    Collections.rotate(order, places);
    reshape(tree -> tree.refill(order));
    select(next);
  }

  /** Exchanges two panes. In one window the same pane stays active; in two, the same place. */
  public static void swap(Tile one, Tile other) {
    Window first = one.window();
    Window second = other.window();
    if (first.equals(second)) {
      first.exchange(one, other);
      return;
    }
    Collections.replaceAll(first.visited, one, other);
    Collections.replaceAll(second.visited, other, one);
    first.exchange(one, other);
    second.exchange(one, other);
  }

  private void exchange(Tile one, Tile other) {
    var order = new ArrayList<>(tiles());
    order.replaceAll(each -> each.equals(one) ? other : each.equals(other) ? one : each);
    reshape(tree -> tree.refill(order));
  }

  public void close() {
    tiles().forEach(Tile::end);
    session.remove(index);
  }

  void remove(Tile tile) {
    if (tiles().size() == 1) {
      session.remove(index);
      return;
    }
    int place = tiles().indexOf(tile);
    visited.remove(tile);
    if (visited.isEmpty()) {
      visited.add(tiles().get(place == 0 ? 1 : place - 1));
    }
    reshape(tree -> tree.remove(tile));
    refreshName();
  }

  private void fit() {
    tiles().forEach(tile -> tile.place(this, area(tile)));
    sessions.changed();
  }
}
