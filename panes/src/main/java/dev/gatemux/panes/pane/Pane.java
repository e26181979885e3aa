package dev.gatemux.panes.pane;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.hold.Awaiting;
import dev.gatemux.panes.hold.Hold;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.hold.exact.Hook;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.hold.line.Round;
import dev.gatemux.panes.hold.steps.Steps;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.pty.Program;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.pty.Running;
import dev.gatemux.panes.vt.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One program on a pty, the terminal that shows it, and the hold through which all input passes.
 * The event loop's thread owns it. It stays readable after its program has ended.
 */
public final class Pane {
  /** Hears of a pane, on the event loop. */
  public interface Listener {
    /** The terminal has taken more output. */
    default void output(Pane pane) {}

    /** The title, hold state, command, host, question or last decision is another now. */
    default void changed(Pane pane) {}

    /** A line for the person, with nothing in it that could steer a terminal. */
    default void notice(Pane pane, String text) {}

    default void bell(Pane pane) {}

    /** The program offers text for the clipboard. */
    default void clipboard(Pane pane, String text) {}

    /** The program has ended by itself; not called after {@link Pane#close}. */
    default void exited(Pane pane, int status) {}

    /** The least profile for the pane's lines. */
    default Profile floor(Pane pane) {
      return Profile.PERSONAL;
    }

    /** Whether a person is attached. If not, a script's line that needs one is declined. */
    default boolean attended(Pane pane) {
      return true;
    }
  }

  /** A program that asks the terminal questions and never reads gets no more answers past this. */
  private static final int MOST_UNREAD_REPLIES = 64 * 1024;

  private final Panes panes;
  private final PaneSpec spec;
  private final Listener listener;
  private final Program program;
  private final Terminal terminal;
  private final Pty pty;
  private final Hold hold;
  private @Nullable Consumer<byte[]> tap;
  private OptionalInt exitStatus = OptionalInt.empty();
  private boolean closed;

  Pane(Panes panes, PaneSpec spec, Listener listener) throws IOException {
    this.panes = panes;
    this.spec = spec;
    this.listener = listener;
    Events events = new Events();
    program = Shells.program(spec);
    terminal = new Terminal(spec.cols(), spec.rows(), spec.scrollback(), events);
    Hook hook = Hook.of(program, panes.hookFiles);
    try {
      Program started = hook == null ? program : hook.program();
      pty =
          new Pty(
              panes.loop,
              panes.way,
              started,
              spec.folder(),
              terminal.cols(),
              terminal.rows(),
              events);
    } catch (IOException e) {
      if (hook != null) {
        hook.close();
      }
      throw e;
    }
    hold = new Hold(panes.loop, panes.gate, panes.hostNames, pty, terminal, hook, events);
  }

  public int id() {
    return spec.id();
  }

  public PaneSpec spec() {
    return spec;
  }

  public Terminal terminal() {
    return terminal;
  }

  public int pid() {
    return pty.pid();
  }

  /** Such as {@code /dev/pts/3}. */
  public String ttyName() {
    return pty.name();
  }

  /**
   * Sends keys. The future completes on the event loop, once their lines are decided or a person is
   * being asked, and without waiting for a pane that is busy. The array is not copied.
   */
  public CompletableFuture<Fate> input(byte[] keys, Author author) {
    return hold.input(keys, author);
  }

  /** Sends an Enter of synchronized input. */
  public CompletableFuture<Fate> enter(byte[] key, Author author, Round.Seat seat) {
    return hold.enter(key, author, seat);
  }

  /** The last line, if Dry Run kept it back and nothing has been typed since. */
  public Optional<Decision> keptBack() {
    return Optional.ofNullable(hold.keptBack());
  }

  /** Whether a hooked shell has said that it is at its prompt. */
  public boolean prompting() {
    return hold.prompting();
  }

  /** Whether the shell has just taken its line off the screen to ask about it, and will be back. */
  public boolean midEnter() {
    return hold.midEnter();
  }

  public Awaiting awaiting() {
    return hold.awaiting();
  }

  /** Sends bare text as a paste, in brackets if the program has asked for them. */
  public CompletableFuture<Fate> paste(byte[] text, Author author) {
    return hold.paste(text, author);
  }

  /** Sends a paste that never gets brackets. */
  public CompletableFuture<Fate> pasteBare(byte[] text, Author author) {
    return hold.pasteBare(text, author);
  }

  /**
   * Puts text at the next prompt without running it. A refused line has left the prompt by then, so
   * cancel a question first and then place its replacement.
   */
  public void place(String text) {
    hold.place(text);
  }

  /**
   * The line being typed, as far as the screen shows it. Its text is empty at an empty prompt, and
   * there is none where no prompt is in sight.
   */
  public Optional<Request> draft() {
    return Optional.ofNullable(hold.draft());
  }

  /** Puts text in the place of the line being typed, without running it. */
  public void replaceDraft(String text) {
    if (draft().filter(line -> !line.text().isEmpty()).isPresent()) {
      var _ = hold.input(Keys.bytes(Keys.ERASE_LINE), Author.TYPED);
    }
    place(text);
  }

  /** Runs the steps of agents and runbooks, and knows whether one of those is in progress. */
  public Steps steps() {
    return hold.steps();
  }

