package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.hold.watched.Reading.Command;
import dev.gatemux.panes.hold.watched.Reading.Pass;
import dev.gatemux.panes.hold.watched.Reading.Wait;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One look at the keys and the screen, while an Enter is held.
 *
 * @param noted the prompt at which the line's first key was pressed, if one was showing
 */
record Look(
    CursorArea area,
    Conversation talk,
    TypedLine typed,
    Link link,
    @Nullable Prompt noted,
    long now) {

  /** How much longer a program gets to quit, when unseen keys look like a command for after it. */
  static final Duration EXIT_PATIENCE = Duration.ofSeconds(1);

  /** Whether the screen can be taken to show the effect of every key. */
  boolean current() {
    return now - link.currentAt() >= 0;
  }

  Reading after(long due, Reading then) {
    return now - due < 0 ? new Wait(due) : then;
  }

  /**
   * Keys that have had no effect may be waiting for the shell behind a program that is quitting.
   */
  long exitDue() {
    boolean likeCommand = typed.text().strip().indexOf(' ') > 0;
    return likeCommand ? link.overdueBy(EXIT_PATIENCE) : now;
  }

  /** The prompt that this is, given that it is all that stands left of the line. */
  @Nullable Prompt prompt(String row) {
    String left = withoutEarlierPrompts(row);
    boolean isNoted = noted != null && noted.text().equals(left.stripTrailing());
    Prompt prompt = isNoted ? noted : talk.prompts.whole(left);
    return prompt == null || isText(prompt) ? null : prompt;
  }

  /** A shell with no line editor prints the prompts of lines that were typed ahead in one row. */
  private String withoutEarlierPrompts(String row) {
    Prompt first = talk.prompts.leading(row);
    if (first == null || first.text().isBlank()) {
      return row;
    }
    String rest = row;
    while (rest.startsWith(first.text())) {
      String next = rest.substring(first.text().length()).stripLeading();
      boolean continued = !talk.unfinished().isEmpty() && next.startsWith(">");
      if (!next.startsWith(first.text()) && !continued) {
        break;
      }
      rest = next;
    }
    return rest;
  }

  /** The line at the cursor; with {@code manyRows}, even one whose rows do not run on. */
  @Nullable ScreenLine line(boolean manyRows) {
    ScreenLine line = ScreenLine.read(area, talk.prompts, manyRows ? noted : null);
    if (line == null && manyRows && noted == null) {
      line = lineUnderLastPrompt();
    }
    if (line == null || isText(line.prompt())) {
      return null;
    }
    // What the person typed is no prompt, however much it looks like one.
    String withPrompt = ScreenLine.squeezed(line.prompt().text() + line.text());
    boolean typedItAll = ScreenLine.squeezed(typed.text()).endsWith(withPrompt);
    return typedItAll && !line.text().isEmpty() ? null : line;
  }

  /** Whether the screen shows only the start of what was typed, or just that. */
  boolean showsStartOfTyped(ScreenLine line) {
    return ScreenLine.squeezed(typed.text()).startsWith(ScreenLine.squeezed(line.text()));
  }

  /** Whether the screen is a shell's, rather than a full-screen program's. */
  boolean inTranscript() {
    return area.isTranscript(talk.prompts);
  }

  /**
   * Of keys that were begun away from a prompt, those that a pager would have left to the shell.
   */
  String forShell(String keys) {
    return noted == null ? Pagers.afterQuitKey(keys) : keys;
  }

  Reading command(Prompt prompt, String text, @Nullable String doubt) {
    if (prompt.kind() == Kind.FOREIGN) {
      return new Pass();
    }
    String tooLong = "the line is longer than the limit of " + (TypedLine.LONGEST >> 20) + " MB";
    return new Command(prompt, text, null, typed.overlong() ? tooLong : doubt);
  }

  /** The screen's line, with something else that the line may be. */
  Reading command(ScreenLine line, String rival) {
    Reading reading = command(line.prompt(), line.text(), null);
    return reading instanceof Command command && !rival.strip().equals(line.text())
        ? new Command(command.prompt(), command.text(), rival, command.doubt())
        : reading;
  }

  /**
   * Keys that came before their prompt noted none. Rows under the last prompt are then a new line,
   * unless they are the last command and its output.
   */
  private @Nullable ScreenLine lineUnderLastPrompt() {
    String row = area.beforeCursor();
    String run = typed.lastRun();
    // In a far tmux the rows may be another window's, whose command was never seen.
    boolean ours = !area.alternate() || (!run.isBlank() && area.before(run) != null);
    if (!ours || row.isBlank() || PromptShapes.asks(row) || talk.lastPrompt().text().isEmpty()) {
      return null;
    }
    ScreenLine line = ScreenLine.read(area, talk.prompts, talk.lastPrompt());
    String shown = line == null ? "" : ScreenLine.squeezed(line.text());
    String last = ScreenLine.squeezed(talk.lastCommand());
    return shown.startsWith(last) && !shown.equals(last) ? null : line;
  }

  private boolean isText(Prompt prompt) {
    return !prompt.equals(noted) && area.takesForText(prompt);
  }
}
