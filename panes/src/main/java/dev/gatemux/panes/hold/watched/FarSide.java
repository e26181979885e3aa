package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.pty.Pty;
import dev.gatemux.panes.vt.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What has been sent to the program behind a pane, and how much of that the screen has shown. */
final class FarSide {
  /** How long the echo of a line that went ahead of it is looked for. */
  private static final Duration ECHO_TIME = Duration.ofSeconds(3);

  private static final int MOST_AHEAD = 32;

  /** Ctrl-C, D, Z and backslash. */
  private static final String ENDING_KEYS = "\u0003\u0004\u001a\u001c";

  /** A Safe line that has gone. It may have been a password, so its row waits for its echo. */
  private record Ahead(Request request, Decision decision, long until) {}

  final Checkpoint checkpoint;
  final TypedLine typed = new TypedLine();
  final Link link = new Link(System.nanoTime());
  private final Pty pty;
  private final Terminal terminal;
  private final List<Ahead> ahead = new ArrayList<>();
  private boolean streaming;
  private @Nullable Prompt noted;
  private @Nullable String approved;

  FarSide(Pty pty, Terminal terminal, Checkpoint checkpoint) {
    this.pty = pty;
    this.terminal = terminal;
    this.checkpoint = checkpoint;
  }

  private CursorArea area() {
    return new CursorArea(terminal);
  }

  boolean hidesLines() {
    return pty.hidesLines();
  }

  Look look(Conversation talk) {
    return new Look(area(), talk, typed, link, noted, System.nanoTime());
  }

  void type(byte[] keys, int from, int to, @Nullable Conversation talk) {
    long now = System.nanoTime();
    pty.write(keys, from, to - from);
    if (talk != null && !typed.begun()) {
      note(talk, now);
    }

    boolean wasPlain = typed.plain();
    typed.add(keys, from, to, terminal.modes().bracketedPaste(), link.hurried(now));
    boolean interrupt = typed.takeInterrupt();
    link.key(now, interrupt || (wasPlain ? !typed.plain() : Keys.hasControls(keys)));
    if (talk != null && interrupt) {
      talk.interrupted();
      noted = null;
      // sqlite3 keeps its line after Ctrl-C.
      if (talk.prompts.last().language == Language.SQL) {
        typed.distrust();
      }
    }
    if (typed.takeEndOfInput() && talk != null) {
      if (!talk.takesText()) {
        talk.hops.endOfInput();
      }
      talk.textEnded();
    }
  }

  /** Sends keys of the hold's own, which are no part of the line. */
  void send(String keys) {
    pty.write(Keys.bytes(keys));
    link.key(System.nanoTime(), true);
  }

  void enter(byte[] key) {
    pty.write(key);
    newLine();
    // Ctrl-O also fetches the next line of the history.
    if (key[0] == Keys.CTRL_O) {
      typed.distrust();
    }
  }

  void sendReleased(byte[] line, @Nullable Decision command, Conversation talk) {
    long now = System.nanoTime();
    note(talk, now);
    talk.sent(now);
    if (command != null) {
      talk.ran(command, talk.lastPrompt(), now);
    }
    pty.write(line);
    enter(Keys.bytes("\r"));
  }

  /** The line that has just gone was taken by a command, with no prompt in sight. */
  void wentToCommand() {
    streaming = true;
  }

  /**
   * Sends lines in bulk while a command such as {@code cat > notes} is seen to take them, up to any
   * key that could end it. Returns how many bytes went.
   */
  int stream(byte[] keys, int from, Conversation talk) {
    if (!streaming || !talk.takesText() || talk.prompts.leading(area().beforeCursor()) != null) {
      return 0;
    }
    int end = from;
    for (int at = from; at < keys.length && ENDING_KEYS.indexOf(keys[at]) < 0; at++) {
      end = Keys.enterAt(keys, at) == 1 ? at + 1 : end;
    }
    if (end > from) {
      pty.write(keys, from, end - from);
      newLine();
      streaming = true;
    }
    return end - from;
  }

  void newLine() {
    streaming = false;
    link.enter(System.nanoTime());
    typed.clear();
    noted = null;
    approved = null;
  }

  /** Sends an Enter that entered no line. At a prompt it may end a search, and leave its match. */
  void pass(byte[] key) {
    boolean searched = noted != null && !typed.plain();
    enter(key);
    if (searched) {
      typed.distrust();
    }
  }

