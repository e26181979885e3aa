package dev.gatemux.tui.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.os.RunningLoop;
import dev.gatemux.panes.pane.Panes;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.ssh.SshHosts;
import dev.gatemux.tui.dialog.Guarded;
import dev.gatemux.tui.verbs.Result;
import dev.gatemux.tui.verbs.ScriptCaller;
import dev.gatemux.tui.verbs.Verbs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A server without its sockets: real shells in a scratch home, and a clock that the test moves. */
final class Stage implements AutoCloseable {
  static final String PROMPT = "here$";

  private static final String CONFIG =
      """
      profile = "work"
      [[host]]
      pattern = "prod-*"
      floor = "production"
      tint = "red"
      label = "PROD"
      [[context]]
      pattern = "live-*"
      floor = "production"
      label = "LIVE"
      """;

  private final RunningLoop loop = new RunningLoop();
  private final AtomicLong nanos = new AtomicLong();
  private final List<Row> rows = new CopyOnWriteArrayList<>();
  private final Path home;
  private final Map<String, String> environment;
  private final Gate gate;
  private final Sessions sessions;
  private final Verbs verbs;
  private final Views views;
  private volatile boolean broken;
  volatile Duration clockError = Duration.ZERO;

  Stage(Path scratch) throws IOException {
    home = Files.createDirectory(scratch.resolve("home"));
    Path sockets = Files.createDirectory(scratch.resolve("sockets"));
    Files.writeString(home.resolve(".bashrc"), "PS1='here$ '; unset HISTFILE\n");
    environment =
        Map.of(
            "HOME",
            home.toString(),
            "PATH",
            System.getenv("PATH"),
            "SHELL",
            Programs.require("bash").toString(),
            "LANG",
            "C.UTF-8",
            "TERM",
            "xterm-256color",
            "COLORTERM",
            "truecolor");
    Folders folders = Folders.of(environment).withSystem(scratch.resolve("system"), 0);
    Files.createDirectories(folders.config());
    Files.writeString(folders.configFile(), CONFIG);
    Settings settings = Settings.load(folders, _ -> true);
    SshHosts names = new SshHosts(home);
    gate = new Gate(settings, names, new Log());
    Panes panes = loop.get(() -> new Panes(loop.loop(), gate, names, () -> sockets));
    Clock clock = ((InstantSource) () -> Instant.now().plus(clockError)).withZone(ZoneOffset.UTC);
    sessions = new Sessions(panes, clock, sockets.resolve("socket"), environment);
    verbs = loop.get(() -> new Verbs(loop.loop(), gate, folders, "0", sessions));
    views = loop.get(() -> new Views(loop.loop(), sessions, verbs, gate, this::nanoTime));
    run("new-session", "-d", "-s", "main");
  }

  static ConditionFactory waiting() {
    return Awaitility.await()
        .atMost(Duration.ofSeconds(15))
        .pollInterval(Duration.ofMillis(10))
        .dontCatchUncaughtExceptions();
  }

  Path home() {
    return home;
  }

  /** The log, which goes on growing. */
  List<Row> rows() {
    return rows;
  }

  Gate gate() {
    return gate;
  }

  Seat attach(int cols, int rows, boolean readOnly) {
    Seat seat = new Seat(loop, cols, rows);
    Client client = new Client("/dev/pts/" + cols, environment, readOnly);
    loop.run(
        () -> seat.attach(link -> views.open(sessions.named("main"), client, cols, rows, link)));
    return seat;
  }

  /** Lets as much time pass as a dialog asks for. */
  void pause() {
    nanos.addAndGet(Guarded.PAUSE.toNanos());
  }

  /** Until {@link #mend}, no question's dialog can be drawn, because it cannot read the time. */
  void breakDialogs() {
    broken = true;
  }

  /** Until {@link #mend}, a listener to the sessions throws. */
  void breakListener() {
    broken = true;
    Sessions.Listener failing =
        new Sessions.Listener() {
          @Override
          public void changed() {
            failIf(broken);
          }
        };
    loop.run(() -> sessions.listen(failing));
  }

  /** Returns the faults that were reported. */
  List<Throwable> mend() {
    broken = false;
    return loop.get(loop::takeFaults);
  }

  private long nanoTime() {
    failIf(
        broken
            && StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(f -> f.getClassName().endsWith(".Guarded"))));
    return nanos.get();
  }

  private static void failIf(boolean wanted) {
    if (wanted) {
      throw new IllegalStateException("broken");
    }
  }

  void until(Callable<Boolean> condition) {
    waiting().until(condition);
  }

  /** Runs a verb as a script would, and gives its output. */
  String run(String... argv) {
    Result result =
        loop.get(() -> verbs.run(List.of(argv), script())).orTimeout(15, TimeUnit.SECONDS).join();
    assertThat(result.errors()).isEmpty();
    return result.text();
  }

  /** Starts a verb that waits for a person. */
  void start(String... argv) {
    var _ = loop.get(() -> verbs.run(List.of(argv), script()));
  }

  void addBuffer(String text) {
    loop.run(() -> verbs.buffers().add(text));
  }

  String newestBuffer() {
    return loop.get(() -> verbs.buffers().all().getFirst().text());
  }

  void set(Option option, String value) {
    loop.run(
        () -> {
          sessions.options(option.scope()).set(option, value);
          sessions.changed();
        });
  }

  String show(String format) {
    return run("display-message", "-p", format).strip();
  }

  private ScriptCaller script() {
    return new ScriptCaller(home, environment, new byte[0]);
  }

  private final class Log implements Recorder {
    @Override
    public long append(Row row, boolean durable) {
      rows.add(row);
      return rows.size();
    }

    @Override
    public void appendExit(long row, Instant time, int code) {}
  }

  @Override
  public void close() {
    loop.run(() -> sessions.all().forEach(Session::close));
    loop.close();
    gate.close();
  }
}
