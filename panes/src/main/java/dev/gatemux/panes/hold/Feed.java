package dev.gatemux.panes.hold;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.hold.Backlog.Batch;
import dev.gatemux.panes.hold.Backlog.Form;
import dev.gatemux.panes.hold.exact.ExactHold;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.watched.WatchedHold;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.vt.Terminal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets a pane's input through to its pty, a line at a time.
 *
 * <p>Input goes into a backlog and is passed on up to each Enter. At a hooked prompt the Enter goes
 * too, and the {@link ExactHold} takes over; at any other prompt the {@link WatchedHold} keeps it;
 * elsewhere everything passes. Either way nothing behind a line moves until that line is decided,
 * because the line may start the very program that would read the rest.
 */
final class Feed {
  /** How long keys wait for a hook to speak after Enter. If it is later, they are taken back. */
  private static final long HOOK_PAUSE = Duration.ofMillis(60).toNanos();

  /** How long a sender waits for that, before its Enter counts as having entered no line. */
  private static final long HOOK_PATIENCE = Duration.ofSeconds(1).toNanos();

  /** A shell that is handling Ctrl-C loses keys, so they wait this long for its next prompt. */
  private static final long INTERRUPT_PAUSE = Duration.ofMillis(100).toNanos();

  /** The hook has nearly always had its answer by then. */
  private static final long USUAL_ENTER = Duration.ofMillis(10).toNanos();

  static final String DROPPED = "The input behind that line was dropped";
  private static final long SETTLE_INTERVAL = Duration.ofMillis(10).toNanos();
  private static final long MOST_UNREAD = 256L << 20;

  final Vacancy vacancy = new Vacancy();
  private final Pty pty;
  private final Terminal terminal;
  private final Checkpoint checkpoint;
  private final @Nullable ExactHold exact;
  private final WatchedHold watched;
  private final Situation situation;
  private final Consumer<String> notices;
  private final BooleanSupplier jobHoldsKeys;
  private final Backlog backlog = new Backlog();
  private final Pastes pastes;
  private final Alarm alarm;
  private final Runnable passAll = this::passAll;

  /** Whether an Enter has gone to the hooked prompt, and the hook has not spoken of it. */
  private boolean entered;

  private long enteredAt;
  private boolean resumed = true;
  private long interruptedUntil = System.nanoTime();
  private Author lastAuthor = Author.TYPED;
  private boolean pumping;
  private boolean closed;

  Feed(
      EventLoop loop,
      Pty pty,
      Terminal terminal,
      Checkpoint checkpoint,
      @Nullable ExactHold exact,
      WatchedHold watched,
      Situation situation,
      Consumer<String> notices,
      BooleanSupplier jobHoldsKeys) {
    this.pty = pty;
    this.terminal = terminal;
    this.checkpoint = checkpoint;
    this.exact = exact;
    this.watched = watched;
    this.situation = situation;
    this.notices = notices;
    this.jobHoldsKeys = jobHoldsKeys;
    alarm = new Alarm(loop, this::pump);
    pastes = new Pastes(checkpoint, notices, this::pump);
  }

