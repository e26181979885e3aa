package dev.gatemux.tui.verbs;

import dev.gatemux.agents.run.Exchange;
import dev.gatemux.agents.run.RunStatus;
import dev.gatemux.agents.runbook.Runbooks;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.copy.CopyMode;
import dev.gatemux.tui.copy.Outcome;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.syntax.Words;
import dev.gatemux.tui.workspace.Restore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The door to the one table of verbs, for the command line, the prompt and key bindings. */
public final class Verbs {
  private final Server server;

  public Verbs(EventLoop loop, Gate gate, Folders folders, String version, Sessions sessions) {
    server =
        new Server(
            loop,
            gate,
            folders,
            version,
            sessions.clock().instant(),
            sessions,
            Table.ALL,
            new Clients(sessions),
            new KeyTables(),
            new Buffers(sessions),
            new Channels(),
            new CopyModes(sessions),
            new Runbooks(loop, gate, sessions),
            new Restore(loop, sessions, folders, this::tellAll),
            new Agents(),
            new CompletableFuture<>());
    sessions.listen(new Events());
  }

  /** Builds the table and the default keys now, on any thread. */
  public static void prepare() {
    var _ = DefaultKeys.PREFIX_LINES;
  }

  /**
   * Runs a command line's words; none at all mean {@code new-session}. Give a Viewer as the caller
   * only for what its user has just chosen. Cancelling the future drops what has not started.
   */
  public CompletableFuture<Result> run(List<String> argv, Caller caller) {
    List<String> words = argv.isEmpty() ? List.of("new-session") : argv;
    return Report.of(
        new Run(server, caller, caller instanceof Viewer, null),
        () -> server.agents().admit(caller, server.table().read(Words.chain(words))));
  }

  /** Runs a line that a person typed at the command prompt. */
  public void enter(Viewer viewer, String line) {
    var _ = Report.of(new Run(server, viewer, true, null), () -> ScriptVerbs.read(server, line));
  }

  /** Offers a key to the bindings. If it is not taken, it is the pane's. */
  public boolean press(Viewer viewer, Key key) {
    if (!server.clients().has(viewer)) {
      return true;
    }
    server.clients().use(viewer);
    return server.clients().get(viewer).keyboard.press(key);
  }

  /** The table in which the client's next key is looked up. */
  public String keyTable(Viewer viewer) {
    return server.clients().has(viewer)
        ? server.clients().get(viewer).keyboard.table()
        : KeyTables.ROOT;
  }

  public List<Binding> bindings(String table) {
    return List.copyOf(server.keys().table(table).values());
  }

  public List<Verb> all() {
    return server.table().verbs();
  }

  /** The agents' runs, oldest first. */
  public List<RunStatus> runs() {
    return server.agents().statuses();
  }

  /** The server's end of an agent's link. */
  public Exchange exchange(int process, Exchange.Outlet outlet) {
    return server.agents().runs(server).exchange(process, outlet);
  }

  public Folders folders() {
    return server.folders();
  }

  public Restore restore() {
    return server.restore();
  }

  private void tellAll(String text) {
    server.clients().all().forEach(viewer -> viewer.message(text));
  }

  public Runbooks runbooks() {
    return server.runbooks();
  }

  public Buffers buffers() {
    return server.buffers();
  }

  /** The pane's copy mode, while it is in it. */
  public @Nullable CopyMode copyMode(Tile tile) {
    return server.copyModes().of(tile);
  }

  public void endCopyMode(Tile tile) {
    server.copyModes().close(tile);
    server.sessions().changed();
  }

  /** Finishes what a client's mouse has done in a pane's copy mode. */
  public void copied(Viewer viewer, Tile tile, Outcome outcome) {
    if (outcome.pipe() == null) {
      CopyVerbs.conclude(server, tile, outcome);
    } else {
      var _ = run(List.of("send-keys", "-Xt", "%" + tile.id(), "copy-pipe-and-cancel"), viewer);
    }
  }

  public void attach(Viewer viewer) {
    server.clients().add(viewer, server);
  }

  public void detach(Viewer viewer) {
    server.clients().remove(viewer);
  }

  public void resized(Viewer viewer) {
    if (server.clients().has(viewer)) {
      server.clients().use(viewer);
    }
  }

  /** Completes on {@code kill-server}. */
  public CompletableFuture<Void> stopped() {
    return server.stopped();
  }

  private final class Events implements Sessions.Listener {
    @Override
    public void changed() {
      server.copyModes().prune();
    }

    @Override
    public void ended(Session session) {
      server.clients().leave(session);
    }

    @Override
    public void clipboard(Tile tile, String text) {
      if (server.sessions().options(Option.Scope.SERVER).text(Option.SET_CLIPBOARD).equals("on")) {
        server.buffers().add(text);
        server.clients().of(tile.window().session()).forEach(viewer -> viewer.copy(text));
      }
    }
  }
}
