package dev.gatemux.tui.widget;

import dev.gatemux.panes.layout.Area;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of text. With a {@link Scroll}, it shows a bar in the column to its right when too tall. */
public final class Text extends Piece {
  private final List<Line> lines;
  private final @Nullable Scroll scroll;

  public Text(Line line) {
    this(List.of(line), null);
  }

  public Text(List<Line> lines, @Nullable Scroll scroll) {
    this(lines, widest(lines), scroll);
  }

  /** For a long list that makes its rows on demand: only those in sight are asked for. */
  public Text(List<Line> lines, int cols, @Nullable Scroll scroll) {
    super(cols, lines.size());
    this.lines = lines;
    this.scroll = scroll;
  }

  public static int widest(List<Line> lines) {
    int widest = 0;
    for (Line line : lines) {
      widest = Math.max(widest, line.width());
    }
    return widest;
  }

  @Override
  protected void paint(Surface surface, Area area) {
    int top = scroll == null ? 0 : scroll.settle(lines.size(), area.rows());
    for (int row = 0; row < area.rows() && top + row < lines.size(); row++) {
      surface.put(area.x(), area.y() + row, lines.get(top + row).clipped(area.cols()));
    }
    if (scroll != null && lines.size() > area.rows()) {
      paintBar(surface, area, top);
    }
  }

  private void paintBar(Surface surface, Area area, int top) {
    int length = Math.max(1, area.rows() * area.rows() / lines.size());
    int start = (int) ((long) top * (area.rows() - length) / (lines.size() - area.rows()));
    for (int row = start; row < start + length; row++) {
      surface.put(area.right(), area.y() + row, Line.of("▐", Ink.MUTED));
    }
  }
}
