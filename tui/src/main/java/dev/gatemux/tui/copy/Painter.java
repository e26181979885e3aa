package dev.gatemux.tui.copy;

import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.Glyphs;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.tui.frame.Frame;
import org.jspecify.annotations.Nullable;

/** Draws copy mode into one rectangle. Highlights are reversed, so they show without colour. */
record Painter(Frame frame, int left, int top, int width, int height) {
  private static final Style SELECTED = reversed(3);
  private static final Style MATCH = reversed(6);
  private static final Style CURRENT_MATCH = reversed(5).with(Style.BOLD);
  private static final Style MARK = reversed(1);

  private static Style reversed(int colour) {
    return Style.PLAIN.withForeground(Colour.basic(colour)).with(Style.REVERSE);
  }

  void text(Cursor cursor, Finder finder, @Nullable Position mark) {
    int shown = Math.min(height, cursor.sheet.height());
    Search search = finder.shown();
    for (int line = 0; line < shown; line++) {
      int y = cursor.top() + line;
      frame.blit(cursor.sheet.row(y), left, top + line, width);
      if (search != null) {
        for (Range match : search.matches(y)) {
          highlight(match, y, line, match.equals(finder.match()) ? CURRENT_MATCH : MATCH);
        }
      }
      if (mark != null) {
        highlight(new Range(mark, mark.atColumn(mark.x() + 1)), y, line, MARK);
      }
      highlight(cursor.selectedIn(y), y, line, SELECTED);
    }
    frame.fill(left, top + shown, width, height - shown, Style.PLAIN);
  }

  /** A note in the top right corner. */
  void corner(String note) {
    String shown = Glyphs.crop(note, width);
    frame.put(left + width - Glyphs.width(shown), top, shown, SELECTED);
  }

  /** A line that is being typed, whose end stays in view. Gives the column after it. */
  int question(String line) {
    while (!line.isEmpty() && Glyphs.width(line) >= width) {
      line = line.substring(line.offsetByCodePoints(0, 1));
    }
    frame.fill(left, top + height - 1, width, 1, SELECTED);
    return frame.put(left, top + height - 1, line, SELECTED);
  }

  private void highlight(@Nullable Range range, int y, int line, Style style) {
    if (range != null) {
      int from = range.from(y);
      frame.restyle(left + from, top + line, Math.min(width, range.to(y, width)) - from, style);
    }
  }
}
