package dev.gatemux.tui.chrome;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;

/**
 * A message that needs no answer. It lies on the bottom border, and grows upwards if it is long.
 */
public final class Notice {
  private static final int MAX_ROWS = 4;
  private static final int MARGIN = 2;

  private Notice() {}

  public static Surface draw(Theme theme, Area room, String text) {
    Ink ink = new Ink(Hue.BLUE, true, Ink.Weight.NORMAL);
    int margin = room.cols() > 8 * MARGIN ? MARGIN : 0;
    int cols = Math.max(1, room.cols() - 2 * margin - 2);
    int most = Math.min(MAX_ROWS, room.rows());
    Line whole = Line.of(text.strip().replace("\n", " · "), ink);
    List<Line> rows = new ArrayList<>(whole.clipped(cols * most).wrapped(cols));
    while (rows.size() > most) {
      Line last = rows.removeLast();
      rows.add(rows.removeLast().add(last).add("…", ink).clipped(cols));
    }
    int width = rows.size() == 1 ? rows.getFirst().width() : cols;
    Area area = new Area(room.x() + margin, room.bottom() - rows.size(), width + 2, rows.size());
    Surface surface = new Surface(theme, area);
    for (int y = 0; y < rows.size(); y++) {
      Line row = rows.get(y);
      String pad = " ".repeat(Math.max(0, width - row.width()) + 1);
      surface.put(area.x(), area.y() + y, Line.of(" ", ink).add(row).add(pad, ink));
    }
    return surface;
  }
}
