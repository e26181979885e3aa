package dev.gatemux.tui.copy;

import dev.gatemux.tui.input.Key;
import org.jspecify.annotations.Nullable;

/** The argument that a command lacks, while it is typed on the pane's last row. */
final class Question {
  private static final int MAX_LENGTH = 1024;

  final String command;

  /** How often the command is to run. */
  final int count;

  private final String label;
  private final StringBuilder typed = new StringBuilder();

  private Question(String command, int count, String label) {
    this.command = command;
    this.count = count;
    this.label = label;
  }

  /** The question for a command that needs an argument; null for any other. */
  static @Nullable Question of(String command, int count) {
    String label =
        switch (command) {
          case "search-forward", "search-forward-text", "search-forward-incremental" ->
              "Search down";
          case "search-backward", "search-backward-text", "search-backward-incremental" ->
              "Search up";
          case "jump-forward", "jump-to-forward" -> "Jump forward to";
          case "jump-backward", "jump-to-backward" -> "Jump back to";
          case "goto-line" -> "Go to line";
          default -> null;
        };
    return label == null ? null : new Question(command, count, label);
  }

  boolean isSearch() {
    return command.startsWith("search");
  }

  boolean isForward() {
    return command.contains("forward");
  }

  boolean takesOneCharacter() {
    return command.startsWith("jump");
  }

  String typed() {
    return typed.toString();
  }

  String shown() {
    return label + ": " + typed;
  }

  void add(String text) {
    text.codePoints()
        .filter(character -> !Character.isISOControl(character))
        .limit(Math.max(0, MAX_LENGTH - typed.length()))
        .forEach(typed::appendCodePoint);
  }

  void edit(Key key) {
    if (key.isText()) {
      add(Character.toString(key.code()));
    } else if (key.equals(Key.ctrl('u'))) {
      typed.setLength(0);
    } else if (key.equals(Key.ctrl('w'))) {
      typed.setLength(typed().stripTrailing().lastIndexOf(' ') + 1);
    } else if ((key.equals(Key.BACKSPACE) || key.equals(Key.ctrl('h'))) && !typed.isEmpty()) {
      typed.setLength(typed.offsetByCodePoints(typed.length(), -1));
    }
  }
}
