package dev.gatemux.tui.dialog;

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

/** Text to read and scroll, such as the output of a command given at the prompt. */
public final class Pager extends Dialog {
  private static final int MIN_COLS = 40;

  private final String title;
  private final List<Line> lines;

  public Pager(String title, String text) {
    this.title = title;
    lines = text.lines().map(line -> new Line().add(line.replace("\t", "  "))).toList();
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area screen = place.screen();
    int room = Math.max(1, screen.cols() - Card.SIDES);
    int cols = Math.min(Math.max(MIN_COLS, Text.widest(lines)), room);
    List<Line> rows = new ArrayList<>();
    for (Line line : lines) {
      rows.addAll(line.wrapped(cols));
    }
    Card card = new Card(Hue.BLUE, Line.of(title, Ink.STRONG), new Text(rows, scroll));
    Surface surface = card.draw(theme, Card.place(cols + Card.SIDES, card.rows(), screen, screen));
    String position = scroll.position();
    return Card.footnote(surface, (position.isEmpty() ? "" : position + " · ") + "Esc close");
  }

  @Override
  void onKey(String key) {
    switch (key) {
      case "Escape", "C-c", "q", "Enter" -> cancel();
      case "j" -> scroll.by(1);
      case "k" -> scroll.by(-1);
      case "Space" -> scroll.by(scroll.page());
      default -> scrolls(key);
    }
  }
}
