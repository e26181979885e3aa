package dev.gatemux.tui.copy;

/** What is selected: from an anchor to the cursor, in steps of one unit. */
record Selection(Position anchor, Unit unit) {
  enum Unit {
    /** As in emacs: the later end is left out. */
    BETWEEN_CELLS,
    /** As in vi: both ends are in. */
    CELLS,
    WORDS,
    LINES
  }

  Range range(Position cursor, Sheet sheet, Motions motions, boolean vi) {
    Position start = anchor.isBefore(cursor) ? anchor : cursor;
    Position end = anchor.isBefore(cursor) ? cursor : anchor;
    return switch (unit) {
      case BETWEEN_CELLS -> new Range(start, end.atColumn(Math.min(end.x(), sheet.end(end.y()))));
      case CELLS -> new Range(start, end.atColumn(end.x() + sheet.row(end.y()).width(end.x())));
      case WORDS -> new Range(motions.word(start).start(), motions.word(end).end());
      case LINES -> {
        Position last = sheet.endOfLine(end.y());
        yield new Range(sheet.startOfLine(start.y()), last.atColumn(last.x() + (vi ? 1 : 0)));
      }
    };
  }

  /** The part of one row that the rectangle between the anchor and the cursor covers. */
  Range rectangleIn(int y, Position cursor) {
    if (y < Math.min(anchor.y(), cursor.y()) || y > Math.max(anchor.y(), cursor.y())) {
      return new Range(new Position(0, y), new Position(0, y));
    }
    boolean cursorLeftOut = unit == Unit.BETWEEN_CELLS && anchor.x() < cursor.x();
    int right = Math.max(anchor.x(), cursor.x()) + (cursorLeftOut ? 0 : 1);
    return new Range(new Position(Math.min(anchor.x(), cursor.x()), y), new Position(right, y));
  }
}
