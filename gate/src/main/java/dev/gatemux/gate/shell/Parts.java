package dev.gatemux.gate.shell;

import java.util.ArrayList;
import java.util.List;

/** Collects a word as it is read, joining neighbouring text that is quoted alike. */
final class Parts {
  private final Cursor in;
  private final int start;
  private final List<Part> parts = new ArrayList<>(2);
  private final StringBuilder run = new StringBuilder();
  private boolean inRun;
  private boolean runQuoted;
  private int runStart;
  private int runEnd;

  Parts(Cursor in) {
    this.in = in;
    this.start = in.offset();
  }

  /** Takes the next character as it stands. */
  void take(boolean quoted) {
    open(quoted, in.offset());
    run.append((char) in.peek());
    in.skip(1);
    runEnd = in.offset();
  }

  /** Adds the meaning of what has been read since the offset {@code from}. */
  void text(CharSequence text, boolean quoted, int from) {
    open(quoted, from);
    run.append(text);
    runEnd = in.offset();
  }

  void add(Part part) {
    close();
    parts.add(part);
  }

  /** Takes a backslash and the character that it quotes. */
  void takeEscaped() {
    int from = in.offset();
    in.skip(1);
    text(in.next(1), true, from);
  }

  /** Takes {@code ~} or {@code ~user} if a slash, the word's end or {@code closer} follows. */
  boolean takeTilde(char closer) {
    if (in.peek() != '~') {
      return false;
    }
    int length = 1;
    while (Cursor.isNameCharacter(in.peek(length)) || "+-.".indexOf(in.peek(length)) >= 0) {
      length++;
    }
    int after = in.peek(length);
    if (after != '/' && after != closer && !Cursor.endsWord(after)) {
      return false;
    }
    int from = in.offset();
    add(new Part.Tilde(in.next(length).substring(1), from, in.offset()));
    return true;
  }

  Word word() {
    close();
    return new Word(parts, start, in.offset());
  }

  private void open(boolean quoted, int from) {
    if (!inRun || runQuoted != quoted) {
      close();
      inRun = true;
      runQuoted = quoted;
      runStart = from;
    }
  }

  private void close() {
    if (inRun) {
      parts.add(new Part.Literal(run.toString(), runQuoted, runStart, runEnd));
      run.setLength(0);
      inRun = false;
    }
  }
}