  CompletableFuture<Fate> keys(byte[] keys, Author author) {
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

  /** The program has printed something, which may be what the input waits for. */
  void output() {
    resumed |= !entered && (exact == null || !exact.deciding());
    vacancy.output();
    if (alarm.isSet()) {
      pump();
    }
  }

  boolean midEnter() {
    return !resumed && System.nanoTime() - enteredAt < USUAL_ENTER && checkpoint.question() == null;
  }

  /** Whether it is open, with no line on its way. */
  boolean atRest() {
    return !closed && !lineOnItsWay();
  }

  /** Whether a job may have the prompt, as far as other input goes. */
  boolean makesWay() {
    return !closed
        && !entered
        && !deciding()
        && !checkpoint.backingUp()
        && (jobHoldsKeys.getAsBoolean() || backlog.first() == null);
  }

  void place(String text) {
    var _ = add(new Batch(Form.PLACED, OsText.encode(text), Author.TYPED));
  }

  @Nullable Request atPrompt() {
    if (!atRest()) {
      return null;
    }
    if (exact == null || !situation.atHookedPrompt()) {
      return watched.draft();
    }
    String text = watched.hookedDraft();
    return text == null ? null : exact.draft(text);
  }

  CompletableFuture<Fate> add(Batch batch) {
    if (closed) {
      return CompletableFuture.completedFuture(Fate.DECLINED);
    }
    if (backlog.size() + pty.unwritten() + batch.bytes.length > MOST_UNREAD) {
      notices.accept("Input dropped: the pane has " + (MOST_UNREAD >> 20) + " MB still to read");
      return CompletableFuture.completedFuture(Fate.DECLINED);
    }
    pastes.saw(batch);
    checkpoint.lastLine().moveOn();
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
    return entered || deciding() || jobHoldsKeys.getAsBoolean();
  }

  private boolean deciding() {
    return pastes.busy() || watched.busy() || (exact != null && exact.deciding());
  }

  void pump() {
    if (pumping || closed) {
      return;
    }
    pumping = true;
    alarm.cancel();
    try {
      checkpoint.guarded(passAll);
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

  private void passAll() {
    Batch batch = backlog.first();
    while (batch != null && !paused() && pass(batch)) {
      batch = backlog.first();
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
    return closed || deciding() || jobHoldsKeys.getAsBoolean();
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
    vacancy.keys();
    bracketed &= batch.form != Form.BARE_PASTE;
    if (batch.form != Form.KEYS && batch.form != Form.PLACED && !batch.inspected) {
      inspect(batch, bracketed);
    } else if (batch.form != Form.KEYS) {
      pastes.asKeys(batch, bracketed);
    } else if (backlog.recalls(batch)) {
      return true;
    } else if (enter > batch.at) {
      int from = batch.at;
      batch.at = enter;
      if (interrupt < enter && situation.atHookedPrompt()) {
        batch.at = interrupt + 1;
        vacancy.setContinued(false);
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

  private void enter(Batch batch) {
    int from = batch.at;
    int length = Keys.enterAt(batch.bytes, from);
    lastAuthor = batch.author;
    if (situation.atHookedPrompt()) {
      backlog.typeAhead(batch, length);
      batch.at += length;
      vacancy.setContinued(true);
      entered = true;
      resumed = false;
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
      notices.accept(DROPPED);
    }
  }

  void asking() {
    backlog.tellAll(Fate.WAITING);
  }

  void refused(Fate fate) {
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

  void keepRefused(@Nullable String line) {
    backlog.keepRefused(line);
  }

  /** A line has been let through. */
  void moveOn() {
    backlog.moveOn();
  }

  void giveBack(byte[] enter, Author author) {
    backlog.addFirst(Form.KEYS, enter, author);
  }

  /** Takes back what the shell has not read, and says whose Enter it stopped at. */
  Author claim() {
    vacancy.lineLeft();
    entered = false;
    lastAuthor = backlog.takeBack(pty.takeBackInput(), lastAuthor);
    return lastAuthor;
  }

  void press(byte[] keys) {
    claim();
    entered = true;
    enteredAt = System.nanoTime();
    pty.write(keys);
  }

  void lengthened() {
    vacancy.keys();
    vacancy.setContinued(true);
    entered = false;
    pump();
  }

  void prompted() {
    vacancy.setContinued(false);
    vacancy.output();
    entered = false;
    interruptedUntil = System.nanoTime();
    situation.prompted();
    pump();
  }

  /** The program has ended by itself. */
  void ended() {
    backlog.tellSent(checkpoint.asking() ? Fate.DECLINED : Fate.SENT);
  }

  /** Takes no more input, lets {@code endHolds} run, and declines what is left. */
  void close(Runnable endHolds) {
    if (!closed) {
      closed = true;
      pastes.discard();
      endHolds.run();
      alarm.cancel();
      backlog.tellAll(Fate.DECLINED);
    }
  }
}
