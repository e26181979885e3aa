package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.hold.watched.Reading.Aside;
import dev.gatemux.panes.hold.watched.Reading.NeedsMarker;
import dev.gatemux.panes.hold.watched.Reading.Pass;
import dev.gatemux.panes.hold.watched.Reading.Wait;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a line that was edited, recalled or completed, and so is known only to the screen.
 *
 * <p>The screen is believed once a round trip has passed and it has answered the last key. Where
 * that is not proof, as during a slow completion or after a burst of keys, a marker is sent after
 * the line: its echo proves that every key before it has been dealt with.
 */
final class EditedReader {
  /** Harmless at any prompt, and in vi's command mode too. */
  static final String MARKER = "%";

  private static final Duration REDRAW = Duration.ofMillis(30);

  /** The quiet that stands in for a marker, where one cannot be sent. */
  private static final Duration BURST_QUIET = Duration.ofMillis(250);

  private static final Duration MARKER_PATIENCE = Duration.ofSeconds(5);

  /** Up, Down, Ctrl-R and Ctrl-P, as a terminal echoes them while no line editor is reading. */
  private static final List<String> UNREAD_RECALLS =
      List.of("^[[A", "^[OA", "^[[B", "^[OB", "^R", "^P");

  private @Nullable String beforeMarker;

  /** Whether a marker has been asked for, and so has to be deleted. */
  boolean marked() {
    return beforeMarker != null;
  }

  Reading read(Look look) {
    CursorArea area = look.area();
    String row = area.beforeCursor();
    String run = look.typed().lastRun();
    if (marked()) {
      return afterMarker(look, row);
    }
    if (Pagers.isCommand(run) && row.equals(run)) {
      return new Pass();
    }
    if (!look.current()) {
      return new Wait(look.link().currentAt());
    }
    Prompt noted = look.noted();
    if (noted != null && area.inStatusLine() && look.talk().prompts.leading(row) == null) {
      String doubt = "a message from the far side covers the line";
      return area.before(run) != null
          ? new Pass()
          : look.after(look.exitDue(), look.command(noted, look.typed().text(), doubt));
    }
    if (area.showsPicker()) {
      return look.after(look.exitDue(), new Pass());
    }
    if (UNREAD_RECALLS.stream().anyMatch(row::contains)) {
      String doubt = "it was recalled while the far side was busy, so it cannot be read";
      return look.after(look.talk().promptDue(), new Aside(row.strip(), true, doubt, null));
    }
    ScreenLine line = look.line(true);
    return line == null ? awayFromPrompt(look, row) : atPrompt(look, line, row, run);
  }

  private static Reading awayFromPrompt(Look look, String row) {
    CursorArea area = look.area();
    Prompt noted = look.noted();
    if (noted != null && area.y > area.top && area.runsOn(area.y - 1)) {
      return look.command(noted, row.strip(), "the start of the line has left the screen");
    }
    String text = look.typed().text();
    long due = row.isBlank() ? Math.max(look.exitDue(), look.talk().promptDue()) : look.exitDue();
    boolean shell = look.inTranscript() && !look.talk().covered() && !text.isBlank();
    return look.after(due, shell ? new Aside(text, area.before(text) != null) : new Pass());
  }

  private Reading atPrompt(Look look, ScreenLine line, String row, String run) {
    TypedLine typed = look.typed();
    if (Pagers.isCommand(run) && line.text().equals(run)) {
      return new Pass(); // a search in vi mode
    }
    String search = look.area().search();
    if (search != null) {
      long due = search.contains(run) ? look.now() : look.link().overdueBy(Look.EXIT_PATIENCE);
      return look.after(due, look.command(line, line.rival()));
    }
    boolean completing = typed.endsWithTab() && (row.endsWith(run) || look.showsStartOfTyped(line));
    String rest = look.forShell(run);
    boolean shown = typed.endsWithTab() || line.wider().contains(run.strip());
    if (!shown && line.text().isEmpty()) {
      long due = look.link().overdueBy(Look.EXIT_PATIENCE);
      return look.after(due, new Aside(rest, false, null, line.prompt()));
    }
    // The far side may pause halfway through the keys. After Escape it may be in vi's command mode.
    boolean halfway =
        shown ? typed.cameInBurst() && look.noted() != null : !rest.endsWith(line.text());
    boolean unanswered = completing || !look.link().answeredLastKey();
    if (typed.begun() && (unanswered || (halfway && !typed.hasEscape()))) {
      beforeMarker = row;
      return new NeedsMarker();
    }
    long due = halfway && typed.cameInBurst() ? look.link().quietFor(BURST_QUIET) : look.now();
    return shown
        ? look.after(due, look.command(line, line.rival()))
        : look.after(halfway ? Math.max(due, look.exitDue()) : due, look.command(line, rest));
  }

  private Reading afterMarker(Look look, String row) {
    ScreenLine line = look.line(true);
    if (line != null
        && !row.equals(beforeMarker)
        && line.text().startsWith(MARKER, line.cursor() - 1)) {
      // The rest of the line is redrawn behind the marker, perhaps in a later piece of output.
      boolean atEnd = look.area().afterCursor().isBlank() && !look.area().runsOn(look.area().y);
      ScreenLine unmarked = line.withoutLetterBeforeCursor();
      return look.after(
          atEnd ? look.now() : look.link().quietFor(REDRAW),
          look.command(unmarked, unmarked.rival()));
    }
    String doubt = "the far side has not shown what the last keys made of the line";
    return look.after(
        look.link().overdueBy(MARKER_PATIENCE),
        line == null
            ? new Aside(row.strip(), true, doubt, null)
            : look.command(line.prompt(), line.text(), doubt));
  }
}
