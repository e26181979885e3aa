package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;

/**
 * The word that a person types to run an irreversible command. They may start on it at once, or
 * press {@code y} first as in any other confirmation: that {@code y} is not part of the word.
 */
final class TypedWord {
  private final String word;
  private final Field field = new Field("");
  private boolean started;
  private boolean wrong;

  TypedWord(String word) {
    this.word = word;
  }

  /** The request for the word, and the field. {@code action} is what the word does. */
  List<Line> rows(String action, int cols) {
    Line ask = new Line().add(wrong ? "That is not the word. Type " : "Type ");
    ask.add(word, Ink.of(Hue.RED).bold()).add(" and Enter to ");
    List<Line> rows = new ArrayList<>(ask.add(action, Ink.STRONG).wrapped(cols));
    rows.add(Line.of("› ", Ink.KEY).add(field.line(Math.max(1, cols - 2), Ink.STRONG)));
    return rows;
  }

  /** Whether this key is a letter of the word here, and so cannot be a choice. */
  boolean claims(String key) {
    return !Dialog.typed(key).isEmpty() && (started || word.startsWith(key));
  }

  void key(String key) {
    wrong = false;
    String typed = Dialog.typed(key);
    boolean afterChoice = field.text().equals("y") && !word.startsWith("y" + typed);
    if (!typed.isEmpty() && afterChoice) {
      field.set("");
    }
    if (started || !key.equals("y") || word.startsWith("y")) {
      field.key(key);
    }
    started = !typed.isEmpty() || !field.text().isEmpty();
  }

  boolean empty() {
    return field.text().isEmpty();
  }

  /** Whether the word is right; if not, the person starts again. */
  boolean submit() {
    wrong = !field.text().equals(word);
    field.set("");
    started = false;
    return !wrong;
  }
}
