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
import dev.gatemux.panes.hold.watched.WatchedHold;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.pty.Running;
import dev.gatemux.panes.vt.Terminal;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a pane's input and its pty.
 *
 * <p>Input goes into a backlog and is passed on up to each Enter. At a hooked prompt the Enter goes
 * too, and the {@link ExactHold} takes over; at any other prompt the {@link WatchedHold} keeps it;
 * elsewhere everything passes. Either way nothing behind a line moves until that line is decided,
 * because the line may start the very program that would read the rest.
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

  /** How long keys wait for a hook to speak after Enter. If it is later, they are taken back. */
  private static final long HOOK_PAUSE = Duration.ofMillis(60).toNanos();

  /** How long a sender waits for that, before its Enter counts as having entered no line. */
  private static final long HOOK_PATIENCE = Duration.ofSeconds(1).toNanos();

  /** A shell that is handling Ctrl-C loses keys, so they wait this long for its next prompt. */
  private static final long INTERRUPT_PAUSE = Duration.ofMillis(100).toNanos();

  private static final String DROPPED = "The input behind that line was dropped";
  private static final long SETTLE_INTERVAL = Duration.ofMillis(10).toNanos();
  private static final long MOST_UNREAD = 256L << 20;

  private final Pty pty;
  private final Terminal terminal;
  private final Listener listener;
  private final Checkpoint checkpoint;
  private final @Nullable ExactHold exact;
  private final WatchedHold watched;
  private final Situation situation;
  private final Backlog backlog = new Backlog();
  private final Pastes pastes;
  private final Alarm alarm;

  /** Whether an Enter has gone to the hooked prompt, and the hook has not spoken of it. */
  private boolean entered;

  private long enteredAt;
  private long interruptedUntil = System.nanoTime();
  private Author lastAuthor = Author.TYPED;

  private String running = "";
  private boolean pumping;
  private boolean closed;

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
    alarm = new Alarm(loop, this::pump);
    checkpoint = new Checkpoint(loop, gate, events);
    pastes = new Pastes(checkpoint, listener::notice, this::pump);
    exact = hook == null ? null : new ExactHold(loop, hook, pty.pid(), checkpoint, events);
    watched = new WatchedHold(loop, pty, terminal, hostNames, checkpoint, events);
    situation = new Situation(loop, gate, pty, terminal, exact, watched, listener::changed);
  }

  /** Sends an Enter whose line is settled together with those of other panes. */
  public CompletableFuture<Fate> enter(byte[] key, Author author, Round.Seat seat) {
    checkpoint.expect(seat);
    return add(new Batch(Form.KEYS, key, author));
  }

  public CompletableFuture<Fate> input(byte[] keys, Author author) {
    if (!lineOnItsWay() && backlog.first() == null) {
      checkpoint.expect(null);
    }
    if (keys.length == 1 && keys[0] == Keys.CTRL_C && !closed) {
      if (checkpoint.asking()) {
        checkpoint.cancel();
        return CompletableFuture.completedFuture(Fate.SENT);
      }
      if (checkpoint.interruptBackup()) {
        return CompletableFuture.completedFuture(Fate.SENT);
      }
      // An interrupt waits for no echo and no prompt, and what it overtakes goes with it.
      if (watched.abandon() || !lineOnItsWay()) {
        drop(Fate.DECLINED);
      }
    }
    return add(new Batch(Form.KEYS, keys, author));
  }

  public CompletableFuture<Fate> paste(byte[] text, Author author) {
    return add(new Batch(Form.PASTE, text, author));
  }

  public CompletableFuture<Fate> pasteBare(byte[] text, Author author) {
    return add(new Batch(Form.BARE_PASTE, text, author));
  }

  public void place(String text) {
    var _ = add(new Batch(Form.PLACED, OsText.encode(text), Author.TYPED));
  }

  /** Gives the program's output to the terminal, and acts on what it shows. */
  public void output(byte[] bytes, int length) {
    watched.output(bytes, length);
    situation.output();
    if (alarm.isSet()) {
      pump();
    }
  }

  /** The line that stands at a prompt and has not been entered; null if there is no prompt. */
  public @Nullable Request draft() {
    Request line = atPrompt();
    return line == null ? null : checkpoint.underFloor(line);
  }

  private @Nullable Request atPrompt() {
    if (closed || lineOnItsWay()) {
      return null;
    }
    if (exact == null || !situation.atHookedPrompt()) {
      return watched.draft();
    }
    String text = watched.hookedDraft();
    return text == null ? null : exact.draft(text);
  }

  /** The line that the hooked shell is running, or nothing. */
  public String running() {
    return running;
  }

  public Awaiting awaiting() {
    if (closed || lineOnItsWay()) {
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
    return checkpoint.lastDecision();
  }

  public @Nullable Decision keptBack() {
    return checkpoint.keptBack();
  }

  public void exited(int status) {
    if (exact != null) {
      exact.exited(status);
    }
    backlog.tellSent(checkpoint.asking() ? Fate.DECLINED : Fate.SENT);
    close();
  }

  /** Declines whatever waits. */
  public void close() {
    if (!closed) {
      closed = true;
      pastes.discard();
      checkpoint.withdraw();
      if (exact != null) {
        exact.close();
      }
      watched.close();
      situation.close();
      alarm.cancel();
      backlog.tellAll(Fate.DECLINED);
    }
  }

  private CompletableFuture<Fate> add(Batch batch) {
    if (closed) {
      return CompletableFuture.completedFuture(Fate.DECLINED);
    }
    if (backlog.size() + pty.unwritten() + batch.bytes.length > MOST_UNREAD) {
      listener.notice("Input dropped: the pane has " + (MOST_UNREAD >> 20) + " MB still to read");
      return CompletableFuture.completedFuture(Fate.DECLINED);
    }
    pastes.saw(batch);
    checkpoint.moveOn();
    batch.afterAnswer = checkpoint.answered();
    backlog.add(batch);
    if (checkpoint.asking()) {
      backlog.tellAll(Fate.WAITING);
    } else if (watched.busy() && backlog.startsWith('~', '.')) {
      watched.makeWayForEscape();
    }
    pump();
    return batch.fate;
  }

  private boolean lineOnItsWay() {
    return entered || pastes.busy() || watched.busy() || (exact != null && exact.deciding());
  }

  private void pump() {
    if (pumping || closed) {
      return;
    }
    pumping = true;
    alarm.cancel();
    try {
      Batch batch = backlog.first();
      while (batch != null && !paused() && pass(batch)) {
        batch = backlog.first();
      }
    } finally {
      pumping = false;
    }
    if (entered && System.nanoTime() - enteredAt >= HOOK_PATIENCE) {
      entered = false;
    }
    if (entered) {
      alarm.ringBy(enteredAt + HOOK_PATIENCE);
    } else if (!lineOnItsWay()) {
      backlog.tellSent(Fate.SENT);
    }
  }

  private boolean paused() {
    if (entered && System.nanoTime() - enteredAt < HOOK_PAUSE) {
      alarm.ringBy(enteredAt + HOOK_PAUSE);
      return true;
    }
    if (interruptedUntil - System.nanoTime() > 0) {
      alarm.ringBy(interruptedUntil);
      return true;
    }
    return closed || pastes.busy() || watched.busy() || (exact != null && exact.deciding());
  }

  /** Passes on a batch's keys up to an Enter, or that Enter. Returns false if it has to wait. */
  private boolean pass(Batch batch) {
    boolean bracketed = terminal.modes().bracketedPaste();
    int enter = Keys.nextEnter(batch.bytes, batch.at, bracketed);
    int interrupt = Keys.nextInterrupt(batch.bytes, batch.at, enter);
    // Ctrl-C would cut the hook short while it clears a refused line.
    boolean cutsHookShort =
        interrupt < enter && exact != null && exact.refusedWithin(HOOK_PATIENCE);
    boolean needsReader = enter < batch.bytes.length || batch.form != Form.KEYS;
    boolean needsBrackets = batch.form != Form.KEYS && !bracketed && Keys.hasControls(batch.bytes);
    if (cutsHookShort
        || (needsReader && situation.settling())
        || (needsBrackets && situation.promptIsNew())) {
      alarm.ringBy(System.nanoTime() + SETTLE_INTERVAL);
      return false;
    }
    bracketed &= batch.form != Form.BARE_PASTE;
    if (batch.form != Form.KEYS && batch.form != Form.PLACED && !batch.inspected) {
      inspect(batch, bracketed);
    } else if (batch.form != Form.KEYS) {
      asKeys(batch, bracketed);
    } else if (backlog.recalls(batch)) {
      return true;
    } else if (enter > batch.at) {
      int from = batch.at;
      batch.at = enter;
      if (interrupt < enter && situation.atHookedPrompt()) {
        batch.at = interrupt + 1;
        interruptedUntil = System.nanoTime() + INTERRUPT_PAUSE;
      }
      watched.type(batch.bytes, from, batch.at, batch.author);
    } else {
      enter(batch);
    }
    return true;
  }

  private void inspect(Batch paste, boolean bracketed) {
    paste.inspected = true;
    situation.lookBeforeEnter();
    boolean hooked = situation.atHookedPrompt();
    Request draft = watched.takesText() ? null : atPrompt();
    if (draft == null && hooked && exact != null) {
      draft = exact.draft("");
    }
    if (draft != null) {
      // A draft is read without the space at its end.
      int x = terminal.cursorX();
      boolean spaced =
          !draft.text().isEmpty() && x > 0 && terminal.row(terminal.cursorY()).isSpace(x - 1);
      var hosts = watched.hosts();
      pastes.inspect(
          paste,
          spaced ? draft.with(draft.text() + " ", paste.author) : draft,
          bracketed,
          () -> hooked == situation.atHookedPrompt() && hosts.equals(watched.hosts()));
    }
  }

  private void asKeys(Batch batch, boolean bracketed) {
    boolean placed = batch.form == Form.PLACED;
    batch.form = Form.KEYS;
    if (placed && !Keys.hasControls(batch.bytes)) {
      return;
    }
    if (bracketed) {
      batch.bytes = Keys.bracket(batch.bytes);
    } else if (placed) {
      batch.at = batch.bytes.length;
      listener.notice("This prompt cannot take several lines without running them");
    }
  }

  private void enter(Batch batch) {
    int from = batch.at;
    int length = Keys.enterAt(batch.bytes, from);
    lastAuthor = batch.author;
    if (situation.atHookedPrompt()) {
      backlog.typeAhead(batch, length);
      batch.at += length;
      entered = true;
      enteredAt = System.nanoTime();
      pty.write(batch.bytes, from, length);
      watched.passed();
      return;
    }
    situation.lookBeforeEnter();
    int streamed = watched.stream(batch.bytes, from);
    if (streamed > 0) {
      batch.at += streamed;
    } else if (watched.watching()) {
      batch.at += length;
      watched.hold(batch.bytes, from, length, batch.author);
    } else {
      backlog.typeAhead(batch, batch.bytes.length - from);
      batch.at = batch.bytes.length;
      pty.write(batch.bytes, from, batch.at - from);
      watched.passed();
    }
  }

  private void drop(Fate fate) {
    if (backlog.drop(fate)) {
      listener.notice(DROPPED);
    }
  }

  private final class Events
      implements Checkpoint.Listener, ExactHold.Listener, WatchedHold.Listener {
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
      backlog.tellAll(Fate.WAITING);
    }

    @Override
    public void refused(Fate fate) {
      pastes.discard();
      if (fate == Fate.DRY_RUN) {
        backlog.tellLines(fate);
        return;
      }
      if (exact != null && exact.deciding()) {
        pty.discardInput();
      }
      drop(fate);
    }

    @Override
    public Author claim() {

      entered = false;
      lastAuthor = backlog.takeBack(pty.takeBackInput(), lastAuthor);
      return lastAuthor;
    }

    @Override
    public void press(byte[] keys) {
      claim();
      entered = true;
      enteredAt = System.nanoTime();
      pty.write(keys);
    }

    @Override
    public void dropped() {
      listener.notice(DROPPED);
    }

    @Override
    public void lengthened() {
      entered = false;
      pump();
    }

    @Override
    public void prompted(Surroundings surroundings) {
      running = "";
      situation.hosts().setShell(surroundings);
      entered = false;
      interruptedUntil = System.nanoTime();
      situation.prompted();
      pump();
    }

    @Override
    public void released(Decision decision) {
      running = decision.command().strip();
      watched.expect(decision);
      situation.unsettle();
      backlog.moveOn();
      pump();
    }

    @Override
    public void refused(@Nullable String text) {
      backlog.keepRefused(text);
      situation.unsettle();
      pump();
    }

    @Override
    public void forwarded(@Nullable String text) {
      if (exact != null && text != null) {
        exact.alreadyReleased(text);
      }
      backlog.moveOn();
    }

    @Override
    public void free() {
      pump();
    }

    @Override
    public void giveBack(byte[] enter, Author author) {
      backlog.addFirst(Form.KEYS, enter, author);
    }
  }
}
