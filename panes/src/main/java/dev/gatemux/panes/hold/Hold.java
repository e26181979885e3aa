package dev.gatemux.panes.hold;

import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.hold.Backlog.Batch;
import dev.gatemux.panes.hold.Backlog.Form;
import dev.gatemux.panes.hold.exact.ExactHold;
import dev.gatemux.panes.hold.exact.Hook;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Errand;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.hold.line.Round;
import dev.gatemux.panes.hold.steps.Steps;
import dev.gatemux.panes.hold.watched.WatchedHold;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.pty.Running;
import dev.gatemux.panes.vt.Terminal;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a pane's input and its pty.
 *
 * <p>It joins the parts: the {@link Feed} that lets input through, the {@link ExactHold} of a
 * hooked prompt, the {@link WatchedHold} of any other, and their {@link Checkpoint}, the door to
 * the gate.
 */
public final class Hold {
  /** The pane around the hold. */
  public interface Listener {
    boolean attended();

    Profile floor();

    Map<String, String> environment();

    void changed();

    void notice(String text);
  }

  private final Pty pty;
  private final Terminal terminal;
  private final Listener listener;
  private final Checkpoint checkpoint;
  private final @Nullable ExactHold exact;
  private final WatchedHold watched;
  private final Situation situation;
  private final Feed feed;
  private final Steps steps;
  private String running = "";

  public Hold(
      EventLoop loop,
      Gate gate,
      HostNames hostNames,
      Pty pty,
      Terminal terminal,
      @Nullable Hook hook,
      Listener listener) {
    this.pty = pty;
    this.terminal = terminal;
    this.listener = listener;
    Events events = new Events();
    checkpoint = new Checkpoint(loop, gate, events);
    exact = hook == null ? null : new ExactHold(loop, hook, pty.pid(), checkpoint, events);
    watched = new WatchedHold(loop, pty, terminal, hostNames, checkpoint, events);
    situation = new Situation(loop, gate, pty, terminal, exact, watched, events::moved);
    feed =
        new Feed(
            loop,
            pty,
            terminal,
            checkpoint,
            exact,
            watched,
            situation,
            listener::notice,
            events::jobHoldsKeys);
    var shell = new JobShell(pty, terminal, exact, watched, situation, feed, listener::notice);
    steps = new Steps(loop, checkpoint, shell);
  }

  public Steps steps() {
    return steps;
  }

  /** How many questions wait for a person. */
  public int unanswered() {
    return checkpoint.unanswered();
  }

  /** Sends an Enter whose line is settled together with those of other panes. */
  public CompletableFuture<Fate> enter(byte[] key, Author author, Round.Seat seat) {
    checkpoint.expect(seat);
    return feed.add(new Batch(Form.KEYS, key, author));
  }

  public CompletableFuture<Fate> input(byte[] keys, Author author) {
    if (keys.length == 1 && keys[0] == Keys.CTRL_C && steps.holdsKeys()) {
      steps.makeWay();
      return CompletableFuture.completedFuture(Fate.SENT);
    }
    return feed.keys(keys, author);
  }

  public CompletableFuture<Fate> paste(byte[] text, Author author) {
    return feed.add(new Batch(Form.PASTE, text, author));
  }

  public CompletableFuture<Fate> pasteBare(byte[] text, Author author) {
    return feed.add(new Batch(Form.BARE_PASTE, text, author));
  }

  public void place(String text) {
    feed.place(text);
  }

  /** Gives the program's output to the terminal, and acts on what it shows. */
  public void output(byte[] bytes, int length) {
    watched.output(bytes, length);
    situation.output();
    feed.output();
    checkpoint.output();
    steps.output(bytes, length);
  }

  /** The line that stands at a prompt and has not been entered; null if there is no prompt. */
  public @Nullable Request draft() {
    Request line = feed.atPrompt();
    return line == null ? null : checkpoint.underFloor(line);
  }

  /** The line that the hooked shell is running, or nothing. */
  public String running() {
    return running;
  }

  public boolean prompting() {
    return exact != null && exact.atPrompt();
  }

  public boolean midEnter() {
    return feed.midEnter();
  }

