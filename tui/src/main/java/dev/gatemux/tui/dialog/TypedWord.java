package dev.gatemux.tui.dialog;

/**
 * The word that a person types to run an irreversible command. They may start on it at once, or
 * press {@code y} first as in any other confirmation: that {@code y} is not part of the word.
 */
final class TypedWord {
  private final String word;
  private final Field field = new Field("");
  private boolean started;

  TypedWord(String word) {
    this.word = word;
  }

  String word() {
    return word;
  }

  Field field() {
    return field;
  }

  /** Whether this key is a letter of the word here, and so cannot be a choice. */
  boolean claims(String key) {
    return !Dialog.typed(key).isEmpty() && (started || word.startsWith(key));
  }

  void key(String key) {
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
    boolean right = field.text().equals(word);
    field.set("");
    started = false;
    return right;
  }
}
