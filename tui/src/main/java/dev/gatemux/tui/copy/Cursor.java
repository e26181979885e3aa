package dev.gatemux.tui.copy;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Where the user is in a sheet: the cursor, the rows in view, and the selection. */
final class Cursor {
  final Sheet sheet;
  final Motions motions;
  final boolean vi;
  boolean rectangle;

  private Position at;
  private int top;

  /** The column to return to when moving through shorter rows. */
  private int wantedColumn = Integer.MAX_VALUE;

  private @Nullable Selection selection;

  /** The selection's other end, once it has stopped following the cursor. */
  private @Nullable Position stoppedAt;

  Cursor(Sheet sheet, boolean vi, String separators) {
    this.sheet = sheet;
    this.vi = vi;
    motions = new Motions(sheet, separators);
    at = sheet.terminalCursor();
  }

  Position at() {
    return at;
  }

  /** The first row in view. */
  int top() {
    return top;
  }

  /** Moves, and scrolls as little as keeps the cursor in view. */
  void moveTo(Position target) {
    at = sheet.cell(target.x(), target.y());
    show(Math.clamp(top, at.y() - sheet.height() + 1, at.y()));
  }

  /** Moves; a place out of view is brought to the middle, so that its surroundings show. */
  void leapTo(Position target) {
    if (target.y() < top || target.y() >= top + sheet.height()) {
      show(target.y() - sheet.height() / 2);
    }
    moveTo(target);
  }

  void moveAcross(boolean forward) {
    if (!rectangle) {
      moveTo(forward ? sheet.next(at) : sheet.previous(at));
    } else {
      int step = forward ? sheet.row(at.y()).width(at.x()) : -1;
      moveTo(at.atColumn(Math.min(at.x() + step, sheet.cols() - 1)));
    }
  }

  /** As in tmux, a cursor that has left the end of some text keeps to the ends of rows. */
  void moveDown(int rows) {
    if (at.x() != sheet.end(at.y())) {
      wantedColumn = at.x() > sheet.end(at.y()) ? Integer.MAX_VALUE : at.x();
    }
    int y = Math.clamp(at.y() + rows, sheet.first(), sheet.last());
    moveTo(new Position(rectangle ? at.x() : Math.min(wantedColumn, sheet.end(y)), y));
  }

  /** Scrolls under the cursor, which keeps its place in the view. */
  void scroll(int rows) {
    int before = top;
    show(top + rows);
    moveDown(top - before);
  }

  /** Scrolls, or moves the cursor instead if the view cannot go so far. */
  void page(int rows) {
    int before = top;
    scroll(rows);
    if (top - before != rows) {
      moveDown(rows);
    }
  }

  void show(int firstRow) {
    top = Math.clamp(firstRow, sheet.first(), 0);
  }

  void select(Position anchor, Selection.Unit unit) {
    selection = new Selection(anchor, unit);
    stoppedAt = null;
  }

  void beginSelection() {
    select(at, vi ? Selection.Unit.CELLS : Selection.Unit.BETWEEN_CELLS);
  }

  void stopSelection() {
    stoppedAt = at;
  }

  void clearSelection() {
    selection = null;
  }

  boolean hasSelection() {
    return selection != null;
  }

  boolean isSelecting() {
    return selection != null && stoppedAt == null;
  }

  void swapEnds() {
    if (selection != null) {
      Position anchor = selection.anchor();
      select(selectionEnd(), selection.unit());
      moveTo(anchor);
    }
  }

  /** A range that covers what is selected of one row, if anything is selected at all. */
  @Nullable Range selectedIn(int y) {
    if (selection == null) {
      return null;
    }
    return rectangle
        ? selection.rectangleIn(y, selectionEnd())
        : selection.range(selectionEnd(), sheet, motions, vi);
  }

  String selectedText() {
    if (selection == null) {
      return "";
    }
    Position end = selectionEnd();
    if (!rectangle) {
      return sheet.text(selection.range(end, sheet, motions, vi));
    }
    StringJoiner text = new StringJoiner("\n");
    int anchor = selection.anchor().y();
    for (int y = Math.min(anchor, end.y()); y <= Math.max(anchor, end.y()); y++) {
      Range part = selection.rectangleIn(y, end);
      text.add(sheet.row(y).text(part.start().x(), Math.min(part.end().x(), sheet.end(y))));
    }
    return text.toString();
  }

  private Position selectionEnd() {
    return stoppedAt == null ? at : stoppedAt;
  }
}
