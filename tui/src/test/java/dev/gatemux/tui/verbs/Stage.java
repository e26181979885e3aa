package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.os.RunningLoop;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.pane.Panes;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.verbs.syntax.ScriptReader;
import java.io.IOException;
import java.io.UncheckedIOException;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;

/** A server's insides with real panes and the real gate, and a scratch folder as its home. */
final class Stage implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("gatemux.patience", 20));

  final Path home;
  final Map<String, String> environment;
  final Gate gate;
  final Sessions sessions;
  final Verbs verbs;
  final RunningLoop loop = new RunningLoop();
  final List<Row> rows = new CopyOnWriteArrayList<>();
  final List<Integer> exits = new CopyOnWriteArrayList<>();
  volatile Duration clockError = Duration.ZERO;

  Stage(Path scratch, Profile profile) throws IOException {
    home = Files.createDirectories(scratch.resolve("home")).toRealPath();
    environment = environment(home);
    gate = new Gate(Settings.defaults().withProfile(profile), new HostNames() {}, new Log());
    Path sockets = scratch.resolve("sockets");
    var panes =
        new Panes(loop.loop(), gate, new HostNames() {}, () -> Files.createDirectories(sockets));
    Clock clock = ((InstantSource) () -> Instant.now().plus(clockError)).withZone(ZoneOffset.UTC);
    sessions = new Sessions(panes, clock, sockets.resolve("default"), environment);
    Folders folders = Folders.of(environment).withSystem(scratch.resolve("etc"), 0);
    verbs = new Verbs(loop.loop(), gate, folders, "1.0", sessions);
  }

  static Map<String, String> environment(Path home) {
    return Map.of(
        "HOME",
        home.toString(),
        "PATH",
        System.getenv("PATH"),
        "LANG",
        "C.UTF-8",
        "SHELL",
        "/bin/sh");
  }

  /** A command line's words, quoted as in a file of commands; chain with {@code ';'}. */
  static List<String> words(String line) {
    return ScriptReader.commands(line, _ -> null).getFirst();
  }

  CompletableFuture<Result> start(String line) {
    return start(words(line), "");
  }

  CompletableFuture<Result> start(List<String> argv, String input) {
    return loop.get(
        () -> verbs.run(argv, new ScriptCaller(home, environment, input.getBytes(UTF_8))));
  }

  Result run(String line) {
    return finish(start(line));
  }

  static Result finish(CompletableFuture<Result> started) {
    return started.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }

  /** The output of a command that must succeed, without its last newline. */
  String ok(String line) {
    Result result = run(line);
    if (result.exit() != 0) {
      throw new AssertionError(line + " exited " + result.exit() + ": " + result.errors());
    }
    return result.text().stripTrailing();
  }

  String format(String format) {
    return finish(start(List.of("display", "-p", format), "")).text().stripTrailing();
  }

  /** Attaches a client to the first session. */
  Person attach() {
    return loop.get(
        () -> {
          var person = new Person(sessions.all().getFirst());
          verbs.attach(person);
          return person;
        });
  }

  /** Says whether the last of the keys was taken by a binding. */
  boolean press(Person person, String... keys) {
    return loop.get(
        () -> {
          boolean taken = false;
          for (String key : keys) {
            taken = verbs.press(person, Key.parse(key).orElseThrow());
          }
          return taken;
        });
  }

  void enter(Person person, String line) {
    loop.run(() -> verbs.enter(person, line));
  }

  /** Each row of a command as {@code author outcome command}. */
  List<String> logged() {
    return rows.stream()
        .filter(row -> row.kind() == Row.Kind.COMMAND)
        .map(row -> row.author().word() + " " + row.outcome().word() + " " + row.command())
        .toList();
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(home.resolve(name).getParent());
      return Files.writeString(home.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean exists(String name) {
    return Files.exists(home.resolve(name));
  }

  static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(condition);
  }

  @Override
  public void close() {
    List<Pane> open = loop.get(() -> sessions.tiles().stream().map(Tile::pane).toList());
    loop.run(() -> sessions.all().forEach(Session::close));
    await(() -> loop.get(() -> open.stream().allMatch(pane -> pane.exitStatus().isPresent())));
    gate.close();
    loop.close();
  }

  private final class Log implements Recorder {
    @Override
    public long append(Row row, boolean durable) {
      rows.add(row);
      return rows.size() - 1L;
    }

    @Override
    public void appendExit(long row, Instant time, int code) {
      exits.add(code);
    }
  }
}
