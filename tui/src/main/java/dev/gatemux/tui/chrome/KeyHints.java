package dev.gatemux.tui.chrome;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;

/** The keys that can follow the prefix, in columns. It takes no key itself. */
public final class KeyHints {
  private static final int COLUMN_COLS = 25;
  private static final int WIDE_COLUMN_COLS = 38;
  private static final int WIDE_SCREEN_COLS = 150;
  private static final int MAX_KEY_COLS = 7;

  /** The keys that do one thing. */
  public record Hint(String keys, String note) {}

  private KeyHints() {}

  /** {@code rest} says where the keys that do not fit can be found. */
  public static Surface draw(Theme theme, Area room, String title, List<Hint> hints, String rest) {
    int inner = Math.max(1, room.cols() - Card.SIDES);
    int columns =
        Math.max(1, inner / (room.cols() < WIDE_SCREEN_COLS ? COLUMN_COLS : WIDE_COLUMN_COLS));
    int cols = inner / columns;
    int rows = Math.clamp(Math.ceilDiv(hints.size(), columns), 1, Math.max(1, room.rows() - 8));
    List<Line> lines = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      lines.add(new Line());
    }
    for (int column = 0; column < columns && column * rows < hints.size(); column++) {
      List<Hint> part = hints.subList(column * rows, Math.min(hints.size(), (column + 1) * rows));
      int keys = part.stream().mapToInt(hint -> hint.keys().length()).max().orElse(0);
      for (int row = 0; row < part.size(); row++) {
        Line cell = Line.of(part.get(row).keys(), Ink.KEY).padTo(Math.min(keys, MAX_KEY_COLS));
        cell.add(" " + part.get(row).note());
        lines.get(row).padTo(column * cols).add(cell.clipped(cols - 1));
      }
    }
    Card card = new Card(Hue.BLUE, Line.of(title, Ink.STRONG), new Text(lines, null));
    int height = Math.min(card.rows(), room.rows());
    Area area = new Area(room.x(), room.bottom() - height, room.cols(), height);
    return Card.footnote(card.draw(theme, area), rest);
  }
}
