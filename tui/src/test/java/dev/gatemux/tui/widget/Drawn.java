package dev.gatemux.tui.widget;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.vt.Glyphs;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.tui.frame.Display;
import dev.gatemux.tui.frame.Frame;
import java.util.List;

/** Surfaces on a screen, for a test to read. */
public record Drawn(Frame frame) {
  public static final Theme THEME = new Theme(Display.FULL);

  public static Drawn of(Area screen, List<Surface> surfaces) {
    Frame frame = new Frame(screen.cols(), screen.rows());
    surfaces.forEach(surface -> surface.showOn(frame));
    return new Drawn(frame);
  }

  public String text() {
    return frame.text();
  }

  /** The first cell of the first place that shows this text. */
  public Area find(String text) {
    for (int y = 0; y < frame.rows(); y++) {
      String row = frame.row(y).text();
      if (row.contains(text)) {
        return new Area(Glyphs.width(row.substring(0, row.indexOf(text))), y, 1, 1);
      }
    }
    throw new AssertionError("no \"" + text + "\" in\n" + text());
  }

  public Style styleOf(String text) {
    Area at = find(text);
    return frame.row(at.y()).style(at.x());
  }
}
