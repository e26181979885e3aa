package dev.gatemux.tui.runbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.agents.runbook.Progress;
import dev.gatemux.agents.runbook.Step;
import dev.gatemux.agents.runbook.Walkthrough;
import dev.gatemux.agents.runbook.Walkthrough.Phase;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.tui.dialog.Pause;
import dev.gatemux.tui.dialog.TextArea;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One client's hold on a runbook: whether keys go to the steps or to the pane, and what they do.
 *
 * <p>Only a client's own input comes here, so no verb can run a step, and each step must stand for
 * a {@link Pause} before a key counts. People will also just start typing a command. So a key that
 * is no choice goes to the pane with the focus, and a choice's letter waits a moment for a second
 * one, lest {@code ssh} skip a step.
 */
public final class Sidebar {
  private static final Set<String> LETTERS = Set.of("s", "e", "q", "c");
  private static final Set<String> LINE_ENDS = Set.of("Enter", "C-c", "C-u");
  private static final long LETTER_WAIT = Duration.ofMillis(250).toNanos();

  /** Whoever typed in the pane this shortly before a step ended may be typing still. */
  private static final long STILL_TYPING = Duration.ofSeconds(2).toNanos();

  private static final int WHEEL_ROWS = 3;

  private final Walkthrough walk;
  private final LongSupplier nanoTime;
  private final Runnable changed;
  private final Panel panel;
  private final Pause pause;
  private final Alarm letterWait;
  private @Nullable TextArea editor;
  private @Nullable Surface cells;
  private @Nullable Surface title;
  private @Nullable Look drawn;
  private long turn = -1;
  private long lastTyped;
  private String letter = "";
  private boolean letterCounts;
  private boolean focused;
  private boolean lent;
  private boolean midLine;
  private boolean ignored;

  private record Look(
      Area area, long revision, boolean takesKeys, boolean covered, String wayBack) {}

  /** {@code changed} hears that the sidebar looks different, or has gained or lost the focus. */
  public Sidebar(Walkthrough walk, EventLoop loop, LongSupplier nanoTime, Runnable changed) {
    this.walk = walk;
    this.nanoTime = nanoTime;
    this.changed = changed;
    panel = new Panel(walk);
    pause = new Pause(nanoTime);
    letterWait = new Alarm(loop, this::takeLetter);
    focused = walk.phase() != Phase.RUNNING && !paneHasText();
  }

  public boolean focused() {
    catchUp();
    return focused;
  }

  public void focus(boolean steps) {
    catchUp();
    focused = steps;
    lent = false;
    touch();
  }

  /** Takes a key that no dialog or binding wanted, and says whether the pane is to go without. */
  public boolean key(Key key) {
    catchUp();
    String name = key.toString();
    if (!letter.isEmpty() && key.isText()) {
      spillLetter();
    }
    takeLetter();
    if (!focused) {
      return paneKey(name);
    }
    ignored = false;
    if (editor != null) {
      edit(editor, name);
    } else if (LETTERS.contains(name)) {
      letter = name;
      letterCounts = pause.press();
      letterWait.ringBy(System.nanoTime() + LETTER_WAIT);
    } else if (name.equals("Enter") || name.equals("Tab")) {
      choose(name, pause.press());
    } else if (name.equals("Escape")) {
      focus(false);
    } else if (!panel.scrolls(name)) {
      focus(false);
      return paneKey(name);
    }
    touch();
    return true;
  }

  /** As {@link #key}. A paste chooses nothing. */
  public boolean paste(String text) {
    spillLetter();
    if (focused() && editor != null) {
      editor.insert(text);
      touch();
      return true;
    }
    if (focused) {
      focus(false);
    }
    return paneKey("");
  }

  public void click(int x, int y) {
    Runnable button = cells == null ? null : cells.buttonAt(x, y);
    if (button != null && focused()) {
      button.run();
    } else {
      focus(true);
    }
    touch();
  }

  /** One notch of the wheel; {@code direction} is 1 for down and -1 for up. */
  public void wheel(int direction) {
    panel.scroll(direction * WHEEL_ROWS);
    touch();
  }

  /** Says, as each frame is made, whether keys for its pane would come here. */
  public void shown(boolean inFront) {
    pause.shown(focused() && inFront);
  }

  /**
   * The same object while nothing changes.
   *
   * @param focusKeys those bound to the verb; empty while another pane has the focus
   */
  public Surface surface(Theme theme, Area area, String focusKeys) {
    boolean byTab = walk.phase() != Phase.RUNNING && !midLine;
    boolean covered =
        !focusKeys.isEmpty() && (focused || walk.tile().pane().question().isPresent());
    Look look =
        new Look(
            area,
            walk.revision(),
            pause.focused(),
            covered,
            (byTab && !focusKeys.isEmpty() ? "Tab or " : "") + focusKeys);
    if (cells == null || !look.equals(drawn)) {
      drawn = look;
      title = null;
      cells = draw(theme, look);
    }
    return cells;
  }

