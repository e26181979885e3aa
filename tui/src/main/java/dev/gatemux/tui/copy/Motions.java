package dev.gatemux.tui.copy;

import java.util.function.Predicate;

/** Where each movement through the text ends. One that finds nothing stays where it is. */
final class Motions {
  private static final String OPENING = "([{";
  private static final String CLOSING = ")]}";

  private enum Kind {
    SPACE,
    SEPARATOR,
    WORD
  }

  private final Sheet sheet;
  private final String separators;

  /** Words end at spaces and at the separators, a run of which is a word too. */
  Motions(Sheet sheet, String separators) {
    this.sheet = sheet;
    this.separators = separators;
  }

  Position nextWord(Position from) {
    return skip(skip(from, kind(from)), Kind.SPACE);
  }

  /** The end of this word or the next: its last character in vi, the cell after that in emacs. */
  Position nextWordEnd(Position from, boolean vi) {
    Position start = skip(vi ? sheet.next(from) : from, Kind.SPACE);
    Position after = skip(start, kind(start));
    return vi && start.isBefore(after) ? sheet.previous(after) : after;
  }

  Position previousWord(Position from) {
    Position at = sheet.previous(from);
    return word(kind(at) == Kind.SPACE ? sheet.previous(startOfRun(at)) : at).start();
  }

  /** The word at a position; on a space, that space. */
  Range word(Position at) {
    return kind(at) == Kind.SPACE
        ? new Range(at, at.atColumn(Math.min(at.x() + 1, sheet.end(at.y()))))
        : new Range(startOfRun(at), skip(at, kind(at)));
  }

  Position indentation(Position from) {
    Position text = skip(sheet.startOfLine(from.y()), Kind.SPACE);
    return text.isBefore(sheet.endOfLine(from.y())) ? text : sheet.startOfLine(from.y());
  }

  /** The next empty row beyond some text, upwards if the step is negative. */
  Position paragraph(Position from, int step) {
    int limit = step < 0 ? sheet.first() : sheet.last();
    int y = from.y();
    while (y != limit && sheet.end(y) == 0) {
      y += step;
    }
    while (y != limit && sheet.end(y) > 0) {
      y += step;
    }
    return new Position(step < 0 ? 0 : sheet.end(y), y);
  }

  /** A character within the line; with {@code stopShort}, the cell on this side of it. */
  Position jump(Position from, int character, boolean forward, boolean stopShort) {
    Position start = stopShort ? step(from, forward) : from;
    Position limit = forward ? sheet.endOfLine(from.y()) : sheet.startOfLine(from.y());
    Predicate<Position> beyond = at -> forward ? !at.isBefore(limit) : at.isBefore(limit);
    Position found = find(start, forward, beyond.or(at -> sheet.character(at) == character));
    if (found.equals(start) || beyond.test(found)) {
      return from;
    }
    return stopShort ? step(found, !forward) : found;
  }

  /** The partner of the bracket under the cursor, or of the nearest one in its row. */
  Position matchingBracket(Position from, boolean lookAhead) {
    Predicate<Position> isBracket = at -> (OPENING + CLOSING).indexOf(sheet.character(at)) >= 0;
    Position bracket =
        isBracket.test(from) ? from : find(from, lookAhead, isBracket.or(at -> at.y() != from.y()));
    if (bracket.y() != from.y() || !isBracket.test(bracket)) {
      return from;
    }
    int own = sheet.character(bracket);
    boolean forward = OPENING.indexOf(own) >= 0;
    int partner = (CLOSING + OPENING).charAt((OPENING + CLOSING).indexOf(own));
    int[] depth = {1};
    Position found =
        find(
            bracket,
            forward,
            at -> {
              int character = sheet.character(at);
              depth[0] += character == own ? 1 : character == partner ? -1 : 0;
              return depth[0] == 0;
            });
    return depth[0] == 0 ? found : from;
  }

  /** The nearest prompt in another row, or the nearest start of a command's output. */
  Position prompt(Position from, int step, boolean output) {
    for (int y = from.y() + step; y >= sheet.first() && y <= sheet.last(); y += step) {
      if (output ? sheet.row(y).startsOutput() : sheet.row(y).promptColumn() >= 0) {
        return new Position(output ? 0 : sheet.row(y).promptColumn(), y);
      }
    }
    return from;
  }

  /** What the last command to start in or above a row has printed; empty if none is marked. */
  Range output(int row) {
    Position below = new Position(0, row + 1);
    Position start = prompt(below, -1, true);
    if (start.equals(below)) {
      return new Range(new Position(0, row), new Position(0, row));
    }
    Position above = new Position(0, start.y() - 1);
    Position end = prompt(above, 1, false);
    return new Range(start, end.equals(above) ? sheet.terminalCursor() : end);
  }

  private Kind kind(Position at) {
    int character = sheet.character(at);
    return character == ' '
        ? Kind.SPACE
        : separators.indexOf(character) >= 0 ? Kind.SEPARATOR : Kind.WORD;
  }

  /** The first position from here on that is of another kind, or the very end. */
  private Position skip(Position at, Kind kind) {
    while (kind(at) == kind && !sheet.next(at).equals(at)) {
      at = sheet.next(at);
    }
    return at;
  }

  private Position startOfRun(Position at) {
    Kind kind = kind(at);
    while (kind(sheet.previous(at)) == kind && !sheet.previous(at).equals(at)) {
      at = sheet.previous(at);
    }
    return at;
  }

  private Position step(Position at, boolean forward) {
    return forward ? sheet.next(at) : sheet.previous(at);
  }

  /** The first position beyond this one that passes a test, or else this one. */
  private Position find(Position from, boolean forward, Predicate<Position> test) {
    for (Position at = from; !step(at, forward).equals(at); ) {
      at = step(at, forward);
      if (test.test(at)) {
        return at;
      }
    }
    return from;
  }
}
