package dev.gatemux.panes.pane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.analysis.Destinations;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.PackRule;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.hold.steps.Job;
import dev.gatemux.panes.hold.steps.Result;
import dev.gatemux.panes.hold.steps.Step;
import dev.gatemux.panes.os.RunningLoop;
import dev.gatemux.panes.vt.Capture;
import dev.gatemux.panes.vt.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/**
 * A person at one real pane, with the real gate under Work and {@code prod-*} as Production. The
 * pane's home and working folder is a scratch folder, and its shell's prompt is {@code here$}.
 */
public final class Desk implements AutoCloseable {
  public static final String PROMPT = "here$";
  public static final String UP = "\u001b[A";
  public static final String CTRL_C = "\u0003";
  public static final String ESCAPE = "\u001b";

  public static final Standing UNASKED = Standing.of("tester", Mode.BYPASS_PERMISSIONS, null);

  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("gatemux.patience", 30));
  private static final Duration KEY_INTERVAL = Duration.ofMillis(35);
  private static final HostNames HOST_NAMES =
      new HostNames() {
        @Override
        public Optional<Destination> destination(List<String> argv, String folder) {
          return Destinations.of(argv).map(found -> Destination.named(found.host()));
        }
      };

  public final Path home;
  public final Path sockets;
  public final Gate gate;
  public final Map<String, String> environment = new HashMap<>();
  public final List<String> notices = new CopyOnWriteArrayList<>();

  /** Every question that was ever shown. */
  public final List<Question> questions = new CopyOnWriteArrayList<>();

  private final List<Row> rows = new CopyOnWriteArrayList<>();
  private final Map<Long, Integer> exits = new ConcurrentHashMap<>();
  private final Map<String, Runnable> cues = new ConcurrentHashMap<>();
  private final RunningLoop loop = new RunningLoop();
  private final Settings settings;
  private volatile boolean attended = true;
  private volatile List<String> failing = List.of();
  private Pane pane;
  private int marks;

  public Desk(Path scratch) throws IOException {
    home = Files.createDirectories(scratch.resolve("home"));
    sockets = scratch.resolve("sockets");
    Pack hosts = Pack.ofHosts("hosts", scratch, List.of(HostProfile.template()));
    settings = Settings.defaults().withProfile(Profile.WORK).withPolicy(Policy.of(hosts));
    gate = new Gate(settings, HOST_NAMES, new Log());
    environment.put("HOME", home.toString());
    environment.put("PATH", System.getenv("PATH"));
    environment.put("LANG", "C.UTF-8");
    environment.put("PS1", PROMPT + " ");
    environment.put("TMUX_TMPDIR", home.toString());
    write(".bashrc", "PS1='here$ '\n");
    write(".zshrc", "PS1='here$ '\nbindkey -e\n");
    write(
        ".config/fish/config.fish",
        "function fish_prompt; echo 'here$ '; end\nset fish_greeting\n");
    // Or fish sets about parsing every manual page in the background.
    Files.createDirectories(home.resolve(".local/share/fish/generated_completions"));
    Files.createDirectories(home.resolve(".cache/fish/generated_completions"));
  }

  /** Adds lines to the shell's rc file. */
  public Desk rc(String shell, String lines) {
    String file = shell.equals("fish") ? ".config/fish/config.fish" : "." + shell + "rc";
    write(file, read(file) + lines + "\n");
    return this;
  }

  public Desk guard(ContextFloor floor) {
    List<PackRule> none = List.of();
    Pack contexts =
        new Pack(
            "contexts",
            home,
            Profile.PERSONAL,
            false,
            none,
            none,
            List.of(),
            List.of(floor),
            List.of(),
            List.of(),
            List.of());
    gate.controls().reload(settings.withPolicy(settings.policy().and(Policy.of(contexts))));
    return this;
  }

  /** Opens the pane on a shell, and waits for its prompt. */
  public Desk shell(String name) {
    environment.put("SHELL", Programs.require(name).toString());
    open();
    return awaitPrompt();
  }

  public Desk open(String... command) {
    PaneSpec spec = new PaneSpec(0, 80, 24, 1000, home, environment, List.of(command));
    Panes panes = new Panes(loop.loop(), gate, HOST_NAMES, () -> Files.createDirectories(sockets));
    pane = loop.get(() -> panes.open(spec, new Watcher()));
    return this;
  }

  public <T> T get(Function<Pane, T> reading) {
    return loop.get(() -> reading.apply(pane));
  }

  public void act(Consumer<Pane> action) {
    loop.run(() -> action.accept(pane));
  }

  /** Acts at the very moment of a notice that starts so, on the event loop. */
  public void onNotice(String start, Runnable action) {
    cues.put(start, action);
  }

  /** Makes these methods of the pane's listener throw, until {@link #mend}. */
  public Desk failIn(String... calls) {
    failing = List.of(calls);
    return this;
  }

  /** Returns what the event loop has been told of meanwhile. */
  public List<Throwable> mend() {
    return loop.get(
        () -> {
          failing = List.of();
          return loop.takeFaults();
        });
  }

  public void detach() {
    attended = false;
  }

  /** Sends keys in one burst. */
  public Desk keys(String keys) {
    var _ = send(keys, Author.TYPED);
    return this;
  }

  /** Sends keys one at a time, at the pace of a fast typist. An arrow is one key. */
  public Desk type(String keys) {
    for (String key : keys.split("(?<!\u001b|\u001b\\[)(?<=[\\s\\S])")) {
      keys(key);
      LockSupport.parkNanos(KEY_INTERVAL.toNanos());
    }
    return this;
  }

  public Desk paste(String text) {
    var _ = get(pane -> pane.paste(text.getBytes(UTF_8), Author.TYPED));
    return this;
  }

  /** Sends keys as {@code send-keys} does, and waits to hear what became of them. */
  public Fate script(String keys) throws Exception {
    return send(keys, Author.SCRIPT).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  /** Enters a line that needs no confirmation, and waits until it has run. */
  public Desk run(String line) {
    int before = rows().size();
    keys(line + "\r");
    await("a row for " + line, () -> rows().size() > before);
    return awaitEndOf(line);
  }

  /** Hands the pane an agent's command, in a mode in which the classes ask nothing. */
  public Step<Result> agent(String command) {
    return start(Job.ofAgent(command, () -> UNASKED, PATIENCE, PATIENCE));
  }

  public Step<Result> start(Job job) {
    return get(pane -> pane.steps().run(job));
  }

  public <T> T end(Step<T> step) {
    return await("the step to end", step.ended()::isDone).get(_ -> step.ended().join());
  }

  /** Runs a harmless command, which proves that the shell has dealt with all before it. */
  public Desk settle() {
    String mark = "mark" + ++marks;
    keys("echo " + mark + "\r");
    return awaitScreen(screen -> screen.lines().anyMatch(row -> row.matches("(.*[│$] ?)?" + mark)))
        .awaitPrompt(promptNow());
  }

  public Desk awaitPrompt() {
    return awaitPrompt(PROMPT);
  }

  /** Waits until the cursor stands right after this text. */
  public Desk awaitPrompt(String prompt) {
    return await("the prompt " + prompt, () -> beforeCursor().strip().endsWith(prompt));
  }

  public Desk awaitText(String text) {
    return await("the text " + text, () -> screen().contains(text));
  }

  public Desk awaitScreen(Predicate<String> condition) {
    return await("the screen", () -> condition.test(screen()));
  }

  public Desk awaitState(HoldState state) {
    return await("the state " + state, () -> get(Pane::holdState) == state);
  }

  public Decision awaitQuestion() {
    await("a question", () -> get(Pane::question).isPresent());
    return get(Pane::question).orElseThrow().decision();
  }

  /** Answers the next question, and returns what it was about. */
  public Decision answer(Answer answer) {
    Decision decision = awaitQuestion();
    act(pane -> pane.question().orElseThrow().answer(answer));
    return decision;
  }

  public Desk awaitGone(String file) {
    return await(file + " to go", () -> !exists(file));
  }

  public Desk await(String what, Callable<Boolean> condition) {
    try {
      Awaitility.await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(10))
          .atMost(PATIENCE)
          .until(condition);
      return this;
    } catch (ConditionTimeoutException e) {
      throw new AssertionError("Waited in vain for " + what + "\n" + this, e);
    }
  }

  public String screen() {
    return get(pane -> Capture.screen(pane.terminal()));
  }

  public String beforeCursor() {
    return get(
        pane -> {
          Terminal terminal = pane.terminal();
          return terminal.row(terminal.cursorY()).text(0, terminal.cursorX());
        });
  }

  public List<Row> rows() {
    return rows.stream().filter(row -> row.kind() == Row.Kind.COMMAND).toList();
  }

  /** The rows whose command holds this text, as {@code outcome command}. */
  public List<String> logged(String text) {
    return rows().stream()
        .filter(row -> row.command().contains(text))
        .map(row -> row.outcome().word() + " " + row.command())
        .toList();
  }

  public Row awaitRow(String command) {
    Predicate<Row> wanted = row -> row.command().equals(command);
    await("a row for " + command, () -> rows.stream().anyMatch(wanted));
    return rows.stream().filter(wanted).toList().getLast();
  }

  public int awaitExit(String command) {
    long number = rows.indexOf(awaitRow(command));
    await("the exit code of " + command, () -> exits.containsKey(number));
    return exits.get(number);
  }

  public void assertNeverAsked() {
    assertThat(questions).as(toString()).isEmpty();
  }

  public boolean exists(String file) {
    return Files.exists(home.resolve(file));
  }

  public String read(String file) {
    try {
      return Files.readString(home.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path write(String file, String text) {
    try {
      Files.createDirectories(home.resolve(file).getParent());
      return Files.writeString(home.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    List<String> asked = questions.stream().map(q -> q.decision().command()).toList();
    return "%s\nstate %s, rows %s, asked %s, notices %s"
        .formatted(screen().stripTrailing(), get(Pane::holdState), logged(""), asked, notices);
  }

  /** Waits for the shell to end, which may write its history into the scratch folder. */
  @Override
  public void close() {
    if (pane != null) {
      act(Pane::close);
      await("the pane's program to end", () -> get(Pane::exitStatus).isPresent());
    }
    gate.close();
    loop.close();
  }

  private Desk awaitEndOf(String line) {
    if (get(Pane::holdState) != HoldState.WATCHED) {
      awaitExit(line);
    }
    return this;
  }

  private String promptNow() {
    await("a prompt", () -> beforeCursor().endsWith(" ") && !beforeCursor().isBlank());
    return beforeCursor().strip();
  }

  private CompletableFuture<Fate> send(String keys, Author author) {
    return get(pane -> pane.input(keys.getBytes(UTF_8), author));
  }

  private final class Watcher implements Pane.Listener {
    private void called(String call) {
      if (failing.contains(call)) {
        throw new IllegalStateException("a fault in " + call);
      }
    }

    @Override
    public void output(Pane pane) {
      called("output");
    }

    @Override
    public void bell(Pane pane) {
      called("bell");
    }

    @Override
    public Profile floor(Pane pane) {
      called("floor");
      return Profile.PERSONAL;
    }

    @Override
    public void changed(Pane pane) {
      called("changed");
      pane.question().filter(question -> !questions.contains(question)).ifPresent(questions::add);
    }

    @Override
    public void notice(Pane pane, String text) {
      called("notice");
      notices.add(text);
      cues.keySet().stream().filter(text::startsWith).forEach(start -> cues.get(start).run());
    }

    @Override
    public boolean attended(Pane pane) {
      called("attended");
      return attended;
    }
  }

  private final class Log implements Recorder {
    @Override
    public long append(Row row, boolean durable) {
      rows.add(row);
      return rows.size() - 1L;
    }

    @Override
    public void appendExit(long row, Instant time, int code) {
      exits.put(row, code);
    }
  }
}
