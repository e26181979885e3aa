package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.hold.watched.Reading.Aside;
import dev.gatemux.panes.hold.watched.Reading.Command;
import dev.gatemux.panes.hold.watched.Reading.NeedsMarker;
import dev.gatemux.panes.hold.watched.Reading.Pass;
import dev.gatemux.panes.hold.watched.Reading.TypedAhead;
import dev.gatemux.panes.hold.watched.Reading.Wait;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Works out, from the keys and the screen, what one held Enter would enter.
 *
 * <p>On a slow link the screen may show none of the line yet, so a quiet screen proves nothing. The
 * reader goes by evidence: the echo of plain keys, which also reveals their prompt, or else the
 * passing of a measured round trip. Keys that never echo are a secret.
 */
final class LineReader {
  /** Harmless at any prompt, and in vi's command mode too. */
  static final String MARKER = "%";

  /** How much longer an echo is awaited where the screen says that one should come. */
  private static final Duration ECHO_PATIENCE = Duration.ofSeconds(2);

  /** How much longer a program gets to quit, when unseen keys look like a command for after it. */
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(1);

  private static final Duration MARKER_PATIENCE = Duration.ofSeconds(5);

  /** Up, Down, Ctrl-R and Ctrl-P, as a terminal echoes them while no line editor is reading. */
  private static final List<String> UNREAD_RECALLS =
      List.of("^[[A", "^[OA", "^[[B", "^[OB", "^R", "^P");

  private final TypedLine typed;
  private final Link link;
  private final @Nullable Prompt noted;
  private @Nullable String beforeMarker;
  private OptionalLong promptSince = OptionalLong.empty();
  private boolean sawEcho;

  /** {@code noted} is the prompt at which the line's first key was pressed, if one was showing. */
  LineReader(TypedLine typed, Link link, @Nullable Prompt noted) {
    this.typed = typed;
    this.link = link;
    this.noted = noted;
  }

  /** The marker has been sent after this row. */
  void marked(String row) {
    beforeMarker = row;
  }

  boolean marked() {
    return beforeMarker != null;
  }

  /** {@code hidden} says that the pane's own terminal is taking a line with its echo off. */
  Reading read(CursorArea area, Conversation talk, boolean hidden, long now) {
    String text = typed.text();
    if (hidden && area.before(text) == null) {
      return text.isBlank() ? new Pass() : new Aside(text, false);
    }
    if (area.showsEditor()) {
      return inEditor(area, text, now);
    }
    if (marked()) {
      return afterMarker(area, talk, now);
    }
    if (typed.plain() && text.isBlank()) {
      return blank(area, talk, now);
    }
    Reading echoed = typed.plain() ? echoed(area, talk, text, now) : null;
    if (echoed != null) {
      return echoed;
    }
    String run = typed.lastRun();
    if (isPagerCommand(run) && area.beforeCursor().equals(run)) {
      return new Pass();
    }
    if (now - link.currentAt() < 0) {
      return new Wait(link.currentAt());
    }
    return typed.plain() ? unechoed(area, talk, text, now) : edited(area, talk, text, now);
  }

  private Reading inEditor(CursorArea area, String text, long now) {
    if (area.inserting() && !link.controlInFlight(now)) {
      return new Pass();
    }
    long due = area.inserting() || !looksLikeCommand(text) ? link.currentAt() : exitDue();
    return area.before(typed.lastRun()) != null && typed.lastRun().length() > 2
        ? new Pass()
        : until(due, now, new Pass());
  }

  /** Enter alone still runs what the far side has put at its prompt, or ends an earlier line. */
  private Reading blank(CursorArea area, Conversation talk, long now) {
    if (talk.unfinished().isEmpty()) {
      ScreenLine line = now - link.currentAt() < 0 ? null : line(area, talk, null);
      return line == null || line.text().isEmpty() ? new Pass() : command(line, List.of(), null);
    }
    Prompt prompt = talk.prompts.whole(area.beforeCursor());
    return until(
        link.currentAt(),
        now,
        new Command(prompt == null ? talk.continuation() : prompt, "", List.of(), null));
  }

