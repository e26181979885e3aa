package dev.gatemux.panes.session;

import dev.gatemux.gate.policy.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A named set of numbered windows, one of them current. It ends with its last window. */
public final class Session {
  private final Sessions sessions;
  private final int id;
  private final Options options;
  private final Environment environment = new Environment();
  private final TreeMap<Integer, Window> windows = new TreeMap<>();

  /** The windows that have been current, the present one last. */
  private final List<Window> visited = new ArrayList<>();

  private final Instant created;
  private final Profile floor;
  private Instant used;
  private @Nullable Instant attached;
  private long recency;
  private String name;
  private Path folder;
  private int cols;
  private int rows;
  private int viewers;

  Session(Sessions sessions, int id, String name, Path folder, Profile floor) {
    this.sessions = sessions;
    this.id = id;
    this.name = name;
    this.folder = folder;
    this.floor = floor;
    options = new Options(sessions.options(Option.Scope.SESSION));
    created = sessions.clock().instant();
    used = created;
    recency = sessions.tick();
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public void rename(String name) {
    this.name = name;
    sessions.changed();
  }

  /** Where new panes start unless they are told otherwise. */
  public Path folder() {
    return folder;
  }

  public void setFolder(Path folder) {
    this.folder = folder;
  }

  /** The least profile for every command in this session, as its workspace asked. */
  public Profile floor() {
    return floor;
  }

  public Options options() {
    return options;
  }

  public Environment environment() {
    return environment;
  }

  /** What a new pane's environment starts from. */
  public Map<String, String> variables() {
    var variables = new HashMap<String, String>();
    sessions.environment().applyTo(variables);
    environment.applyTo(variables);
    return variables;
  }

  public Instant created() {
    return created;
  }

  public Instant used() {
    return used;
  }

  /** When a client last came to it. */
  public @Nullable Instant attached() {
    return attached;
  }

  /** Makes this the session that a command with no target means. */
  public void touch() {
    used = sessions.clock().instant();
    recency = sessions.tick();
  }

  long recency() {
    return recency;
  }

  /** How many clients show this session. */
  public int viewers() {
    return viewers;
  }

  public void setViewers(int count) {
    if (count > viewers) {
      attached = sessions.clock().instant();
    }
    viewers = count;
    if (count > 0 && !windows.isEmpty()) {
      current().clearMarks();
    }
  }

  /** The windows in the order of their indexes. */
  public List<Window> windows() {
    return List.copyOf(windows.values());
  }

  public List<Tile> tiles() {
    return windows.values().stream().flatMap(window -> window.tiles().stream()).toList();
  }

  public @Nullable Window window(int index) {
    return windows.get(index);
  }

  public Window current() {
    return visited.getLast();
  }

  /** The window that was current before this one. */
  public @Nullable Window last() {
    return visited.size() < 2 ? null : visited.get(visited.size() - 2);
  }

  /** The window so many places after another, wrapping round. */
  public Window after(Window window, int places) {
    List<Window> all = windows();
    return all.get(Math.floorMod(all.indexOf(window) + places, all.size()));
  }

  public void select(Window window) {
    visited.remove(window);
    visited.add(window);
    window.clearMarks();
    sessions.changed();
  }

  public int freeIndex() {
    int index = options.number(Option.BASE_INDEX);
    while (windows.containsKey(index)) {
      index++;
    }
    return index;
  }

  /** Frees an index by moving up the windows that follow on from it. */
  public void makeRoom(int index) {
    Window displaced = windows.remove(index);
    for (int next = index + 1; displaced != null; next++) {
      displaced.place(this, next);
      displaced = windows.put(next, displaced);
    }
  }

  /** Opens a window at a free index, without selecting it unless it is the first. */
  public Window openWindow(int index, Launch launch) throws IOException {
    return adopt(index, sessions.open(this, launch, cols, rows));
  }

  /** Makes a pane of a window with several into a window of its own here. */
  public Window breakOut(Tile tile, int index) {
    tile.window().remove(tile);
    return adopt(index, tile);
  }

  private Window adopt(int index, Tile tile) {
    var window = new Window(sessions, this, tile, cols, rows);
    put(index, window);
    return window;
  }

  /** Brings a window, from any session, to a free index. */
  public void move(Window window, int index) {
    Session from = window.session();
    if (from.equals(this)) {
      int oldIndex = window.index();
      windows.remove(oldIndex);
      put(index, window);
      forget(window, oldIndex);
    } else {
      int oldIndex = window.index();
      put(index, window);
      from.remove(oldIndex);
    }
  }

  /** Exchanges two windows' places. Which index is current does not change. */
  public static void swap(Window one, Window other) {
    Session first = one.session();
    Session second = other.session();
    int firstIndex = one.index();
    for (Session session : first.equals(second) ? List.of(first) : List.of(first, second)) {
      session.visited.replaceAll(
          each -> each.equals(one) ? other : each.equals(other) ? one : each);
    }
    second.put(other.index(), one);
    first.put(firstIndex, other);
  }

  public void renumber() {
    List<Window> all = windows();
    windows.clear();
    all.forEach(window -> put(freeIndex(), window));
  }

  /** Sets the size of the windows, but for those that were sized by hand. */
  public void resize(int cols, int rows) {
    if (cols != this.cols || rows != this.rows) {
      this.cols = cols;
      this.rows = rows;
      windows.values().forEach(this::fit);
    }
  }

  public void close() {
    if (windows.isEmpty()) {
      sessions.remove(this);
    }
    windows().forEach(Window::close);
  }

  void remove(int index) {
    Window window = Objects.requireNonNull(windows.remove(index));
    if (windows.isEmpty()) {
      sessions.remove(this);
      return;
    }
    forget(window, index);
    if (options.flag(Option.RENUMBER_WINDOWS)) {
      renumber();
    }
    sessions.changed();
  }

  /** If the window that left an index was current, the last one is now, or else the one before. */
  private void forget(Window window, int index) {
    visited.remove(window);
    if (visited.isEmpty()) {
      var before = windows.lowerEntry(index);
      visited.add((before != null ? before : windows.lastEntry()).getValue());
    }
    current().clearMarks();
  }

  private void put(int index, Window window) {
    windows.put(index, window);
    window.place(this, index);
    if (visited.isEmpty()) {
      visited.add(window);
    }
    if (viewers > 0) {
      fit(window);
    }
    sessions.changed();
  }

  private void fit(Window window) {
    if (!window.options().text(Option.WINDOW_SIZE).equals("manual")) {
      window.resize(cols, rows);
    }
  }
}
