package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.pty.Running;
import dev.gatemux.panes.vt.Terminal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds Enter at prompts that have no hook, with nothing installed behind them.
 *
 * <p>It sees every key and follows which {@link Conversation} they belong to. Each Enter becomes a
 * {@link HeldEnter}, which is forwarded or refused before any later key moves.
 */
public final class WatchedHold {
  /** The pane around the hold. */
  public interface Listener {
    /** An Enter has gone on, with this line if the gate released one. */
    void forwarded(@Nullable String text);

    /** A line is about to be cleared from its prompt. */
    void refused(@Nullable String lost);

    void refused(Fate fate);

    /** Later keys may move again. */
    void free();

    /** The Enter belongs to another reader after all. */
    void giveBack(byte[] enter, Author author);

    void notice(String text);
  }

  private static final int ROWS_OF_FAREWELL = 2;
  private static final int MOST_GLIMPSES = 32;

  private final Terminal terminal;
  private final Pty pty;
  private final Checkpoint checkpoint;
  private final Listener listener;
  private final Conversations conversations;
  private final FarSide far;
  private final Draft draft;
  private final Alarm alarm;
  private @Nullable HeldEnter held;
  private String lastExact = "";
  private boolean clearing;
  private boolean clearedTwice;

  public WatchedHold(
      EventLoop loop,
      Pty pty,
      Terminal terminal,
      HostNames hostNames,
      Checkpoint checkpoint,
      Listener listener) {
    this.pty = pty;
    this.terminal = terminal;
    this.checkpoint = checkpoint;
    this.listener = listener;
    conversations = new Conversations(hostNames);
    far = new FarSide(pty, terminal, checkpoint);
    draft = new Draft(terminal, far.typed);
    alarm = new Alarm(loop, () -> checkpoint.guarded(this::look));
  }

  public boolean watching() {
    return conversations.current() != null;
  }

  /** Whether keys have to wait. */
  public boolean busy() {
    return held != null || clearing;
  }

  /** Whether the screen shows a program whose keys pass untouched. */
  public boolean standsAside() {
    Conversation talk = conversations.current();
    if (talk == null) {
      return true;
    }
    CursorArea area = new CursorArea(terminal);
    Prompt prompt = talk.prompts.leading(area.beforeCursor());
    if (area.showsEditor() || prompt != null) {
      return area.showsEditor() || (prompt != null && prompt.kind() == Kind.FOREIGN);
    }
    return area.alternate()
        && (talk.covered() || !(area.isTranscript(talk.prompts) || area.beforeCursor().isBlank()));
  }

  /** Whether the last command takes lines of text, and no prompt has come since. */
  public boolean takesText() {
    Conversation talk = conversations.current();
    return talk != null
        && talk.takesText()
        && far.promptShowing(new CursorArea(terminal), talk) == null;
  }

  /** The line that stands at the hooked shell's prompt, if it can be read. */
  public @Nullable String hookedDraft() {
    return draft.atHookedPrompt();
  }

  /** The line that stands at a watched prompt, if one is in sight. */
  public @Nullable Request draft() {
    Conversation talk = conversations.current();
    return talk == null || busy() || standsAside() ? null : draft.atPromptOf(talk);
  }

  /** The text left of the cursor, unless it is an editor's own. */
  public String question() {
    CursorArea area = new CursorArea(terminal);
    return area.inserting() ? "" : area.beforeCursor();
  }

  public List<Destination> hosts() {
    return conversations.hosts();
  }

  /** How many of the {@link #hosts}, from the first, are known to be connected. */
  public int certainHosts() {
    Conversation talk = conversations.current();
    return hosts().size() - (talk == null ? 0 : talk.hops.hosts().size() - talk.hops.certain());
  }

  public void clearUnsureHops() {
    Conversation talk = conversations.current();
    if (talk != null) {
      talk.hops.clearUnsure();
    }
  }

  /** The exact hold has released a line. */
  public void expect(Decision decision) {
    lastExact = decision.command();
    conversations.expect(decision);
  }

  /** The hooked shell is at its prompt. */
  public void leave() {
    Conversation before = conversations.current();
    conversations.leave();
    moved(before);
  }

  /**
   * Takes in the foreground processes that no hook covers.
   *
   * @param hooked the hooked shell, if it has the keys though its hook has announced no prompt
   */
  public void follow(List<Running> processes, @Nullable Running hooked) {
    Conversation before = conversations.current();
    conversations.follow(processes, hooked, this::editedPrompt, System.nanoTime());
    moved(before);
    Conversation talk = conversations.current();
    if (talk != null && !talk.hops.hosts().isEmpty() && !far.typed.begun()) {
      CursorArea area = new CursorArea(terminal);
      Prompt prompt = far.promptShowing(area, talk);
      if (prompt != null) {
        checkHops(area, talk, prompt);
      }
    }
  }

  /** Sends keys that hold no Enter. */
  public void type(byte[] keys, int from, int to, Author author) {
    Conversation talk = conversations.current();
    if (talk != null && far.mayRunAsItLands(keys, from, talk)) {
      held = new HeldEnter(Arrays.copyOfRange(keys, from, to), author, talk, far, new Ending());
      held.judgePaste();
    } else {
      far.type(keys, from, to, talk);
    }
  }

  /** Sends whole lines that need no holding, if there are any. Returns how many bytes went. */
  public int stream(byte[] keys, int from) {
    Conversation talk = conversations.current();
    return talk == null ? 0 : far.stream(keys, from, talk);
  }