  private @Nullable Reading echoed(CursorArea area, Conversation talk, String text, long now) {
    String left = area.before(text);
    if (left == null) {
      // A shell with no line editor prints its prompt after the echo of what was typed ahead.
      String row = area.beforeCursor();
      sawEcho |= row.startsWith(text);
      Prompt prompt = sawEcho ? bare(area, talk, withoutEchoes(row, text)) : null;
      return prompt == null || now - link.currentAt() < 0 ? null : command(prompt, text, null);
    }
    sawEcho = true;
    left = withoutEchoes(left, text);
    Prompt prompt = bare(area, talk, left);
    if (prompt != null) {
      return command(prompt, text, null);
    }
    ScreenLine line = line(area, talk, null);
    if (line != null && line.text().length() > text.strip().length()) {
      return until(link.currentAt(), now, command(line, List.of(text), null));
    }
    if (!left.isBlank()) {
      return talk.covered() || !inTranscript(area, talk) ? new Pass() : new Aside(text, true);
    }
    if (!talk.unfinished().isEmpty() && !left.isEmpty()) {
      return command(talk.continuation(), text, null);
    }
    if (isPagerCommand(text)) {
      return new Pass();
    }
    // Typed ahead: the prompt that will read it may be about to come.
    boolean shell = !area.alternate() || (area.blankBelow() && !talk.covered());
    return until(
        Math.max(link.currentAt(), talk.promptDue()),
        now,
        shell || inTranscript(area, talk) ? new TypedAhead(text) : new Pass());
  }

  private Reading unechoed(CursorArea area, Conversation talk, String text, long now) {
    ScreenLine line = line(area, talk, text.contains("\n") ? noted : null);
    if (line != null && !line.text().isEmpty()) {
      if (ScreenLine.squeezed(text).startsWith(ScreenLine.squeezed(line.text()))) {
        return until(link.overdueBy(ECHO_PATIENCE), now, command(line.prompt(), text, null));
      }
      // The keys reached a prompt, but some went elsewhere first or were rewritten there.
      boolean complete = text.strip().endsWith(line.text());
      long due = complete ? now : link.overdueBy(ECHO_PATIENCE);
      return until(due, now, command(line, List.of(afterQuitKey(text)), null));
    }
    if (line == null && noted != null && area.before(text.substring(text.length() / 2)) != null) {
      return command(noted, text, null);
    }
    if (line != null) {
      return until(echoDue(now), now, new Aside(afterQuitKey(text), sawEcho, null, line.prompt()));
    }
    long due = looksLikeCommand(text) ? exitDue() : now;
    if (area.beforeCursor().isBlank()) {
      due = Math.max(due, talk.promptDue());
    }
    boolean shell = inTranscript(area, talk) || area.beforeCursor().isBlank();
    return until(due, now, shell && !isPagerCommand(text) ? new Aside(text, sawEcho) : new Pass());
  }

  private Reading edited(CursorArea area, Conversation talk, String text, long now) {
    String row = area.beforeCursor();
    if (row.startsWith("search: ")) {
      return new Pass(); // fish only takes the match onto its prompt
    }
    if (UNREAD_RECALLS.stream().anyMatch(row::contains)) {
      String doubt = "it was recalled while the far side was busy, so it cannot be read";
      return until(talk.promptDue(), now, new Aside(row.strip(), true, doubt, null));
    }
    ScreenLine line = line(area, talk, noted);
    if (line == null) {
      if (noted != null && area.y > area.top && area.runsOn(area.y - 1)) {
        return command(noted, row.strip(), "the start of the line has left the screen");
      }
      long due = looksLikeCommand(text) ? exitDue() : row.isBlank() ? talk.promptDue() : now;
      boolean shell = inTranscript(area, talk) && !talk.covered() && !text.isBlank();
      return until(due, now, shell ? new Aside(text, area.before(text) != null) : new Pass());
    }
    String run = typed.lastRun();
    boolean searching = line.prompt().text().endsWith("':") || !line.wider().equals(line.text());
    boolean shown =
        typed.endsWithTab() ? !row.endsWith(run) : searching || line.text().contains(run.strip());
    boolean underWay =
        typed.endsWithTab()
            && ScreenLine.squeezed(text).startsWith(ScreenLine.squeezed(line.text()));
    if (typed.begun() && (!link.answeredLastKey() || underWay || (typed.endsWithTab() && !shown))) {
      return new NeedsMarker();
    }
    if (shown) {
      return command(line, List.of(line.wider()), null);
    }
    String rest = afterQuitKey(run);
    return until(
        line.text().isEmpty() || !rest.endsWith(line.text()) ? exitDue() : now,
        now,
        line.text().isEmpty()
            ? new Aside(rest, false, null, line.prompt())
            : command(line, List.of(rest), null));
  }

