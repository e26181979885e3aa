package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.hold.watched.Reading.Aside;
import dev.gatemux.panes.hold.watched.Reading.Pass;
import dev.gatemux.panes.hold.watched.Reading.TypedAhead;
import dev.gatemux.panes.hold.watched.Reading.Wait;
import java.time.Duration;
import java.util.OptionalLong;

/**
 * Reads a line whose keys are its text. What is left to find out is where they went: their echo
 * reveals the prompt, and keys that never echo are a secret.
 */
final class PlainReader {
  /** How much longer an echo is awaited where the screen says that one should come. */
  private static final Duration ECHO_PATIENCE = Duration.ofSeconds(2);

  private OptionalLong promptSince = OptionalLong.empty();
  private boolean sawEcho;

  Reading read(Look look) {
    String text = look.typed().text();
    if (text.isBlank()) {
      return blank(look);
    }
    String left = look.area().before(text);
    if (left != null) {
      sawEcho = true;
      return echoed(look, text, withoutEchoes(left, text));
    }
    String row = look.area().beforeCursor();
    sawEcho |= row.startsWith(text);
    if (!look.current()) {
      return new Wait(look.link().currentAt());
    }
    // A shell with no line editor prints its prompt after the echo of what was typed ahead.
    Prompt prompt = sawEcho ? look.prompt(withoutEchoes(row, text)) : null;
    return prompt == null ? unechoed(look, text, row) : look.command(prompt, text, null);
  }

  /** Enter alone still runs what the far side has put at its prompt, or ends an earlier line. */
  private static Reading blank(Look look) {
    if (look.talk().unfinished().isEmpty()) {
      ScreenLine line = look.current() ? look.line(false) : null;
      return line == null || line.text().isEmpty() || PromptShapes.asks(look.area().beforeCursor())
          ? new Pass()
          : look.command(line.prompt(), line.text(), null);
    }
    Prompt prompt = look.prompt(look.area().beforeCursor());
    return look.after(
        look.link().currentAt(),
        look.command(prompt == null ? look.talk().continuation() : prompt, "", null));
  }

  private static Reading echoed(Look look, String text, String left) {
    Conversation talk = look.talk();
    Prompt prompt = look.prompt(left);
    if (prompt != null) {
      return look.command(prompt, text, null);
    }
    ScreenLine line = PromptShapes.asks(left) ? null : look.line(false);
    if (line != null && line.text().length() > text.strip().length()) {
      return look.after(look.link().currentAt(), look.command(line, text));
    }
    if (!left.isBlank()) {
      return talk.covered() || !look.inTranscript() ? new Pass() : new Aside(text, true);
    }
    if (!talk.unfinished().isEmpty() && !left.isEmpty()) {
      return look.command(talk.continuation(), text, null);
    }
    if (Pagers.isCommand(text)) {
      return new Pass();
    }
    // Typed ahead: the prompt that will read it may be about to come.
    boolean shell = look.inTranscript() || (look.area().blankBelow() && !talk.covered());
    return look.after(
        Math.max(look.link().currentAt(), talk.promptDue()),
        shell ? new TypedAhead(text) : new Pass());
  }

  private Reading unechoed(Look look, String text, String row) {
    Prompt noted = look.noted();
    ScreenLine line =
        noted == null && PromptShapes.asks(row) ? null : look.line(text.contains("\n"));
    if (line != null) {
      return atPrompt(look, text, line);
    }
    if (noted != null && look.area().before(text.substring(text.length() / 2)) != null) {
      return look.command(noted, text, null); // its start has scrolled away
    }
    long due = row.isBlank() ? Math.max(look.exitDue(), look.talk().promptDue()) : look.exitDue();
    boolean shell = (look.inTranscript() || row.isBlank()) && !Pagers.isCommand(text);
    return look.after(due, shell ? new Aside(text, sawEcho) : new Pass());
  }

  private Reading atPrompt(Look look, String text, ScreenLine line) {
    long overdue = look.link().overdueBy(ECHO_PATIENCE);
    if (line.text().isEmpty()) {
      // A prompt that has only just come has yet to show the keys that were waiting for it.
      promptSince = OptionalLong.of(promptSince.orElse(look.now()));
      long due = Math.max(overdue, promptSince.getAsLong() + Look.EXIT_PATIENCE.toNanos());
      return look.after(due, new Aside(look.forShell(text), sawEcho, null, line.prompt()));
    }
    if (look.showsStartOfTyped(line)) {
      return look.after(overdue, look.command(line.prompt(), text, null));
    }
    // Some of the keys went elsewhere first, or were rewritten at the prompt.
    boolean showsEnd = text.strip().endsWith(line.text());
    return look.after(showsEnd ? look.now() : overdue, look.command(line, look.forShell(text)));
  }

  /** Each terminal on the way echoes what is typed ahead, before any prompt has come. */
  private static String withoutEchoes(String row, String text) {
    int start = 0;
    while (row.startsWith(text, start)) {
      start += text.length();
    }
    return row.substring(start);
  }
}
