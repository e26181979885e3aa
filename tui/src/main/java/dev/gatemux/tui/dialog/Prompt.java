package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks for a line of text at the foot of the screen, with history and a list of completions. */
public final class Prompt extends Dialog {
  private static final int MAX_HISTORY = 100;
  private static final int MAX_LISTED = 8;
  private static final int NONE = -1;

  private final String label;
  private final Field field;
  private final List<String> history;
  private final Function<String, List<Completion>> completer;
  private final Consumer<@Nullable String> done;
  private List<Completion> completions;
  private int selected = NONE;
  private int recalled;
  private String draft = "";

  /** {@code text} is the whole line once completed, and {@code row} is how the list shows it. */
  public record Completion(String text, Line row) {}

  /**
   * @param history oldest first; the entered line is added to it
   * @param done gets the line, or null if the prompt is cancelled
   */
  public Prompt(
      String label,
      String initial,
      List<String> history,
      Function<String, List<Completion>> completer,
      Consumer<@Nullable String> done) {
    this.label = label;
    this.history = history;
    this.completer = completer;
    this.done = done;
    field = new Field(initial);
    recalled = history.size();
    completions = completer.apply(initial);
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area screen = place.screen();
    int cols = Math.max(1, screen.cols() - Card.SIDES);
    boolean command = label.equals(":");
    Line input = Line.of(command ? ": " : "› ", Ink.KEY);
    input.add(field.line(Math.max(1, cols - input.width()), Ink.PLAIN));
    List<Line> rows = new ArrayList<>();
    for (Completion completion : completions) {
      int index = rows.size();
      Line row = new Line().add("  ").add(completion.row()).padTo(cols);
      rows.add((index == selected ? row.selected(cols) : row).onClick(() -> take(index)));
    }
    scroll.reveal(Math.max(0, selected));
    Dock dock = new Dock(new Text(rows, scroll)).bottom(new Text(input));
    Card card = new Card(Hue.BLUE, Line.of(command ? "Command" : label.strip(), Ink.STRONG), dock);
    int height = Math.min(card.rows() - Math.max(0, rows.size() - MAX_LISTED), screen.rows());
    Area area = new Area(screen.x(), screen.bottom() - height, screen.cols(), height);
    return Card.footnote(
        card.draw(theme, area), command ? "Tab complete · ↑↓ history · Esc close" : "");
  }

  @Override
  void onKey(String key) {
    switch (key) {
      case "Escape", "C-c", "C-g" -> cancel();
      case "Enter", "C-j" -> enter();
      case "Tab" -> complete(1);
      case "BTab" -> complete(-1);
      case "Up", "C-p" -> recall(-1);
      case "Down", "C-n" -> recall(1);
      default -> {
        field.key(key);
        edited();
      }
    }
  }

  @Override
  void onPaste(String text) {
    field.insert(text);
    edited();
  }

  @Override
  public void wheel(int direction) {
    changed();
    complete(direction);
  }

  @Override
  public void cancel() {
    close();
    done.accept(null);
  }

  private void enter() {
    String text = field.text();
    if (!text.isBlank()) {
      history.remove(text);
      history.add(text);
      if (history.size() > MAX_HISTORY) {
        history.removeFirst();
      }
    }
    close();
    done.accept(text);
  }

  private void complete(int step) {
    if (completions.size() == 1) {
      field.set(completions.getFirst().text() + " ");
      edited();
    } else if (!completions.isEmpty()) {
      take(Math.floorMod(selected == NONE && step < 0 ? -1 : selected + step, completions.size()));
    }
  }

  private void take(int index) {
    selected = index;
    field.set(completions.get(index).text());
  }

  private void recall(int step) {
    if (recalled >= history.size()) {
      draft = field.text();
    }
    recalled = Math.clamp(recalled + step, 0, history.size());
    field.set(recalled == history.size() ? draft : history.get(recalled));
    edited();
  }

  private void edited() {
    selected = NONE;
    completions = completer.apply(field.text());
  }
}
