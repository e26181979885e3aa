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

/** A few choices, each taken by its number, its first letter, a click, or the arrows and Enter. */
public final class Menu extends Dialog {
  private final String title;
  private final List<Choice> choices;
  private final int current;
  private int selected;

  public record Choice(String name, String meaning, Runnable choose) {}

  /** {@code current} is the choice in force, which is marked and selected. */
  public Menu(String title, List<Choice> choices, int current) {
    this.title = title;
    this.choices = choices;
    this.current = current;
    selected = current;
  }

  @Override
  Surface draw(Theme theme, Place place) {
    int names = choices.stream().mapToInt(choice -> choice.name().length()).max().orElse(0);
    List<Line> rows = new ArrayList<>();
    for (Choice choice : choices) {
      Line row = Line.of(" " + (rows.size() + 1), Ink.KEY);
      row.add(rows.size() == current ? " ● " : "   ").add(choice.name(), Ink.STRONG);
      rows.add(row.padTo(names + 7).add(choice.meaning() + " ", Ink.MUTED));
    }
    int cols = Math.max(1, Math.min(Text.widest(rows), place.screen().cols() - Card.SIDES));
    rows.set(selected, rows.get(selected).selected(cols));
    for (int i = 0; i < rows.size(); i++) {
      int index = i;
      rows.get(i).padTo(cols).onClick(() -> choose(index));
    }
    rows.addFirst(new Line());
    rows.add(new Line());
    scroll.reveal(selected + 1);
    Card card = new Card(Hue.BLUE, Line.of(title, Ink.STRONG), new Text(rows, scroll));
    Area area = Card.place(cols + Card.SIDES, card.rows(), place.screen(), place.screen());
    return Card.footnote(card.draw(theme, area), "↑↓ move · Enter choose · Esc close");
  }

  @Override
  void onKey(String key) {
    switch (key) {
      case "Escape", "C-c", "q" -> cancel();
      case "Up", "k", "C-p", "BTab" -> wheel(-1);
      case "Down", "j", "C-n", "Tab" -> wheel(1);
      case "Home" -> selected = 0;
      case "End" -> selected = choices.size() - 1;
      case "Enter", "Space" -> choose(selected);
      default -> find(key);
    }
  }

  @Override
  public void wheel(int direction) {
    changed();
    selected = Math.clamp(selected + direction, 0, choices.size() - 1);
  }

  /** A number chooses. A letter only moves, because two names may start alike. */
  private void find(String key) {
    for (int step = 1; step <= choices.size(); step++) {
      int index = (selected + step) % choices.size();
      if (key.equals(Integer.toString(index + 1))) {
        choose(index);
        return;
      }
      if (choices.get(index).name().substring(0, 1).equalsIgnoreCase(key)) {
        selected = index;
        return;
      }
    }
  }

  private void choose(int index) {
    close();
    choices.get(index).choose().run();
  }
}