  /** Enters a line of gatemux's own, which the gate has released, at an empty prompt. */
  public void sendReleased(byte[] line, @Nullable Decision command) {
    Conversation talk = conversations.current();
    if (talk != null) {
      far.sendReleased(line, command, talk);
      if (command != null && !talk.occupant().carrier()) {
        conversations.expect(command);
      }
    }
  }

  /** What jobs need to know of the prompt. */
  public ShellPrompt shellPrompt() {
    return new ShellPrompt(terminal, conversations, far, draft);
  }

  /** An Enter has gone by that is none of this hold's business. */
  public void passed() {
    far.newLine();
  }

  /** Keeps an Enter until it is known what it would enter, and that may run. */
  public void hold(byte[] keys, int from, int length, Author author) {
    Conversation talk = conversations.current();
    if (talk != null) {
      byte[] enter = Arrays.copyOfRange(keys, from, from + length);
      held = new HeldEnter(enter, author, talk, far, new Ending());
      held.begin();
    }
  }

  /**
   * Feeds output to the terminal. An echo that is awaited may be wiped by the same read, as when a
   * pager starts, so then the screen is looked at before each control sequence and new line.
   */
  public void output(byte[] bytes, int length) {
    Conversation talk = conversations.current();
    int fed = 0;
    int glimpses = 0;
    for (int at = 1; talk != null && far.awaitsEcho() && at < length; at++) {
      if ((bytes[at] == Keys.ESCAPE || bytes[at] == '\r') && glimpses++ < MOST_GLIMPSES) {
        terminal.feed(bytes, fed, at - fed);
        fed = at;
        far.glimpse(talk);
      }
    }
    terminal.feed(bytes, fed, length - fed);
    far.output(conversations.current());
    if (busy()) {
      checkpoint.guarded(this::look);
    }
  }

  /** Gives up waiting for the screen. Returns false if nothing is, or the gate has the line. */
  public boolean abandon() {
    if (!busy() || (held != null && held.atGate())) {
      return false;
    }
    stop();
    return true;
  }

  /** ssh's {@code ~.} is next. It needs its Enter, which must not run what is on the prompt. */
  public void makeWayForEscape() {
    Conversation talk = conversations.current();
    if (held != null && talk != null && abandon()) {
      pty.write(Keys.bytes(Keys.ERASE_LINE + "\u0003\r"));
      far.newLine();
    }
  }

  public void close() {
    stop();
  }

  static void checkHops(CursorArea area, Conversation talk, Prompt prompt) {
    if (prompt.kind().language == Kind.SHELL.language && !prompt.kind().continues()) {
      StringBuilder above = new StringBuilder();
      for (int at = Math.max(area.top, area.y - ROWS_OF_FAREWELL); at < area.y; at++) {
        above.append(area.row(at));
      }
      talk.hops.prompted(prompt.text(), above.toString(), area.alternate());
    }
  }

  private @Nullable Prompt editedPrompt() {
    if (pty.gathersLines() || terminal.alternateScreen()) {
      return null;
    }
    CursorArea area = new CursorArea(terminal);
    // A shell that is slow to start a line still shows it at its prompt.
    boolean stale = !lastExact.isBlank() && area.before(lastExact) != null;
    return stale ? null : new Prompts(null, false).leading(area.beforeCursor());
  }

  private void moved(@Nullable Conversation before) {
    Conversation talk = conversations.current();
    if (before == null ? talk == null : before.equals(talk)) {
      return;
    }
    far.changedHands();
    HeldEnter enter = held;
    if (!busy()) {
      return;
    }
    boolean cutOff =
        before != null
            && before.occupant().carrier()
            && !before.occupant().lives()
            && (talk == null || talk.occupant().isLocalShell());
    if (enter != null && enter.atGate() && !cutOff && talk != null) {
      return;
    }
    stop();
    if (enter != null && (cutOff || enter.atGate())) {
      // A line that was meant for another machine must not run on this one.
      checkpoint.withdraw();
      listener.refused(Fate.DECLINED);
      listener.notice("The session ended before that line was sent");
      pty.discardInput();
      far.clear(Keys.ERASE_TYPED);
    } else if (enter != null) {
      listener.giveBack(enter.keys(), enter.author());
    }
    alarm.ringBy(System.nanoTime());
  }

  private void stop() {
    if (held != null) {
      held.cancel();
    }
    held = null;
    clearing = false;
    alarm.cancel();
  }

  private void look() {
    if (held != null) {
      held.look();
      return;
    }
    Conversation talk = conversations.current();
    long due = far.link.currentAt();
    if (clearing && talk != null && !far.isClear(talk) && System.nanoTime() - due < 0) {
      alarm.ringBy(due);
      return;
    }
    if (clearing && talk != null && !clearedTwice && far.showsLine(talk)) {
      // A shell that was busy drawing its prompt can swallow the interrupt.
      clearedTwice = true;
      far.clear(Keys.ERASE_LINE);
      alarm.ringBy(far.link.currentAt());
      return;
    }
    clearing = false;
    listener.free();
  }

  private final class Ending implements HeldEnter.Listener {
    @Override
    public void lookAgainAt(long time) {
      alarm.ringBy(time);
    }

    @Override
    public void forwarded(@Nullable Decision decision) {
      Conversation talk = conversations.current();
      if (decision != null && talk != null && !talk.occupant().carrier()) {
        conversations.expect(decision);
      }
      stop();
      listener.forwarded(decision == null ? null : decision.command());
      listener.free();
    }

    @Override
    public void cleared(@Nullable String lost) {
      stop();
      clearing = true;
      clearedTwice = false;
      alarm.ringBy(far.link.currentAt());
      listener.refused(lost);
    }
  }
}
