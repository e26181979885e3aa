package dev.gatemux.tui.copy;

import dev.gatemux.tui.input.InputEvent.Mouse;
import org.jspecify.annotations.Nullable;

/** The mouse in copy mode: drag for characters, click twice for words and thrice for lines. */
final class Pointer {
  private static final int WHEEL_ROWS = 3;

  private @Nullable Position pressedAt;
  private boolean selecting;

  /** Acts on an event; true if it has finished a selection. */
  boolean handle(Cursor cursor, Mouse mouse, int clicks) {
    Position at = cursor.sheet.cell(mouse.x(), cursor.top() + mouse.y());
    switch (mouse.kind()) {
      case WHEEL_UP -> cursor.scroll(-WHEEL_ROWS);
      case WHEEL_DOWN -> cursor.scroll(WHEEL_ROWS);
      case PRESS -> press(cursor, at, mouse.button() == 1 ? clicks : 0);
      case DRAG -> drag(cursor, at);
      case RELEASE -> {
        boolean finished = selecting;
        forget();
        return finished;
      }
      default -> {}
    }
    return false;
  }

  void forget() {
    selecting = false;
    pressedAt = null;
  }

  private void press(Cursor cursor, Position at, int clicks) {
    if (clicks > 0) {
      pressedAt = at;
      selecting = clicks > 1;
      cursor.clearSelection();
      cursor.moveTo(at);
    }
    if (clicks > 1) {
      cursor.rectangle = false;
      cursor.select(at, clicks == 2 ? Selection.Unit.WORDS : Selection.Unit.LINES);
    }
  }

  private void drag(Cursor cursor, Position at) {
    if (pressedAt == null) {
      return;
    }
    if (!selecting) {
      cursor.select(pressedAt, Selection.Unit.CELLS);
      selecting = true;
    }
    cursor.moveTo(at); // beyond the pane's top or bottom, this scrolls
  }
}