  private Reading afterMarker(CursorArea area, Conversation talk, long now) {
    String row = area.beforeCursor();
    ScreenLine line = line(area, talk, noted);
    boolean echoed = row.endsWith(MARKER) && !row.equals(beforeMarker);
    if (echoed && line != null) {
      String after = area.afterCursor().stripTrailing();
      int at = line.text().lastIndexOf(MARKER + (line.text().endsWith(after) ? after : ""));
      String text = line.text().substring(0, at) + line.text().substring(at + MARKER.length());
      return command(line.prompt(), text.strip(), null);
    }
    String doubt = "the far side has not shown what the last keys made of the line";
    Reading unsure =
        line == null ? new Aside(row.strip(), true, doubt, null) : command(line, List.of(), doubt);
    return until(link.overdueBy(MARKER_PATIENCE), now, unsure);
  }

  private @Nullable Prompt bare(CursorArea area, Conversation talk, String left) {
    Prompt prompt =
        noted != null && noted.text().equals(left.stripTrailing())
            ? noted
            : talk.prompts.whole(left);
    return prompt == null || isText(area, prompt) ? null : prompt;
  }

  private @Nullable ScreenLine line(CursorArea area, Conversation talk, @Nullable Prompt from) {
    ScreenLine line = ScreenLine.read(area, talk.prompts, from);
    if (line == null || isText(area, line.prompt())) {
      return null;
    }
    // What the person typed is no prompt, however much it looks like one.
    String withPrompt = ScreenLine.squeezed(line.prompt().text() + line.text());
    return !line.text().isEmpty() && ScreenLine.squeezed(typed.text()).endsWith(withPrompt)
        ? null
        : line;
  }

  /** In a full-screen program, a row that merely looks like a prompt has more text under it. */
  private static boolean isText(CursorArea area, Prompt prompt) {
    return prompt.kind() == Kind.SHELL_LIKE && area.alternate() && !area.blankBelow();
  }

  /** Whether the screen is a shell's, rather than a full-screen program's. */
  static boolean inTranscript(CursorArea area, Conversation talk) {
    for (int at = area.y; area.alternate() && at >= area.top; at--) {
      Prompt prompt = talk.prompts.leading(area.row(at));
      if (prompt != null && prompt.kind() != Kind.SHELL_LIKE) {
        return area.blankBelow();
      }
    }
    return !area.alternate();
  }

  /** A search or an ex command, which as a shell's line would be a path with no folder. */
  private static boolean isPagerCommand(String text) {
    if (text.length() < 2 || "/?&:".indexOf(text.charAt(0)) < 0) {
      return false;
    }
    String word = text.split(" ", 2)[0];
    return text.charAt(0) == ':' ? " >;".indexOf(text.charAt(1)) < 0 : word.indexOf('/', 1) < 0;
  }

  private static boolean looksLikeCommand(String text) {
    return text.strip().indexOf(' ') > 0;
  }

  /** A pager that quits leaves the rest of its keys to the shell, which may not echo them. */
  private String afterQuitKey(String text) {
    int word = text.indexOf(' ', text.length() - text.stripLeading().length());
    for (int at = 0; noted == null && at < word; at++) {
      if (text.startsWith("ZZ", at) || text.startsWith("ZQ", at)) {
        return text.substring(at + 2);
      }
      if (Character.toLowerCase(text.charAt(at)) == 'q') {
        return text.substring(at + 1);
      }
    }
    return text;
  }

  /** Each terminal on the way echoes what is typed ahead, before any prompt has come. */
  private static String withoutEchoes(String row, String text) {
    int start = 0;
    while (row.startsWith(text, start)) {
      start += text.length();
    }
    return row.substring(start);
  }

  /** A prompt that has only just come has yet to show the keys that were waiting for it. */
  private long echoDue(long now) {
    if (promptSince.isEmpty()) {
      promptSince = OptionalLong.of(now);
    }
    return Math.max(
        link.overdueBy(ECHO_PATIENCE), promptSince.getAsLong() + EXIT_PATIENCE.toNanos());
  }

  private long exitDue() {
    return link.overdueBy(EXIT_PATIENCE);
  }

  private static Reading until(long due, long now, Reading then) {
    return now - due < 0 ? new Wait(due) : then;
  }

  private Reading command(Prompt prompt, String text, @Nullable String doubt) {
    return command(new ScreenLine(prompt, text, text), List.of(), doubt);
  }

  private Reading command(ScreenLine line, List<String> others, @Nullable String doubt) {
    if (line.prompt().kind() == Kind.FOREIGN) {
      return new Pass();
    }
    String why = typed.overlong() ? "the line is longer than the limit of 1 MB" : doubt;
    List<String> different = others.stream().filter(other -> !other.equals(line.text())).toList();
    return new Command(line.prompt(), line.text(), different, why);
  }
}
