package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;

/** One line of text being edited, with readline's common keys. */
final class Field {
  static final int MAX_LENGTH = 4096;

  private final StringBuilder text = new StringBuilder();
  private final int most;
  private int cursor;

  Field(String initial) {
    this(initial, MAX_LENGTH);
  }

  Field(String initial, int most) {
    this.most = most;
    set(initial);
  }

  /** For a command of any length, whose line breaks stay and are shown as {@code ^J}. */
  static Field keeping(String command) {
    Field field = new Field("", command.length() + MAX_LENGTH);
    field.cursor = field.text.append(command).length();
    return field;
  }

  String text() {
    return text.toString();
  }

  int cursor() {
    return cursor;
  }

  /** Puts the cursor at this offset, or as near before it as it can stand. */
  void moveTo(int offset) {
    cursor = Math.min(offset, text.length());
    if (cursor > 0 && Character.isHighSurrogate(text.charAt(cursor - 1))) {
      cursor--;
    }
  }

  void set(String value) {
    text.setLength(0);
    cursor = 0;
    insert(value);
  }

  /** Adds text at the cursor, all or nothing. A pasted line break becomes a space. */
  void insert(String more) {
    if (text.length() + more.length() <= most) {
      text.insert(cursor, more.replace('\r', ' ').replace('\n', ' '));
      cursor += more.length();
    }
  }

  void key(String key) {
    switch (key) {
      case "Left", "C-b" -> cursor = previous();
      case "Right", "C-f" -> cursor = next();
      case "Home", "C-a" -> cursor = 0;
      case "End", "C-e" -> cursor = text.length();
      case "M-b", "C-Left" -> cursor = wordStart();
      case "M-f", "C-Right" -> cursor = wordEnd();
      case "BSpace", "C-h" -> delete(previous(), cursor);
      case "DC", "C-d" -> delete(cursor, next());
      case "C-w" -> delete(wordStart(), cursor);
      case "C-u" -> delete(0, text.length());
      case "C-k" -> delete(cursor, text.length());
      default -> insert(Dialog.typed(key));
    }
  }

  /** The part round the cursor that fits, with the terminal's cursor in its place. */
  Line line(int cols, Ink ink) {
    int start = Math.max(0, cursor - cols);
    if (start < cursor && Character.isLowSurrogate(text.charAt(start))) {
      start++;
    }
    while (start < cursor && Line.of(text.substring(start, cursor), ink).width() >= cols) {
      start = text.offsetByCodePoints(start, 1);
    }
    Line line = Line.of(text.substring(start, cursor), ink).caret();
    return line.add(Line.of(text.substring(cursor), ink).clipped(cols - line.width()));
  }

  private void delete(int start, int end) {
    text.delete(start, end);
    cursor = start;
  }

  private int previous() {
    return cursor == 0 ? 0 : text.offsetByCodePoints(cursor, -1);
  }

  private int next() {
    return cursor == text.length() ? cursor : text.offsetByCodePoints(cursor, 1);
  }

  private int wordStart() {
    int at = cursor;
    while (at > 0 && text.charAt(at - 1) == ' ') {
      at--;
    }
    return text.lastIndexOf(" ", at - 1) + 1;
  }

  private int wordEnd() {
    int at = cursor;
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    int space = text.indexOf(" ", at);
    return space < 0 ? text.length() : space;
  }
}