  /** What lies on the border above {@link #surface}. */
  public Surface title(Theme theme, Area area) {
    if (title == null) {
      String name = walk.runbook().name();
      Line line = Line.of(" Runbook ", pause.focused() ? Ink.KEY : Ink.MUTED);
      line.add(name.substring(name.lastIndexOf('/') + 1), pause.focused() ? Ink.STRONG : Ink.MUTED);
      title = Surface.of(theme, area.x() + 1, area.y() - 1, line.clipped(area.cols() - 3).add(" "));
    }
    return title;
  }

  public void close() {
    letterWait.cancel();
  }

  private Surface draw(Theme theme, Look look) {
    Area area = look.area();
    Surface surface = new Surface(theme, area);
    // A column of padding on the left, and the scroll bar's on the right.
    Area room = new Area(area.x() + 1, area.y(), Math.max(1, area.cols() - 2), area.rows());
    Footer footer = new Footer(walk, room.cols(), this::clicked);
    List<Line> keys = new ArrayList<>();
    if (!look.takesKeys()) {
      keys.addAll(look.covered() ? List.of() : footer.wayBack(look.wayBack()));
    } else if (editor != null) {
      keys.addAll(footer.editing(!walk.now().blanks().isEmpty()));
    } else {
      keys.addAll(ignored ? Line.of(Pause.IGNORED, Ink.MUTED).wrapped(room.cols()) : List.of());
      keys.addAll(footer.choices());
    }
    if (editor == null) {
      panel.drawText(surface, room, footer, keys);
    } else {
      panel.drawEditor(surface, room, editor, keys);
    }
    return surface;
  }

  /** Follows the runbook, which another client or the end of a command may have moved on. */
  private void catchUp() {
    if (turn == walk.turn()) {
      return;
    }
    turn = walk.turn();
    editor = null;
    letterCounts = false;
    ignored = false;
    // The next frame starts the pause, so a choice that was never on screen takes no key.
    pause.shown(false);
    if (walk.phase() == Phase.RUNNING) {
      lent |= focused;
      focused = false;
      lastTyped = nanoTime.getAsLong() - STILL_TYPING;
    } else if (lent) {
      lent = false;
      focused = nanoTime.getAsLong() - lastTyped >= STILL_TYPING && !paneHasText();
    }
  }

  private boolean paneKey(String name) {
    if (name.equals("Tab") && walk.phase() != Phase.RUNNING && !midLine && paneIsAtEmptyPrompt()) {
      focus(true);
      return true;
    }
    if (!name.equals("C-c")) {
      lastTyped = nanoTime.getAsLong();
    }
    if (midLine == LINE_ENDS.contains(name)) {
      midLine = !midLine;
      touch();
    }
    return false;
  }

  private void spillLetter() {
    if (!letter.isEmpty()) {
      letterWait.cancel();
      var _ = walk.tile().input(letter.getBytes(UTF_8), Author.TYPED);
      letter = "";
      focus(false);
    }
  }

  private void takeLetter() {
    if (!letter.isEmpty()) {
      catchUp();
      letterWait.cancel();
      String choice = letter;
      letter = "";
      choose(choice, letterCounts);
      touch();
    }
  }

  private void clicked(String key) {
    if (editor == null) {
      choose(key, pause.press());
    } else {
      edit(editor, key);
    }
  }

  private void choose(String key, boolean deliberate) {
    if (key.equals("Tab")) {
      focus(false);
    } else if (!deliberate) {
      ignored = true;
    } else {
      switch (key) {
        case "Enter" -> enter();
        case "s" -> walk.skip();
        case "e" -> openEditor();
        case "c" -> walk.goOn();
        default -> walk.stop();
      }
      catchUp();
    }
  }

  private void enter() {
    if (walk.phase() == Phase.FINISHED) {
      walk.stop();
    } else if (walk.now().blanks().isEmpty()) {
      walk.run();
    } else {
      openEditor();
    }
  }

  private void openEditor() {
    if (walk.atRest()) {
      Progress step = walk.now();
      editor = new TextArea(step.textLeft(), step.blanks(), Step.MAX_LENGTH);
    }
  }

  private void edit(TextArea text, String key) {
    switch (key) {
      case "Enter" -> {
        walk.edit(text.text());
        catchUp();
      }
      case "Escape", "C-c" -> {
        editor = null;
        pause.restart();
      }
      default -> text.key(key);
    }
  }

  private boolean paneHasText() {
    return walk.tile().pane().draft().filter(line -> !line.text().isEmpty()).isPresent();
  }

  private boolean paneIsAtEmptyPrompt() {
    return walk.tile().pane().draft().filter(line -> line.text().isEmpty()).isPresent();
  }

  private void touch() {
    cells = null;
    changed.run();
  }
}
