package dev.gatemux.panes.session;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.pane.PaneSpec;
import dev.gatemux.panes.pane.Panes;
import dev.gatemux.panes.vt.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All of a server's sessions, with its global options and environment. */
public final class Sessions {
  /** Hears of every session, on the server's thread. */
  public interface Listener {
    /** Something other than a pane's text is different now. Often called in mid-change. */
    default void changed() {}

    default void output(Tile tile) {}

    default void notice(Tile tile, String text) {}

    default void bell(Tile tile) {}

    default void clipboard(Tile tile, String text) {}

    /** Up to all that the terminal holds is about to become garbage. */
    default void discarding(Terminal terminal) {}

    /** The session is gone, and has no windows. */
    default void ended(Session session) {}
  }

  /** These describe the terminal, or the multiplexer, that the server was started in. */
  public static final List<String> OUTER =
      List.of(
          "TERM",
          "TERM_PROGRAM",
          "TERM_PROGRAM_VERSION",
          "COLUMNS",
          "LINES",
          "STY",
          "TMUX",
          "TMUX_PANE",
          "GATEMUX_PANE");

  private final Panes panes;
  private final Clock clock;
  private final Path socket;
  private final long pid = ProcessHandle.current().pid();
  private final Options serverOptions = Options.defaults(Option.Scope.SERVER);
  private final Options sessionOptions = Options.defaults(Option.Scope.SESSION);
  private final Options windowOptions = Options.defaults(Option.Scope.WINDOW);
  private final Environment environment = new Environment();
  private final List<Session> sessions = new ArrayList<>();
  private final List<Listener> listeners = new ArrayList<>();
  private @Nullable Tile marked;
  private int nextSessionId;
  private int nextWindowId;
  private int nextPaneId;
  private long ticks;

  /** {@code variables} are those of the client that started the server. */
  public Sessions(Panes panes, Clock clock, Path socket, Map<String, String> variables) {
    this.panes = panes;
    this.clock = clock;
    this.socket = socket;
    variables.forEach(environment::set);
    sessionOptions.set(Option.DEFAULT_SHELL, variables.getOrDefault("SHELL", "bash"));
    String editor = variables.getOrDefault("VISUAL", variables.getOrDefault("EDITOR", ""));
    if (editor.substring(editor.lastIndexOf('/') + 1).contains("vi")) {
      windowOptions.set(Option.MODE_KEYS, "vi");
    }
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  public Clock clock() {
    return clock;
  }

  public Path socket() {
    return socket;
  }

  public long pid() {
    return pid;
  }

  public Options options(Option.Scope scope) {
    return switch (scope) {
      case SERVER -> serverOptions;
      case SESSION -> sessionOptions;
      case WINDOW -> windowOptions;
    };
  }

  public Environment environment() {
    return environment;
  }

  /** What the environment of a new session's panes starts from. */
  public Map<String, String> variables() {
    var variables = new HashMap<String, String>();
    environment.applyTo(variables);
    return variables;
  }

  /** For a program that has no pane: a session's variables, and the way back to this server. */
  public Map<String, String> variablesFor(@Nullable Session session) {
    Map<String, String> variables = session == null ? variables() : session.variables();
    OUTER.forEach(variables::remove);
    variables.put("GATEMUX", identity() + (session == null ? -1 : session.id()));
    return variables;
  }

  /** Makes a session, named by its id if it has no name. It is listed once it has a window. */
  public Session create(@Nullable String name, Path folder, Profile floor, int cols, int rows) {
    int id = nextSessionId++;
    while (name == null && named(String.valueOf(id)) != null) {
      id = nextSessionId++;
    }
    var session = new Session(this, id, name == null ? String.valueOf(id) : name, folder, floor);
    session.resize(cols, rows);
    sessions.add(session);
    return session;
  }

  /** In the order of their names. */
  public List<Session> all() {
    return sorted(Comparator.comparing(Session::name));
  }

  /** The one used last comes last. */
  public List<Session> byRecency() {
    return sorted(Comparator.comparingLong(Session::recency));
  }

  private List<Session> sorted(Comparator<Session> order) {
    return sessions.stream().filter(each -> !each.windows().isEmpty()).sorted(order).toList();
  }

  public @Nullable Session named(String name) {
    return sessions.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }

  public List<Window> windows() {
    return all().stream().flatMap(session -> session.windows().stream()).toList();
  }

  public List<Tile> tiles() {
    return all().stream().flatMap(session -> session.tiles().stream()).toList();
  }

  /** The active pane of the session that was used last. */
  public @Nullable Tile latest() {
    List<Session> all = byRecency();
    return all.isEmpty() ? null : all.getLast().current().active();
  }

  /** The pane of this server that a program with these variables runs in. */
  public @Nullable Tile inside(Map<String, String> variables) {
    if (!variables.getOrDefault("GATEMUX", "").startsWith(identity())) {
      return null;
    }
    String id = variables.get("GATEMUX_PANE");
    return tiles().stream().filter(tile -> ("%" + tile.id()).equals(id)).findFirst().orElse(null);
  }

  public @Nullable Tile marked() {
    return marked == null || marked.ended() ? null : marked;
  }

  public void mark(@Nullable Tile tile) {
    marked = tile;
    changed();
  }

  public void changed() {
    tell(Listener::changed);
  }

  /** Call just before a terminal, or its scrollback or a copy of that, is let go. */
  public void discarding(Terminal terminal) {
    tell(listener -> listener.discarding(terminal));
  }

  /** A listener's fault must neither reach the others nor cut a change short. */
  void tell(Consumer<Listener> news) {
    for (Listener listener : listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException | Error fault) {
        loop().report(fault);
      }
    }
  }

  EventLoop loop() {
    return panes.loop();
  }

  long tick() {
    return ++ticks;
  }

  int nextWindowId() {
    return nextWindowId++;
  }

  Tile open(Session session, Launch launch, int cols, int rows) throws IOException {
    return new Tile(this, nextPaneId++, session, launch, cols, rows);
  }

  Pane start(int id, Session session, Launch launch, int cols, int rows, Pane.Listener listener)
      throws IOException {
    Map<String, String> variables = variablesFor(session);
    String term = serverOptions.text(Option.DEFAULT_TERMINAL);
    if (!term.isEmpty()) {
      variables.put("TERM", term);
    }
    variables.put("COLORTERM", "truecolor");
    variables.put("SHELL", session.options().text(Option.DEFAULT_SHELL));
    variables.putAll(launch.environment());

    variables.put("GATEMUX_PANE", "%" + id);
    int scrollback = session.options().number(Option.HISTORY_LIMIT);
    return panes.open(
        new PaneSpec(id, cols, rows, scrollback, launch.folder(), variables, launch.command()),
        listener);
  }

  void remove(Session session) {
    if (sessions.remove(session)) {
      tell(listener -> listener.ended(session));
      changed();
    }
  }

  private String identity() {
    return socket + "," + pid + ",";
  }
}