  public Awaiting awaiting() {
    if (!feed.atRest()) {
      return Awaiting.UNKNOWN;
    }
    if (situation.atHookedPrompt()) {
      return Awaiting.COMMAND;
    }
    if (pty.hidesLines()) {
      return Awaiting.PASSWORD;
    }
    Request line = watched.draft();
    boolean silent =
        terminal.cursorX() == 0 && terminal.cursorY() == 0 && !terminal.alternateScreen();
    if (line == null && (exact == null ? silent : exact.starting() && runsHookedShell())) {
      return Awaiting.START;
    }
    return line != null && !line.text().isEmpty()
        ? Awaiting.COMMAND
        : Awaiting.of(watched.question(), line != null, terminal.alternateScreen());
  }

  public HoldState state() {
    return situation.state();
  }

  public Hosts hosts() {
    return situation.hosts();
  }

  public void clearUnsureHost() {
    watched.clearUnsureHops();
    situation.refresh();
  }

  /** The process that leads the foreground, once there is one. */
  public @Nullable Running leader() {
    return situation.leader();
  }

  public boolean runsHookedShell() {
    return situation.runsHookedShell();
  }

  public @Nullable Question question() {
    return checkpoint.question();
  }

  public @Nullable Decision lastDecision() {
    return checkpoint.lastLine().decision();
  }

  public @Nullable Decision keptBack() {
    return checkpoint.lastLine().keptBack();
  }

  public void exited(int status) {
    if (exact != null) {
      exact.exited(status);
    }
    feed.ended();
    feed.close(() -> endHolds(OptionalInt.of(status)));
  }

  /** The program is gone, whether it ended by itself or after {@link #close}. */
  public void closePipes() {
    if (exact != null) {
      exact.closePipes();
    }
  }

  /** Declines whatever waits. */
  public void close() {
    feed.close(() -> endHolds(OptionalInt.empty()));
  }

  private void endHolds(OptionalInt status) {
    steps.close(status);
    checkpoint.withdraw();
    if (exact != null) {
      exact.close();
    }
    watched.close();
    situation.close();
  }

  private final class Events
      implements Checkpoint.Listener, ExactHold.Listener, WatchedHold.Listener {
    void moved() {
      steps.stir();
      listener.changed();
    }

    boolean jobHoldsKeys() {
      return steps.holdsKeys();
    }

    @Override
    public boolean runsSteps() {
      return steps.inProgress();
    }

    @Override
    public boolean jobTakes(Request line, Checkpoint.Outcomes hook) {
      return steps.takes(line, hook);
    }

    @Override
    public String asGiven(String line) {
      return steps.asGiven(line);
    }

    @Override
    public Profile floor() {
      return listener.floor();
    }

    @Override
    public boolean attended() {
      return listener.attended();
    }

    @Override
    public void changed() {
      listener.changed();
    }

    @Override
    public void notice(String text) {
      listener.notice(text);
    }

    @Override
    public Map<String, String> environment() {
      return listener.environment();
    }

    @Override
    public Errand.Prompt prompt() {
      return new HeldPrompt(Hold.this, terminal, watched);
    }

    @Override
    public void asking() {
      feed.asking();
    }

    @Override
    public void refused(Fate fate) {
      feed.refused(fate);
    }

    @Override
    public void gaveUp() {
      watched.close();
      if (exact != null) {
        exact.giveUp();
      }
    }

    @Override
    public Author claim() {
      return feed.claim();
    }

    @Override
    public void press(byte[] keys) {
      feed.press(keys);
    }

    @Override
    public void dropped() {
      listener.notice(Feed.DROPPED);
    }

    @Override
    public void lengthened() {
      feed.lengthened();
      steps.lengthened();
    }

    @Override
    public void prompted(Surroundings surroundings) {
      running = "";
      situation.hosts().setShell(surroundings);
      steps.prompted();
      feed.prompted();
    }

    @Override
    public void released(Decision decision) {
      running = decision.command().strip();
      watched.expect(decision);
      situation.unsettle();
      feed.moveOn();
      feed.pump();
    }

    @Override
    public void refused(@Nullable String text) {
      feed.keepRefused(text);
      situation.unsettle();
      feed.pump();
    }

    @Override
    public void forwarded(@Nullable String text) {
      if (exact != null && text != null) {
        exact.alreadyReleased(text);
      }
      feed.moveOn();
    }

    @Override
    public void free() {
      feed.pump();
    }

    @Override
    public void giveBack(byte[] enter, Author author) {
      feed.giveBack(enter, author);
    }
  }
}
