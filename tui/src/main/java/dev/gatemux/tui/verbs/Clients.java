package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The attached clients. Of those that show a session, the one used last sets its size. */
final class Clients {
  /** What verbs remember about one client. */
  static final class Client {
    final Instant created;
    final Keyboard keyboard;
    Instant used;
    @Nullable Session lastSession;

    private Client(Instant now, Keyboard keyboard) {
      created = now;
      used = now;
      this.keyboard = keyboard;
    }
  }

  private final Sessions sessions;

  /** The one used last comes last. */
  private final SequencedMap<Viewer, Client> clients = new LinkedHashMap<>();

  Clients(Sessions sessions) {
    this.sessions = sessions;
  }

  void add(Viewer viewer, Server server) {
    if (!has(viewer)) {
      RestoreVerbs.offer(server, viewer);
    }
    clients.putIfAbsent(
        viewer, new Client(sessions.clock().instant(), new Keyboard(server, viewer)));
    use(viewer);
    recount();
  }

  void remove(Viewer viewer) {
    if (clients.remove(viewer) != null) {
      recount();
    }
  }

  boolean has(Viewer viewer) {
    return clients.containsKey(viewer);
  }

  Client get(Viewer viewer) {
    return Objects.requireNonNull(clients.get(viewer), "the client is not attached");
  }

  List<Viewer> all() {
    return List.copyOf(clients.keySet());
  }

  List<Viewer> of(Session session) {
    return clients.keySet().stream().filter(each -> each.session().equals(session)).toList();
  }

  @Nullable Viewer named(String name) {
    String path = name.endsWith(":") ? name.substring(0, name.length() - 1) : name;
    return clients.keySet().stream()
        .filter(each -> each.name().equals(path) || each.name().equals("/dev/" + path))
        .findFirst()
        .orElse(null);
  }

  /** The latest client of a pane's session, or else the latest of all. */
  @Nullable Viewer nearest(@Nullable Tile tile) {
    return nearest(tile, all());
  }

  /** As {@link #nearest}, among those whose user can answer a question. */
  @Nullable Viewer toAsk(@Nullable Tile tile) {
    return nearest(tile, all().stream().filter(each -> !each.readOnly()).toList());
  }

  private static @Nullable Viewer nearest(@Nullable Tile tile, List<Viewer> among) {
    return among.reversed().stream()
        .filter(each -> tile != null && each.session().equals(tile.window().session()))
        .findFirst()
        .orElse(among.isEmpty() ? null : among.getLast());
  }

  /** Notes a key press or a change of size. */
  void use(Viewer viewer) {
    Client client = get(viewer);
    client.used = sessions.clock().instant();
    clients.putLast(viewer, client);
    viewer.session().touch();
    if (viewer.readOnly()) {
      fit(viewer.session());
    } else {
      viewer.session().resize(viewer.windowCols(), viewer.windowRows());
    }
  }

  void switchTo(Viewer viewer, Session session) {
    if (!viewer.session().equals(session)) {
      get(viewer).lastSession = viewer.session();
      viewer.switchTo(session);
      use(viewer);
      recount();
    }
  }

  void detach(Viewer viewer, String reason) {
    remove(viewer);
    viewer.detach(reason);
  }

  /** Sends the clients of a session that has ended elsewhere, or away. */
  void leave(Session ended) {
    String rule = ended.options().text(Option.DETACH_ON_DESTROY);
    List<Session> others =
        sessions.byRecency().stream()
            .filter(
                each -> rule.equals("off") || (rule.equals("no-detached") && each.viewers() == 0))
            .toList();
    for (Viewer viewer : of(ended)) {
      if (others.isEmpty()) {
        detach(viewer, "exited");
      } else {
        switchTo(viewer, others.getLast());
      }
    }
  }

  private void recount() {
    for (Session session : sessions.all()) {
      session.setViewers(of(session).size());
      fit(session);
    }
    sessions.changed();
  }

  /** A client that only watches sets the size only when it is alone. */
  private void fit(Session session) {
    List<Viewer> viewers = of(session);
    if (!viewers.isEmpty()) {
      Viewer latest =
          viewers.reversed().stream()
              .filter(each -> !each.readOnly())
              .findFirst()
              .orElse(viewers.getLast());
      session.resize(latest.windowCols(), latest.windowRows());
    }
  }
}
