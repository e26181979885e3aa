package dev.gatemux.tui.copy;

import org.jspecify.annotations.Nullable;

/** The last search, the match that the cursor is on, and the way to the next. */
final class Finder {
  private String text = "";
  private boolean asPattern;
  private boolean forward;
  private @Nullable Search search;
  private @Nullable Range match;

  /** Where an incremental search began, and the first row that was in view. */
  private @Nullable Position origin;

  private int originTop;

  String text() {
    return text;
  }

  /** The search whose matches are highlighted. */
  @Nullable Search shown() {
    return search;
  }

  @Nullable Range match() {
    return match;
  }

  /** The match, if the cursor is still on it or just after it. */
  @Nullable Range matchAt(Position at) {
    return match == null || at.isBefore(match.start()) || match.end().isBefore(at) ? null : match;
  }

  boolean failed() {
    return search != null && match == null;
  }

  void hide() {
    search = null;
    match = null;
  }

  /** Starts a search; with no text, repeats the last one in this direction. */
  void find(Cursor cursor, String wanted, boolean pattern, boolean down) {
    if (!wanted.isEmpty()) {
      text = wanted;
      asPattern = pattern;
      hide();
    }
    forward = down;
    again(cursor, false);
  }

  /** Searches afresh from where the typing began. */
  void findAsTyped(Cursor cursor, String typed, boolean down) {
    if (origin == null) {
      origin = cursor.at();
      originTop = cursor.top();
    }
    cursor.show(originTop);
    cursor.moveTo(origin);
    hide();
    if (!typed.isEmpty()) {
      find(cursor, typed, false, down);
    }
  }

  void stopTyping() {
    origin = null;
  }

  void again(Cursor cursor, boolean reversed) {
    if (text.isEmpty()) {
      return;
    }
    if (search == null) {
      search = new Search(cursor.sheet, text, asPattern);
    }
    boolean down = forward != reversed;
    Position from = cursor.at();
    if (match != null && match.end().equals(from) && !cursor.vi) {
      from = match.start();
    } else if (down && !cursor.vi) {
      from = from.atColumn(from.x() - 1); // emacs also finds a match that starts at the cursor
    }
    match = search.nearest(from, down);
    if (match != null) {
      cursor.leapTo(down && !cursor.vi ? match.end() : match.start());
    }
  }
}
