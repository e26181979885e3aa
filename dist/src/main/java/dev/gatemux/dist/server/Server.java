package dev.gatemux.dist.server;

import dev.gatemux.dist.cli.Cli;
import dev.gatemux.dist.forward.ForwardedLog;
import dev.gatemux.gate.config.ConfigWatch;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.Libc;
import dev.gatemux.panes.os.PrivateFolder;
import dev.gatemux.panes.pane.Panes;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Options;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.ssh.SshHosts;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.Verbs;
import dev.gatemux.tui.view.Views;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The background process: puts the parts together, and decides when to end.
 *
 * <p>The client that started it reads its output to the end. Anything printed is why it could not
 * start; an end with nothing printed means that it is listening.
 */
public final class Server {
  /** How long a new server waits for the client that started it. */
  private static final Duration FIRST_CLIENT = Duration.ofSeconds(20);

  /** How long an ending server waits for clients to take their last words. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private static final Duration ON_SIGNAL = Duration.ofSeconds(8);

  private final Folders folders;
  private final EventLoop loop;
  private final ForwardedLog log;
  private final Gate gate;
  private final Sessions sessions;
  private final Doorway doorway;
  private final Connection.Shared shared;
  private final List<Connection> connections = new ArrayList<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final CountDownLatch signalled = new CountDownLatch(1);
  private @Nullable Path firstVerbs;
  private boolean ending;

  private Server(Path socket, @Nullable Path firstVerbs, Map<String, String> environment)
      throws IOException {
    folders = Folders.of(environment);
    Path usual = folders.config().resolve("tmux.conf");
    this.firstVerbs = firstVerbs == null && Files.exists(usual) ? usual : firstVerbs;
    Settings settings = Settings.load(folders, Key::isName);
    FaultLog faults = new FaultLog(folders.state());
    Thread.setDefaultUncaughtExceptionHandler((_, fault) -> faults.accept(fault));
    loop = new EventLoop(faults);
    SshHosts hosts = new SshHosts(folders.home());
    log = new ForwardedLog(folders.state(), settings.forwards(), this::tell);
    gate = new Gate(settings, hosts, log);
    WarmUp.schedule(loop, gate, hosts, folders);
    Path sockets = folders.sockets(PrivateFolder.user());
    Panes panes = new Panes(loop, gate, hosts, () -> PrivateFolder.ensure(sockets));
    sessions = new Sessions(panes, Clock.systemUTC(), socket, environment);
    Options options = sessions.options(Option.Scope.SESSION);
    options.set(Option.HISTORY_LIMIT, String.valueOf(settings.scrollback()));
    options.set(Option.PREFIX, Key.parse(settings.prefix()).orElseThrow().toString());
    Verbs verbs = new Verbs(loop, gate, folders, Cli.version(), sessions);
    Views views = new Views(loop, sessions, verbs, gate);
    shared =
        new Connection.Shared(
            loop, verbs, views, new FirstAttach(folders.state()), this::clientsChanged);
    doorway = new Doorway(loop, socket, sockets, this::admit);
  }

  /** Serves until the last session ends. {@code firstVerbs} is the file of {@code -f}. */
  public static void run(Path socket, @Nullable Path firstVerbs, Map<String, String> environment)
      throws IOException {
    WarmUp.beginFirstScreen();
    Server server = new Server(socket, firstVerbs, environment);
    // A session of its own, so that the end of the terminal or the login is nothing to it.
    Libc.function("setsid").call();
    if (server.doorway.open()) {
      server.serve();
    }
  }

  private void serve() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::endOnSignal));
    var _ = shared.verbs().stopped().thenRun(this::end);
    sessions.listen(
        new Sessions.Listener() {
          @Override
          public void ended(Session session) {
            loop.atEndOfTurn(Server.this::endIfIdle);
          }
        });
    sessions.listen(new Sweeper(loop));
    shared.verbs().restore().start();
    loop.schedule(FIRST_CLIENT, this::endIfIdle);
    try (log;
        gate;
        var _ = ConfigWatch.start(folders, Key::isName, this::reload, this::tell)) {
      releaseStarter();
      loop.run();
    } finally {
      shared.verbs().restore().close(signalled);
      ended.countDown();
    }
  }

  private static void releaseStarter() throws IOException {
    try (Descriptor nowhere = Descriptor.open(Path.of("/dev/null"), Descriptor.WRITE_ONLY)) {
      Libc duplicate = Libc.function("dup2");
      duplicate.call(nowhere.number(), 1);
      duplicate.call(nowhere.number(), 2);
    }
  }

  private void admit(Descriptor socket) {
    connections.add(new Connection(shared, socket, firstVerbs));
    firstVerbs = null;
  }

  private void reload(Settings edited) {
    log.alsoTo(edited.forwards());
    gate.controls().reload(edited);
  }

  private void tell(String notice) {
    loop.execute(() -> connections.forEach(connection -> connection.tell(notice)));
  }

  private void clientsChanged() {
    connections.removeIf(Connection::closed);
    gate.controls().setArrivedOverSsh(connections.stream().anyMatch(Connection::attachedOverSsh));
    endIfIdle();
  }

  private void endIfIdle() {
    if (!connections.isEmpty()) {
      return;
    }
    if (ending) {
      loop.stop();
    } else if (sessions.all().isEmpty()
        && sessions.options(Option.Scope.SERVER).flag(Option.EXIT_EMPTY)) {
      end();
    }
  }

  /** Sessions are left as they are, so that a shutdown is not taken for the user closing them. */
  private void end() {
    if (!ending) {
      ending = true;
      loop.schedule(LAST_WORDS, loop::stop);
      loop.guarded(shared.verbs().restore()::freeze);
      doorway.close();
      List.copyOf(connections).forEach(connection -> connection.detach("server exited"));
      sessions.tiles().forEach(tile -> tile.pane().close());
      endIfIdle();
    }
  }

  private void endOnSignal() {
    signalled.countDown();
    loop.execute(this::end);
    try {
      var _ = ended.await(ON_SIGNAL.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
