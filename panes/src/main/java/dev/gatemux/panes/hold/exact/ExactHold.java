package dev.gatemux.panes.hold.exact;

import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pty.Running;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of a hook. The shell sends a line and blocks; it is asked what the line's words
 * stand for, and then told yes or no. Each reply names its request, so a reply that comes after the
 * shell has given up is passed over.
 */
public final class ExactHold {
  /** The pane around the hold. */
  public interface Listener {
    /** The shell has stopped to wait for a reply. Says whose Enter brought it there. */
    Author claim();

    /** The command for which a job has typed this line, or else the line itself. */
    String asGiven(String line);

    /** The shell wants these keys before any others. */
    void press(byte[] keys);

    /** The last Enter has only lengthened the line. */
    void lengthened();

    /** The shell had read past a refused line, and has thrown that input away. */
    void dropped();

    /** The variables in {@code surroundings} are those that choose a context. */
    void prompted(Surroundings surroundings);

    void released(Decision decision);

    /** {@code lost} is the line, unless the shell keeps it in its own history. */
    void refused(@Nullable String lost);
  }

  private enum Stage {
    STARTING,
    PROMPT,
    DECIDING,
    BUSY,
    REFUSED,
    /** The hook has said that it cannot hold every line. */
    UNABLE
  }

  /** Ctrl-Alt-Shift-F12: fish only passes on keys that it knows. */
  private static final byte[] AGAIN = Keys.bytes("\u001b[24;8~");

  /**
   * After a refusal the hook reports the prompt from inside a key binding, which has yet to end.
   */
  private static final long REDRAW = Duration.ofMillis(80).toNanos();

  private static final Set<String> ENDING = Set.of("exit", "logout", "exec");

  private final Hook hook;
  private final String pid;
  private final Checkpoint checkpoint;
  private final Listener listener;
  private Stage stage = Stage.STARTING;
  private boolean closed;
  private long refusedAt;
  private long redrawnBy = System.nanoTime();
  private Message lastPrompt = new Message("prompt", List.of());
  private String historyNumber = "";
  private String lastAsked = "";
  private @Nullable Line line;
  private @Nullable Passage running;
  private @Nullable String approved;

  public ExactHold(EventLoop loop, Hook hook, int pid, Checkpoint checkpoint, Listener listener) {
    this.hook = hook;
    this.pid = Integer.toString(pid);
    this.checkpoint = checkpoint;
    this.listener = listener;
    hook.listen(loop, message -> checkpoint.guarded(() -> receive(message)));
  }

  public boolean starting() {
    return stage == Stage.STARTING;
  }

  /** Whether the hook has vouched for the prompt, and no line has left it since. */
  public boolean atPrompt() {
    return stage == Stage.PROMPT || stage == Stage.DECIDING;
  }

  /** A line at the prompt, with only what the prompt has told: the shell is asked nothing. */
  public Request draft(String text) {
    Surroundings surroundings =
        new Inquiry("", lastPrompt).surroundings(lastPrompt.text(Message.FOLDER));
    return Request.of(text, hook.language(), Author.TYPED, surroundings);
  }

  /** Whether the shell is on its way from a refusal back to its prompt, and not overdue. */
  public boolean refusedWithin(long nanos) {
    long now = System.nanoTime();
    return stage == Stage.REFUSED ? now - refusedAt < nanos : redrawnBy - now > 0;
  }

  public boolean deciding() {
    return stage == Stage.DECIDING;
  }

  /** Whether a process is the hooked shell or a fork of it, and its hook will ask about lines. */
  public boolean holds(Running process) {
    return stage != Stage.UNABLE && hook.loadedIn(process);
  }

  /** Says that the watched hold has released this line, in case a hook still asks about it. */
  public void alreadyReleased(String text) {
    approved = text;
  }

  /** The shell itself has ended, which also ends a line such as {@code exit 3}. */
  public void exited(int status) {
    if (running != null
        && running.decision().assessment().invocations().stream()
            .anyMatch(invocation -> ENDING.contains(invocation.program()))) {
      running.exited(status);
    }
  }

  /** The shell is gone, so nothing will open its pipes again. */
  public void closePipes() {
    hook.close();
  }

  /**
   * Says no to all that follows. The pipes stay until the shell has ended: it opens them by number,
   * and would otherwise meet those of a newer pane, and take its replies.
   */
  public void close() {
    closed = true;
    hook.reply(lastAsked, "no");
  }

  private void receive(Message message) {
    if (!pid.equals(message.get(Message.SHELL_PID))) {
      return;
    }
    if (closed) {
      hook.reply(message.text(Message.ID), "no");
      return;
    }
    switch (message.kind()) {
      case "prompt" -> prompt(message);
      case "line" -> line(message);
      case "told" -> {
        if (line != null) {
          line.told(message);
        }
      }
      case "again" -> {
        listener.press(AGAIN);
        hook.reply(message.text(Message.ID), "yes");
      }
      case "dropped" -> listener.dropped();
      default -> listener.lengthened();
    }
  }

