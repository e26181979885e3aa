package dev.gatemux.tui.verbs;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Verbs that make, name and end sessions, and the server. */
final class SessionVerbs {
  static final int MAX_SIZE = 10_000;

  private SessionVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "new-session new",
            "[-AdDEP] [-c start-directory] [-e environment] [-F format] [-n window-name]"
                + " [-s session-name] [-x width] [-y height] [shell-command ...]",
            "Start a session, and attach unless -d",
            SessionVerbs::create),
        new Verb(
            "has-session has",
            "[-t target-session]",
            "Exit 0 if a session exists",
            call -> call.tile()),
        new Verb(
            "rename-session rename",
            "[-t target-session] new-name",
            "Rename a session",
            SessionVerbs::rename),
        new Verb(
            "kill-session",
            "[-a] [-t target-session]",
            "End a session, or with -a all the others",
            SessionVerbs::kill),
        new Verb("start-server start", "", "Start the server", _ -> {}),
        new Verb(
            "kill-server",
            "",
            "End every session and the server, leaving nothing to restore",
            SessionVerbs::killServer));
  }

  private static void create(Call call) throws IOException {
    Sessions sessions = call.server().sessions();
    String written = call.value('s');
    String name = written == null ? null : validName(call.expand(written, null));
    Tile latest = call.run().current();
    Session existing =
        name != null ? sessions.named(name) : latest == null ? null : latest.window().session();
    if (call.has('A') && existing != null) {
      ClientVerbs.show(call, existing, false, call.has('D'));
      return;
    }
    requireFree(sessions, name);
    if (!call.has('d')) {
      ClientVerbs.requireTerminal(call);
    }
    CommandLine.Size size = size(call, !call.has('d'));
    int cols = dimension(call, 'x', "width", size.cols());
    int rows = dimension(call, 'y', "height", size.rows());
    Spawn.start(
        call,
        null,
        Spawn.described(call, latest, call.run().folder()),
        launch -> open(call, name, launch, cols, rows));
  }

  private static Tile open(Call call, @Nullable String name, Launch launch, int cols, int rows)
      throws IOException {
    Sessions sessions = call.server().sessions();
    requireFree(sessions, name);
    Session session = sessions.create(name, launch.folder(), Profile.PERSONAL, cols, rows);
    ClientVerbs.updateEnvironment(call, session);
    Spawn.assignments(call).forEach(session.environment()::set);
    try {
      session.openWindow(session.freeIndex(), launch);
    } catch (IOException e) {
      session.close();
      throw e;
    }
    Tile tile = session.current().active();
    if (call.has('n')) {
      tile.window().rename(call.expand(call.value('n', ""), tile));
    }
    call.run().focus(tile);
    call.printNew(tile, "#{session_name}:");
    if (!call.has('d')) {
      ClientVerbs.show(call, session, false, false);
    }
    return tile;
  }

  /** The size for a new session's windows: what its client will have, or else the default. */
  static CommandLine.Size size(Call call, boolean attaching) {
    Viewer viewer = call.run().viewer();
    if (attaching && viewer != null) {
      return new CommandLine.Size(viewer.windowCols(), viewer.windowRows());
    }
    CommandLine.Size terminal = ClientVerbs.terminal(call);
    if (attaching && terminal != null) {
      return new CommandLine.Size(
          Math.max(1, terminal.cols() - Viewer.FRAME_COLS),
          Math.max(1, terminal.rows() - Viewer.FRAME_ROWS));
    }
    String usual = call.server().sessions().options(Option.Scope.SESSION).text(Option.DEFAULT_SIZE);
    int x = usual.indexOf('x');
    return new CommandLine.Size(
        Integer.parseInt(usual.substring(0, x)), Integer.parseInt(usual.substring(x + 1)));
  }

  private static int dimension(Call call, char flag, String what, int otherwise) {
    String written = call.value(flag);
    if (written == null) {
      return otherwise;
    }
    if (written.equals("-")) {
      CommandLine.Size size = size(call, true);
      return flag == 'x' ? size.cols() : size.rows();
    }
    int cells = Arguments.number(what, written, 1, MAX_SIZE);
    return call.has('d') ? cells : otherwise;
  }

  private static void rename(Call call) {
    Session session = call.session();
    String name = validName(call.expand(call.operands().getFirst(), call.tile()));
    if (!name.equals(session.name())) {
      requireFree(call.server().sessions(), name);
      session.rename(name);
    }
  }

  /** A colon or a dot would be read as part of a target. */
  static String validName(String name) {
    if (name.isEmpty()) {
      throw new VerbException("invalid session: ");
    }
    return Visible.text(name.replace(':', '_').replace('.', '_'));
  }

  private static void requireFree(Sessions sessions, @Nullable String name) {
    if (name != null && sessions.named(name) != null) {
      throw new VerbException("duplicate session: " + name);
    }
  }

  private static void kill(Call call) {
    Session target = call.session();
    call.server().sessions().all().stream()
        .filter(session -> session.equals(target) != call.has('a'))
        .forEach(Session::close);
  }

  private static void killServer(Call call) {
    Server server = call.server();
    server.clients().all().forEach(viewer -> server.clients().detach(viewer, "server exited"));
    server.sessions().all().forEach(Session::close);
    server.restore().dismissAll();
    server.loop().execute(() -> server.stopped().complete(null));
  }
}