  /** Sends keys that should empty the prompt. Until the screen shows that, no line is trusted. */
  void clear(String keys) {
    send(keys);
    newLine();
    typed.distrust();
  }

  /** Whether a cleared line is seen to be gone. */
  boolean isClear(Conversation talk) {
    boolean clear = link.answeredLastKey() && promptShowing(area(), talk) != null;
    if (clear && !typed.begun()) {
      typed.clear();
    }
    return clear;
  }

  boolean showsLine(Conversation talk) {
    ScreenLine line = ScreenLine.read(area(), talk.prompts, null);
    return line != null && !line.text().isEmpty();
  }

  /** The prompt, if the cursor stands right after one. */
  @Nullable Prompt promptShowing(CursorArea area, Conversation talk) {
    boolean settled = link.answeredLastEnter(System.nanoTime()) && !area.showsEditor();
    Prompt prompt = settled ? talk.prompts.whole(area.beforeCursor()) : null;
    return prompt == null || area.takesForText(prompt) ? null : prompt;
  }

  /**
   * Whether these keys are a paste of several lines whose brackets may not arrive: a far tmux asks
   * for them, and strips them for a shell that has not.
   */
  boolean mayRunAsItLands(byte[] keys, int from, Conversation talk) {
    int paste = terminal.alternateScreen() ? Keys.pasteAt(keys, from) : 0;
    if (paste == 0) {
      return false;
    }
    byte[] text = Keys.pasted(keys, from, paste);
    CursorArea area = area();
    Prompt prompt = talk.prompts.leading(area.beforeCursor());
    return Keys.nextEnter(text, 0, false) < text.length
        && prompt != null
        && prompt.kind() != Kind.FOREIGN
        && !area.showsEditor();
  }

  /** The gate has released this text before it was pasted. */
  void approve(String text) {
    approved = text.strip();
  }

  boolean isApproved(String text) {
    return text.strip().equals(approved);
  }

  void wentAhead(Request request, Decision decision) {
    if (ahead.size() == MOST_AHEAD) {
      ahead.removeFirst();
    }
    ahead.add(new Ahead(request, decision, link.overdueBy(ECHO_TIME)));
  }

  void output(@Nullable Conversation talk) {
    long now = System.nanoTime();
    link.output(now);
    if (talk != null && !ahead.isEmpty()) {
      CursorArea area = area();
      ahead.removeIf(line -> now - line.until() > 0);
      recordEchoed(area, talk, text -> ScreenLine.find(area, talk.prompts, text));
    }
  }

  boolean awaitsEcho() {
    return !ahead.isEmpty();
  }

  /** Looks for an echo at the cursor alone, halfway through some output. */
  void glimpse(Conversation talk) {
    CursorArea area = area();
    recordEchoed(
        area,
        talk,
        text -> {
          String left = area.before(text);
          return left == null ? null : talk.prompts.whole(left);
        });
  }

  /** Another program has the keys. */
  void changedHands() {
    link.forget();
    ahead.clear();
    noted = null;
  }

  private void recordEchoed(
      CursorArea area, Conversation talk, Function<String, @Nullable Prompt> promptOf) {
    for (Ahead line : List.copyOf(ahead)) {
      Prompt prompt = promptOf.apply(line.request().text());
      if (prompt != null && !area.showsEditor()) {
        ahead.remove(line);
        record(line, prompt, talk);
      }
    }
  }

  private void record(Ahead line, Prompt prompt, Conversation talk) {
    if (prompt.kind().language == line.request().language() && prompt.kind() != Kind.FOREIGN) {
      talk.prompts.learn(prompt);
      if (!typed.begun()) {
        talk.remember(line.request().text());
      }
      talk.ran(line.decision(), prompt, System.nanoTime());
      checkpoint.record(line.request());
    }
  }

  private void note(Conversation talk, long now) {
    CursorArea area = area();
    noted = promptShowing(area, talk);
    if (noted != null) {
      link.probe(now);
      talk.prompts.learnRight(area.afterCursor());
      WatchedHold.checkHops(area, talk, noted);
      talk.at(noted);
    } else if (now - link.currentAt() > 0) {
      String row = area.beforeCursor();
      if (talk.prompts.leading(row) != null && !PromptShapes.asks(row)) {
        typed.distrust();
      }
    }
  }
}
