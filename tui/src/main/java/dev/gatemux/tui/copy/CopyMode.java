package dev.gatemux.tui.copy;

import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.input.InputEvent.Mouse;
import dev.gatemux.tui.input.Key;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One pane in copy mode.
 *
 * <p>It works on a snapshot, so the program goes on printing and nothing moves under the user. Keys
 * reach it as the commands of tmux's {@code send-keys -X}, through ordinary key tables. A command
 * that lacks its argument asks for it on the pane's last row, and while it does, or while a count
 * is typed, {@link #press} takes keys ahead of those tables.
 */
public final class CopyMode {
  private static final int MAX_COUNT = 99_999;

  private final Terminal live;
  private final String separators;
  private final boolean endsAtBottom;
  private final Moving moving = new Moving();
  private final Finder finder = new Finder();
  private final Pointer pointer = new Pointer();
  private Cursor cursor;
  private @Nullable Question question;
  private int typedCount;
  private boolean showsPosition = true;

  /**
   * Opens copy mode at the terminal's cursor.
   *
   * @param separators what ends a word, besides spaces
   * @param endsAtBottom whether scrolling back down to the screen closes it, as for the wheel
   */
  public CopyMode(Terminal live, boolean vi, String separators, boolean endsAtBottom) {
    this.live = live;
    this.separators = separators;
    this.endsAtBottom = endsAtBottom;
    cursor = new Cursor(new Sheet(live), vi, separators);
  }

  /** The key table that holds this mode's bindings. */
  public String keyTable() {
    return cursor.vi ? CopyKeys.VI_TABLE : CopyKeys.EMACS_TABLE;
  }

  /** Runs a command so many times, or as often as a typed count says. Empty if it is unknown. */
  public Optional<Outcome> run(String name, List<String> arguments, int count) {
    followSize();
    int times = typedCount > 0 ? typedCount : Math.clamp(count, 1, MAX_COUNT);
    typedCount = 0;
    question = arguments.isEmpty() ? Question.of(name, times) : null;
    if (question != null) {
      finder.stopTyping();
      return Optional.of(Outcome.NOTHING);
    } else if (name.equals("cancel")) {
      return Optional.of(Outcome.CLOSED);
    }
    for (int i = 0; i < times; i++) {
      Position before = cursor.at();
      int topBefore = cursor.top();
      if (!moving.run(cursor, name, arguments) && !runOwn(name, arguments)) {
        return Optional.ofNullable(
            Copying.run(cursor, finder.matchAt(cursor.at()), name, arguments));
      } else if (before.equals(cursor.at()) && topBefore == cursor.top()) {
        break;
      }
    }
    return Optional.of(hasLeftAtBottom(name) ? Outcome.CLOSED : Outcome.NOTHING);
  }

  private boolean runOwn(String name, List<String> arguments) {
    String text = arguments.isEmpty() ? "" : arguments.getLast();
    boolean forward = name.contains("forward");
    switch (name) {
      case "search-forward", "search-backward" -> finder.find(cursor, text, true, forward);
      case "search-forward-text", "search-backward-text" ->
          finder.find(cursor, text, false, forward);
      case "search-forward-incremental", "search-backward-incremental" ->
          searchForPrompt(text, forward);
      case "search-again", "search-reverse" -> finder.again(cursor, name.endsWith("reverse"));
      case "toggle-position" -> showsPosition = !showsPosition;
      case "refresh-from-pane" -> refresh();
      default -> {
        return false;
      }
    }
    return true;
  }

  /** tmux's own prompt puts = before changed text, and + or - to ask for another match. */
  private void searchForPrompt(String text, boolean forward) {
    if (text.startsWith("+") || text.startsWith("-")) {
      finder.find(cursor, text.substring(1), false, text.startsWith("+"));
    } else {
      finder.findAsTyped(cursor, text.startsWith("=") ? text.substring(1) : text, forward);
    }
  }

  private boolean hasLeftAtBottom(String name) {
    if (name.equals("cursor-down-and-cancel")) {
      return cursor.at().y() == cursor.sheet.last();
    }
    boolean leaves = name.endsWith("-and-cancel") || (endsAtBottom && !cursor.hasSelection());
    return leaves && cursor.top() == 0 && name.contains("-down") && !name.startsWith("cursor");
  }

  /** Offers a key ahead of the key tables; true if it was taken. */
  public boolean press(Key key) {
    followSize();
    if (question != null) {
      answer(question, key);
      return true;
    }
    int digit = key.code() - '0';
    boolean counts =
        typedCount > 0
            ? !key.has(Key.CTRL)
            : digit > 0 && key.modifiers() == (cursor.vi ? 0 : Key.META);
    if (digit < 0 || digit > 9 || !counts) {
      return false;
    }
    typedCount = Math.min(typedCount * 10 + digit, MAX_COUNT);
    return true;
  }

  /** Adds pasted text to the search that is being typed, if one is. */
  public void paste(String text) {
    if (question != null) {
      question.add(text);
      showTyped(question);
    }
  }

  private void answer(Question asked, Key key) {
    if (key.equals(Key.ESCAPE) || key.equals(Key.ctrl('c')) || key.equals(Key.ctrl('g'))) {
      question = null;
      if (asked.isSearch()) {
        finder.findAsTyped(cursor, "", asked.isForward());
      }
    } else if (key.equals(Key.ENTER) || key.equals(Key.ctrl('j'))) {
      submit(asked);
    } else if (asked.isSearch() && (key.equals(Key.ctrl('s')) || key.equals(Key.ctrl('r')))) {
      asked.add(asked.typed().isEmpty() ? finder.text() : "");
      finder.find(cursor, "", false, key.equals(Key.ctrl('s')));
    } else {
      asked.edit(key);
      showTyped(asked);
    }
  }

  private void showTyped(Question asked) {
    if (asked.isSearch()) {
      finder.findAsTyped(cursor, asked.typed(), asked.isForward());
    } else if (asked.takesOneCharacter()) {
      submit(asked);
    }
  }

  private void submit(Question asked) {
    question = null;
    if (asked.command.endsWith("-incremental")) {
      return; // the cursor is on the match already
    }
    if (asked.isSearch()) {
      finder.findAsTyped(cursor, "", asked.isForward());
    }
    run(asked.command, List.of(asked.typed()), asked.count);
  }

  /**
   * Acts on a mouse event, whose position counts from the pane's corner and may lie outside it.
   * Letting go of a selection gives its text to be piped, and leaves it selected.
   *
   * @param clicks for a press, how many have come in quick succession at that cell
   */
  public Outcome mouse(Mouse mouse, int clicks) {
    followSize();
    if (pointer.handle(cursor, mouse, clicks)) {
      return run("copy-pipe-no-clear", List.of(), 1).orElseThrow();
    }
    boolean down = mouse.kind() == Mouse.Kind.WHEEL_DOWN;
    return down && hasLeftAtBottom("scroll-down") ? Outcome.CLOSED : Outcome.NOTHING;
  }

  /** Draws the mode, and gives the frame its cursor if the pane has the focus. */
  public void draw(Frame frame, int x, int y, int width, int height, boolean focused) {
    followSize();
    Painter painter = new Painter(frame, x, y, width, height);
    painter.text(cursor, finder, moving.mark());
    if (showsPosition) {
      String note = typedCount > 0 ? typedCount + "× " : finder.failed() ? "no match " : "";
      painter.corner(note + "[" + -cursor.top() + "/" + -cursor.sheet.first() + "]");
    }
    int column = x + Math.min(cursor.at().x(), width - 1);
    int line = y + Math.min(cursor.at().y() - cursor.top(), height - 1);
    if (question != null) {
      column = painter.question(question.shown());
      line = y + height - 1;
    }
    if (focused) {
      frame.cursor(column, line, 0);
    }
  }

  /** The value of one of tmux's format variables for copy mode; null for any other name. */
  public @Nullable String variable(String name) {
    Position at = cursor.at();
    Range match = finder.match();
    return switch (name) {
      case "copy_cursor_x" -> String.valueOf(at.x());
      case "copy_cursor_y" -> String.valueOf(at.y() - cursor.top());
      case "copy_cursor_word" -> cursor.sheet.text(cursor.motions.word(at)).strip();
      case "copy_cursor_line" -> cursor.sheet.row(at.y()).text();
      case "scroll_position" -> String.valueOf(-cursor.top());
      case "selection_present" -> cursor.selectedText().isEmpty() ? "0" : "1";
      case "selection_active" -> cursor.isSelecting() ? "1" : "0";
      case "rectangle_toggle" -> cursor.rectangle ? "1" : "0";
      case "search_present" -> match == null ? "0" : "1";
      case "search_match" -> match == null ? "" : cursor.sheet.text(match);
      case "pane_search_string" -> finder.text();
      default -> null;
    };
  }

  /** Takes a new snapshot, and stays as far above the screen as before. */
  private void refresh() {
    Cursor old = cursor;
    cursor = new Cursor(new Sheet(live), old.vi, separators);
    cursor.show(old.top());
    cursor.moveTo(old.at());
    forgetPositions();
  }

  private void followSize() {
    Sheet sheet = cursor.sheet;
    if (sheet.cols() != live.cols() || sheet.height() != live.rows()) {
      int line = Math.min(cursor.at().y() - cursor.top(), live.rows() - 1);
      int y = sheet.resize(live.cols(), live.rows(), cursor.at().y());
      cursor.clearSelection();
      cursor.show(y - line);
      cursor.moveTo(new Position(Math.min(cursor.at().x(), sheet.end(y)), y));
      forgetPositions();
    }
  }

  private void forgetPositions() {
    finder.hide();
    finder.stopTyping();
    moving.clearMark();
    pointer.forget();
  }
}