  /** Tells a shell that waits for a reply no. */
  public void giveUp() {
    line = null;
    if (stage == Stage.DECIDING) {
      refuse(lastAsked, null);
    }
  }

  private void refuse(String id, @Nullable String lost) {
    running = null;
    stage = Stage.REFUSED;
    refusedAt = System.nanoTime();
    hook.reply(id, "no");
    listener.refused(lost);
  }

  private void prompt(Message message) {
    if (stage == Stage.DECIDING) {
      checkpoint.withdraw();
    } else if (stage == Stage.REFUSED) {
      redrawnBy = System.nanoTime() + REDRAW;
    }
    String status = message.get(Message.STATUS);
    if (running != null && status != null) {
      running.exited(Integer.parseInt(status));
    }
    running = null;
    line = null;
    approved = null;
    lastPrompt = message;
    historyNumber = message.text(Message.HISTORY_NUMBER);
    stage = message.has(Message.CANNOT_HOLD) ? Stage.UNABLE : Stage.PROMPT;
    Variables variables = Variables.atLeast(message.named(Message.VARIABLE));
    listener.prompted(Surroundings.local(message.text(Message.FOLDER), variables));
  }

  private void line(Message message) {
    String id = message.text(Message.ID);
    // Should reading the line fail, the shell is still owed its answer.
    Stage before = stage;
    stage = Stage.DECIDING;
    lastAsked = id;
    String text = textOf(message);
    boolean unfinished =
        message.has(Message.MAY_BE_UNFINISHED)
            && ShellParser.parse(text, Dialect.BASH) instanceof ParseResult.Incomplete;
    stage = before;
    if (unfinished) {
      // Should bash think otherwise, its backstop asks.
      hook.reply(id, "more");
      listener.lengthened();
    } else if (stage == Stage.REFUSED && message.has(Message.HISTORY_NUMBER)) {
      // bash goes on to the next command of a pasted text.
      hook.reply(id, "no");
    } else if (approved != null && text.strip().equals(approved.strip())) {
      hook.reply(id, "yes");
    } else {
      stage = Stage.DECIDING;
      line = new Line(message, text, listener.claim());
      line.inquire();
    }
  }

  /** bash's backstop sends both what was typed and its history, which is exact if it has moved. */
  private String textOf(Message message) {
    String entry = message.text(Message.HISTORY_ENTRY).stripLeading();
    String number = message.get(Message.HISTORY_NUMBER);
    String typed = message.text(Message.LINE);
    if (number == null || number.equals(historyNumber) || entry.isEmpty()) {
      return typed;
    }
    historyNumber = number;
    return entry.substring(entry.indexOf(' ') + 1).stripLeading();
  }

  private final class Line implements Checkpoint.Outcomes {
    private final Message message;
    private final String typed;
    private final String text;
    private final Author author;
    private final Inquiry inquiry;

    Line(Message message, String typed, Author author) {
      this.message = message;
      this.typed = typed;
      text = listener.asGiven(typed);
      this.author = author;
      inquiry = new Inquiry(text, lastPrompt);
    }

    void told(Message told) {
      inquiry.told(told);
      inquire();
    }

    void inquire() {
      String names = inquiry.next();
      if (names.isEmpty()) {
        line = null;
        String folder = message.text(Message.FOLDER);
        Request request = Request.of(text, hook.language(), author, inquiry.surroundings(folder));
        checkpoint.submit(request.withDoubt(doubt()), this);
      } else {
        reply("describe " + names);
      }
    }

    @Override
    public void asking() {
      reply("wait");
    }

    @Override
    public void released(Passage passage) {
      running = passage;
      // The backstop asks again for each command of a pasted text, and after a quoted newline.
      approved = message.has(Message.HISTORY_NUMBER) || typed.contains("\n") ? typed : null;
      stage = Stage.BUSY;
      reply("yes");
      listener.released(passage.decision());
    }

    @Override
    public void refused() {
      boolean inHistory = hook.language() == Language.ZSH || message.has(Message.HISTORY_NUMBER);
      refuse(message.text(Message.ID), inHistory ? null : text);
    }

    private @Nullable String doubt() {
      if (message.has(Message.REPEATS_HISTORY)) {
        return "it repeats a command from the history, and the shell does not say which";
      }
      return text.isBlank() && message.has(Message.HISTORY_NUMBER)
          ? "the line was entered with a key of your own and kept out of the history"
          : inquiry.doubt();
    }

    private void reply(String words) {
      hook.reply(message.text(Message.ID), words);
    }
  }
}
