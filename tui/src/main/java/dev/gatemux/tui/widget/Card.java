package dev.gatemux.tui.widget;

import com.googlecode.lanterna.gui2.Component;
import dev.gatemux.panes.layout.Area;

/** The titled box that every dialog stands in. */
public record Card(Hue hue, Line title, Component content) {
  /** The columns that the border and the padding take. */
  public static final int SIDES = 4;

  private static final int BORDER_ROWS = 2;
  private static final int MIN_BORDERED_COLS = 12;
  private static final int MIN_BORDERED_ROWS = 5;

  /** The rows that it takes to show all of the content. */
  public int rows() {
    return content.getPreferredSize().getRows() + BORDER_ROWS;
  }

  /** Draws the card. Where there is no room for a border, the content stands alone. */
  public Surface draw(Theme theme, Area area) {
    Surface surface = new Surface(theme, area);
    if (area.cols() < MIN_BORDERED_COLS || area.rows() < Math.min(rows(), MIN_BORDERED_ROWS)) {
      return surface.lay(content, area);
    }
    Ink ink = Ink.of(hue);
    String rule = "─".repeat(area.cols() - 2);
    surface.put(area.x(), area.y(), Line.of("╭" + rule + "╮", ink));
    surface.put(area.x(), area.bottom() - 1, Line.of("╰" + rule + "╯", ink));
    Line side = Line.of("│", ink);
    for (int y = area.y() + 1; y < area.bottom() - 1; y++) {
      surface.put(area.x(), y, side);
      surface.put(area.right() - 1, y, side);
    }
    surface.put(area.x() + 1, area.y(), spaced(title, area));
    return surface.lay(
        content,
        new Area(area.x() + 2, area.y() + 1, area.cols() - SIDES, area.rows() - BORDER_ROWS));
  }

  /** Writes a remark into the bottom border of a drawn card. */
  public static Surface footnote(Surface card, String remark) {
    Area area = card.area();
    if (!remark.isEmpty() && area.rows() >= MIN_BORDERED_ROWS && area.cols() >= MIN_BORDERED_COLS) {
      Line line = spaced(Line.of(remark, Ink.MUTED), area);
      card.put(area.right() - 2 - line.width(), area.bottom() - 1, line);
    }
    return card;
  }

  /** An area of this size at most, centred on {@code target} and then moved inside {@code room}. */
  public static Area place(int cols, int rows, Area target, Area room) {
    int width = Math.min(cols, room.cols());
    int height = Math.min(rows, room.rows());
    return new Area(
        Math.clamp(target.x() + (target.cols() - width) / 2, room.x(), room.right() - width),
        Math.clamp(target.y() + (target.rows() - height) / 2, room.y(), room.bottom() - height),
        width,
        height);
  }

  private static Line spaced(Line text, Area area) {
    return new Line().add(" ").add(text.clipped(area.cols() - SIDES - 1)).add(" ");
  }
}
