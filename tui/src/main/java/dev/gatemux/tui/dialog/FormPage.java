package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Texts to type and choices to make, which Enter hands in, with an answer below them. */
public final class FormPage extends Page {
  private static final int LABEL_COLS = 14;

  /** One question of the form. */
  public static final class Input {
    private final String label;
    private final String help;
    private final List<String> choices;
    private final Field field;

    private Input(String label, String help, List<String> choices, String initial) {
      this.label = label;
      this.help = help;
      this.choices = choices;
      field = new Field(initial);
    }

    public String value() {
      return field.text().strip();
    }

    private void step(int by) {
      field.set(choices.get(Math.floorMod(choices.indexOf(value()) + by, choices.size())));
    }

    private void key(String key) {
      if (choices.isEmpty()) {
        field.key(key);
      } else if (key.equals("Left")) {
        step(-1);
      } else if (key.equals("Right") || key.equals("Space")) {
        step(1);
      }
    }

    private Line line(boolean focused, int cols) {
      Line line = Line.of(" " + label, focused ? Ink.KEY : Ink.PLAIN).padTo(LABEL_COLS);
      if (!choices.isEmpty()) {
        return line.add("‹ " + value() + " ›", focused ? Ink.SELECTED : Ink.PLAIN);
      }
      line.add("› ", focused ? Ink.KEY : Ink.MUTED);
      return focused
          ? line.add(field.line(Math.max(1, cols - line.width()), Ink.PLAIN))
          : line.add(field.text());
    }
  }

  private final String verb;
  private final List<Input> inputs = new ArrayList<>();
  private Runnable entered = () -> {};
  private Runnable edited = () -> {};
  private IntFunction<List<Line>> answer = _ -> List.of();
  private int focus;

  /** {@code verb} is what Enter does, such as {@code save}. */
  public FormPage(String title, String verb) {
    super(title);
    this.verb = verb;
  }

  public Input text(String label, String initial, String help) {
    return choice(label, List.of(), initial, help);
  }

  public Input choice(String label, List<String> choices, String initial, String help) {
    inputs.add(new Input(label, help, choices, initial));
    return inputs.getLast();
  }

  public FormPage onEnter(Runnable action) {
    entered = action;
    return this;
  }

  public FormPage onEdit(Runnable action) {
    edited = action;
    return this;
  }

  /** Shows these rows, made for a width, below the questions. */
  public void answer(IntFunction<List<Line>> rows) {
    answer = rows;
  }

  @Override
  List<Line> body(int cols) {
    List<Line> lines = new ArrayList<>(List.of(new Line()));
    for (int i = 0; i < inputs.size(); i++) {
      int index = i;
      lines.add(inputs.get(i).line(i == focus, cols).padTo(cols).onClick(() -> click(index)));
    }
    lines.add(new Line());
    lines.addAll(answer.apply(cols));
    return lines;
  }

  private void click(int index) {
    focus = index;
    if (!inputs.get(index).choices.isEmpty()) {
      key("Right");
    }
  }

  @Override
  String help() {
    return inputs.get(focus).help;
  }

  @Override
  String keys() {
    return (inputs.size() > 1 ? "Tab next · " : "")
        + (inputs.get(focus).choices.isEmpty() ? "" : "←→ change · ")
        + (scroll.position().isEmpty() ? "" : "PgDn more · ")
        + "Enter "
        + verb;
  }

  @Override
  boolean key(String key) {
    switch (key) {
      case "Up", "BTab" -> move(-1);
      case "Down", "Tab" -> move(1);
      case "PPage" -> scroll.by(-scroll.page());
      case "NPage" -> scroll.by(scroll.page());
      case "Enter" -> entered.run();
      default -> {
        inputs.get(focus).key(key);
        move(0);
        edited.run();
      }
    }
    return true;
  }

  @Override
  void paste(String text) {
    if (inputs.get(focus).choices.isEmpty()) {
      inputs.get(focus).field.insert(text);
      edited.run();
    }
  }

  @Override
  void wheel(int direction) {
    scroll.by(direction);
  }

  private void move(int by) {
    focus = Math.floorMod(focus + by, inputs.size());
    scroll.reveal(focus == 0 ? 0 : focus + 1);
  }
}
