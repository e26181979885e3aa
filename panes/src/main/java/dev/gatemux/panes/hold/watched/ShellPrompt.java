package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.vt.Terminal;
import org.jspecify.annotations.Nullable;

/** What the screen says about a shell that has no hook, for the jobs that want to run there. */
public final class ShellPrompt {
  private final Terminal terminal;
  private final Conversations conversations;
  private final FarSide far;
  private final Draft draft;

  ShellPrompt(Terminal terminal, Conversations conversations, FarSide far, Draft draft) {
    this.terminal = terminal;
    this.conversations = conversations;
    this.far = far;
    this.draft = draft;
  }

  /** Whether a command logs in, or starts a program that has a prompt. */
  public static boolean follows(Decision command) {
    return !command.assessment().logins().isEmpty()
        || command.assessment().invocations().stream().anyMatch(i -> Occupant.prompts(i.argv()));
  }

  /** The empty line at the prompt, if the screen has caught up with every key. */
  public @Nullable Request emptyLine() {
    Conversation talk = conversations.current();
    // Only a line editor shows again what was typed ahead of its prompt.
    boolean edits = terminal.modes().bracketedPaste() && !terminal.alternateScreen();
    boolean current =
        !far.typed.begun()
            || (far.link.answeredLastKey()
                && System.nanoTime() - far.link.currentAt() > 0
                && (edits || far.typed.text().isEmpty()));
    Request line = talk != null && current && showing(true) ? draft.atPromptOf(talk) : null;
    return line != null && line.text().isEmpty() ? line : null;
  }

  /** Whether any key since the last Enter was other than text. */
  public boolean edited() {
    return !far.typed.plain();
  }

  /** Without {@code anew}, it must be a prompt that has been seen before or names its host. */
  public boolean showing(boolean anew) {
    Conversation talk = conversations.current();
    Prompt prompt =
        talk == null || talk.covered() ? null : far.promptShowing(new CursorArea(terminal), talk);
    return isShells(prompt, anew);
  }

  /**
   * Whether the cursor's line starts with a shell's first prompt, whatever has been typed there.
   */
  public boolean leads() {
    Conversation talk = conversations.current();
    return talk != null
        && !talk.covered()
        && isShells(talk.prompts.leading(new CursorArea(terminal).beforeCursor()), true);
  }

  private static boolean isShells(@Nullable Prompt prompt, boolean anew) {
    return prompt != null
        && (prompt.kind() == Kind.SHELL || (anew && prompt.kind() == Kind.SHELL_LIKE));
  }

  /** Tells the program and hosts behind the prompt from any others. */
  public String identity() {
    Conversation talk = conversations.current();
    return talk == null
        ? ""
        : talk.occupant().key() + talk.hosts().stream().map(Destination::name).toList();
  }

  /** The lines on the screen down to the cursor, or those in its pane of a far tmux. */
  public String shown() {
    CursorArea area = new CursorArea(terminal);
    StringBuilder text = new StringBuilder();
    for (int at = Math.max(0, area.top); at <= area.y; at++) {
      text.append(area.runsOn(at) ? area.row(at) : area.row(at).stripTrailing() + "\n");
    }
    return text.toString();
  }
}
