package dev.gatemux.panes.hold.watched;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.hold.watched.Prompt.Kind;
import dev.gatemux.panes.vt.Terminal;
import org.jspecify.annotations.Nullable;

/**
 * Reads the line that stands at a prompt and has not been entered. It is only ever text that the
 * screen shows, so never a password. It is asked when the pane is quiet, and no key waits for it.
 */
final class Draft {
  private final Terminal terminal;
  private final TypedLine typed;
  private final Prompts hookedPrompts = new Prompts(null, false);

  Draft(Terminal terminal, TypedLine typed) {
    this.terminal = terminal;
    this.typed = typed;
  }

  /** The hook has vouched for the prompt, so whatever stands left of the keys is one. */
  @Nullable String atHookedPrompt() {
    if (terminal.alternateScreen()) {
      return null;
    }
    CursorArea area = new CursorArea(terminal);
    String left = leftOfKeys(area);
    if (left != null) {
      hookedPrompts.learn(new Prompt(left.stripTrailing(), Kind.SHELL));
      return typed.text().strip();
    }
    ScreenLine line = ScreenLine.read(area, hookedPrompts, null);
    return line == null ? null : line.text();
  }

  @Nullable Request atPromptOf(Conversation talk) {
    CursorArea area = new CursorArea(terminal);
    String left = leftOfKeys(area);
    Prompt prompt = left == null ? null : talk.prompts.whole(left);
    if (prompt != null) {
      return request(talk, prompt, typed.text().strip());
    }
    ScreenLine line = ScreenLine.read(area, talk.prompts, null);
    return line == null ? null : request(talk, line.prompt(), line.text());
  }

  /** What stands before the keys, if they are plain and have all been echoed. */
  private @Nullable String leftOfKeys(CursorArea area) {
    return typed.plain() ? area.before(typed.text()) : null;
  }

  private static @Nullable Request request(Conversation talk, Prompt prompt, String text) {
    Kind kind = prompt.kind();
    if (kind == Kind.FOREIGN) {
      return null;
    }
    String whole = kind.continues() ? talk.unfinished() + text : text;
    Language language = kind.language == Language.BASH ? talk.occupant().dialect() : kind.language;
    return talk.request(whole, language, Author.TYPED);
  }
}
