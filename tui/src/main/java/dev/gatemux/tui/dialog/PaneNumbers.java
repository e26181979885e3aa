package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;

/** The large number that {@code display-panes} shows on a pane. */
public final class PaneNumbers {
  private static final int DIGIT_COLS = 3;
  private static final int DIGIT_ROWS = 5;

  /** Each digit as five rows of three bits, which is one octal figure a row. */
  private static final List<String> DIGITS =
      List.of(
          "75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717");

  private PaneNumbers() {}

  public static Surface draw(Theme theme, Area pane, int index, boolean active) {
    Hue hue = active ? Hue.BLUE : Hue.NONE;
    List<Line> rows = large(Integer.toString(index), hue);
    rows.add(Line.of(" " + index + "  " + pane.cols() + "x" + pane.rows() + " ", Ink.STRONG));
    int cols = Math.max(rows.getFirst().width(), rows.getLast().width());
    if (cols > pane.cols() || rows.size() > pane.rows()) {
      rows = List.of(Labels.pill(Integer.toString(index), hue));
      cols = rows.getFirst().width();
    }
    Area area = Card.place(cols, rows.size(), pane, pane);
    Surface surface = new Surface(theme, area);
    for (int y = 0; y < rows.size(); y++) {
      surface.put(area.x() + (cols - rows.get(y).width()) / 2, area.y() + y, rows.get(y));
    }
    return surface;
  }

  private static List<Line> large(String number, Hue hue) {
    List<Line> rows = new ArrayList<>();
    for (int y = 0; y < DIGIT_ROWS; y++) {
      Line row = new Line().add("  ");
      for (int i = 0; i < number.length(); i++) {
        int bits = DIGITS.get(number.charAt(i) - '0').charAt(y) - '0';
        for (int bit = DIGIT_COLS - 1; bit >= 0; bit--) {
          row.add("  ", ((bits >> bit) & 1) == 1 ? Ink.pill(hue) : Ink.PLAIN);
        }
        row.add("  ");
      }
      rows.add(row);
    }
    return rows;
  }
}