  /** How many questions wait for a person, the one that is shown included. */
  public int unanswered() {
    return hold.unanswered();
  }

  public void resize(int cols, int rows) {
    if (cols != terminal.cols() || rows != terminal.rows()) {
      terminal.resize(cols, rows);
      pty.resize(terminal.cols(), terminal.rows());
    }
  }

  /** Gives a copy of all further output to {@code tap}; null stops that. */
  public void tap(@Nullable Consumer<byte[]> tap) {
    this.tap = tap;
  }

  /** Declines what waits, and hangs up on the program. */
  public void close() {
    closed = true;
    panes.loop.guarded(hold::close);
    pty.hangUp();
    panes.ended(this);
  }

  /** The program's exit code, or 128 plus its signal; empty while it runs. */
  public OptionalInt exitStatus() {
    return exitStatus;
  }

  public HoldState holdState() {
    return hold.state();
  }

  /** The name of the program in the foreground. */
  public String currentCommand() {
    return foreground().title();
  }

  /** The arguments of the program in the foreground. */
  public List<String> currentArgv() {
    Running running = foreground();
    return running.pid() == pid() && hold.runsHookedShell() ? program.argv() : running.argv();
  }

  /** A line that would start again what runs here now; empty at the pane's own shell. */
  public String runningLine() {
    if (exitStatus.isPresent()) {
      return "";
    }
    if (!hold.running().isEmpty() && !Keys.hasControls(OsText.encode(hold.running()))) {
      return hold.running();
    }
    if (foreground().pid() != pid()) {
      return PaneSpec.line(foreground().argv());
    }
    return hold.runsHookedShell() ? "" : PaneSpec.line(spec.command());
  }

  /** The working folder of the program in the foreground, or failing that the pane's first. */
  public Path folder() {
    String folder = exitStatus.isEmpty() ? foreground().folder() : null;
    return folder == null ? spec.folder() : Path.of(folder);
  }

  /** The remote host that keys go to; the last one, if there are several hops. */
  public Optional<String> host() {
    return hold.hosts().all().stream().map(Destination::name).reduce((_, later) -> later);
  }

  /** Every host that the pane is connected through, nearest first. */
  public List<Destination> destinations() {
    return hold.hosts().all();
  }

  /** The strictest floor among the local shell's contexts, as of its last prompt. */
  public Optional<ContextFloor.Match> contextFloor() {
    return hold.hosts().contextFloor();
  }

  /** The strictest profile among the hosts that the pane is connected through. */
  public Optional<HostProfile> hostProfile() {
    return hold.hosts().profile();
  }

  /** Whether the host is an onward hop that may have ended, so that its label needs a {@code ?}. */
  public boolean hostUnsure() {
    return hold.hosts().unsure();
  }

  /** Takes a person's word that such a hop has ended. Only ever call this for a key press. */
  public void clearUnsureHost() {
    hold.clearUnsureHost();
  }

  public Optional<Decision> lastDecision() {
    return Optional.ofNullable(hold.lastDecision());
  }

  /** The confirmation that waits for a person, or the notice of a block. */
  public Optional<Question> question() {
    return Optional.ofNullable(hold.question());
  }

  void rulesChanged() {
    hold.hosts().rulesChanged();
  }

  private Running foreground() {
    Running leader = hold.leader();
    return leader == null ? new Running(pid(), program.argv(), true) : leader;
  }

  private final class Events implements Terminal.Listener, Pty.Listener, Hold.Listener {
    private boolean failedBefore;

    @Override
    public void output(byte[] bytes, int length) {
      try {
        hold.output(bytes, length);
      } catch (RuntimeException | Error fault) {
        recover(fault);
      }
      if (tap != null) {
        tap.accept(Arrays.copyOf(bytes, length));
      }

      listener.output(Pane.this);
    }

    /** Left as it is, a damaged screen would fail on all further output. */
    private void recover(Throwable fault) {
      panes.loop.report(fault);
      if (failedBefore) {
        terminal.clearHistory();
      }
      failedBefore = true;
      terminal.reset();
      notice("This pane's screen failed and was reset: " + Visible.text(fault.toString()));
    }

    @Override
    public void exited(int status) {
      exitStatus = OptionalInt.of(status);
      if (!closed) {
        panes.loop.guarded(() -> hold.exited(status));
        panes.ended(Pane.this);
        listener.exited(Pane.this, status);
      }
      hold.closePipes();
    }

    @Override
    public void reply(byte[] bytes) {
      if (pty.unwritten() < MOST_UNREAD_REPLIES) {
        pty.write(bytes);
      }
    }

    @Override
    public void bell() {
      listener.bell(Pane.this);
    }

    @Override
    public void titleChanged(String title) {
      changed();
    }

    @Override
    public void clipboard(String text) {
      listener.clipboard(Pane.this, text);
    }

    @Override
    public Map<String, String> environment() {
      return spec.environment();
    }

    @Override
    public Profile floor() {
      return listener.floor(Pane.this);
    }

    @Override
    public boolean attended() {
      return listener.attended(Pane.this);
    }

    @Override
    public void changed() {
      if (!closed) {
        panes.loop.guarded(() -> listener.changed(Pane.this));
      }
    }

    @Override
    public void notice(String text) {
      if (!closed) {
        panes.loop.guarded(() -> listener.notice(Pane.this, text));
      }
    }
  }
}
