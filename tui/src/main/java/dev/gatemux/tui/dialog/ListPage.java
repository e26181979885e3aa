package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows to choose from or remove. They are asked for afresh each time, and are never empty. */
public final class ListPage extends Page {
  private static final int NAME_COLS = 26;

  /** A row, which does nothing until it is given something to do. */
  public record Row(Line line, String help, @Nullable Runnable choose, @Nullable Runnable remove) {
    public static Row of(String name, Line value, String help) {
      return new Row(new Line().add(name + "  ").padTo(NAME_COLS).add(value), help, null, null);
    }

    public static Row of(String name, String value, String help) {
      return of(name, Line.of(value, Ink.MUTED), help);
    }

    /** A row that stands for something to do, not for a thing. */
    public static Row action(String name, String help, Runnable choose) {
      return new Row(Line.of(name, Ink.KEY), help, choose, null);
    }

    public Row onChoose(Runnable action) {
      return new Row(line, help, action, remove);
    }

    public Row onRemove(Runnable action) {
      return new Row(line, help, choose, action);
    }
  }

  private final Supplier<List<Row>> source;
  private List<Row> rows;
  private int selected;

  public ListPage(String title, Supplier<List<Row>> source) {
    super(title);
    this.source = source;
    rows = source.get();
  }

  public ListPage selecting(int row) {
    selected = row;
    return this;
  }

  @Override
  List<Line> body(int cols) {
    rows = source.get();
    wheel(0);
    List<Line> lines = new ArrayList<>(List.of(new Line()));
    for (int i = 0; i < rows.size(); i++) {
      int index = i;
      Line line = new Line().add(" ").add(rows.get(i).line()).padTo(cols);
      Runnable click =
          () -> {
            selected = index;
            key("Enter");
          };
      lines.add((i == selected ? line.selected(cols) : line).onClick(click));
    }
    scroll.reveal(selected == 0 ? 0 : selected + 1);
    return lines;
  }

  @Override
  String help() {
    return rows.get(selected).help();
  }

  @Override
  String keys() {
    Row row = rows.get(selected);
    return "↑↓ move"
        + (row.choose() == null ? "" : " · Enter choose")
        + (row.remove() == null ? "" : " · d remove");
  }

  /** Keys act on the rows as they were last drawn, which is what the person saw. */
  @Override
  boolean key(String key) {
    switch (key) {
      case "Up", "k", "C-p", "BTab" -> wheel(-1);
      case "Down", "j", "C-n", "Tab" -> wheel(1);
      case "PPage" -> wheel(-scroll.page());
      case "NPage" -> wheel(scroll.page());
      case "Home" -> wheel(-rows.size());
      case "End" -> wheel(rows.size());
      case "Enter", "Space" -> run(rows.get(selected).choose());
      case "d", "DC" -> run(rows.get(selected).remove());
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  void wheel(int direction) {
    selected = Math.clamp(selected + direction, 0, rows.size() - 1);
  }

  private static void run(@Nullable Runnable action) {
    if (action != null) {
      action.run();
    }
  }
}
