package dev.gatemux.panes.layout;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** tmux's five layouts, in the order in which {@code next-layout} visits them. */
public enum Preset {
  EVEN_HORIZONTAL,
  EVEN_VERTICAL,
  MAIN_HORIZONTAL,
  MAIN_VERTICAL,
  TILED;

  /** The name that users type. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The one preset whose name starts with this text. */
  public static @Nullable Preset named(String prefix) {
    var matches = Arrays.stream(values()).filter(each -> each.label().startsWith(prefix)).toList();
    return matches.size() == 1 ? matches.getFirst() : null;
  }

  <P> Cell<P> build(List<P> panes, int cols, int rows, int main, int others) {
    return switch (this) {
      case EVEN_HORIZONTAL -> even(panes, Axis.HORIZONTAL, cols, rows);
      case EVEN_VERTICAL -> even(panes, Axis.VERTICAL, rows, cols);
      case MAIN_HORIZONTAL -> withMain(panes, Axis.VERTICAL, rows, cols, main, others);
      case MAIN_VERTICAL -> withMain(panes, Axis.HORIZONTAL, cols, rows, main, others);
      case TILED -> tiled(panes, cols, rows);
    };
  }

  private static <P> Cell<P> even(List<P> panes, Axis axis, int length, int breadth) {
    Cell<P> run = sized(panes.size() == 1 ? null : axis, axis, length, breadth);
    if (panes.size() == 1) {
      run.pane = panes.getFirst();
      return run;
    }
    run.size(axis, Math.max(length, panes.size() * 2 - 1));
    panes.forEach(pane -> run.add(even(List.of(pane), axis, 1, breadth)));
    run.spread(axis);
    return run;
  }

  private static <P> Cell<P> withMain(
      List<P> panes, Axis axis, int length, int breadth, int main, int others) {
    int room = Math.max(2, length - 1);
    int first = Math.clamp(others > 0 ? Math.max(main, room - others) : main, 1, room - 1);
    Cell<P> rest = even(panes.subList(1, panes.size()), axis.other(), breadth, room - first);
    int across = rest.size(axis.other());
    Cell<P> run = sized(axis, axis, room + 1, across);
    run.add(even(panes.subList(0, 1), axis, first, across));
    run.add(rest);
    return run;
  }

  private static <P> Cell<P> tiled(List<P> panes, int cols, int rows) {
    int down = (int) Math.ceil(Math.sqrt(panes.size()));
    int across = down * (down - 1) >= panes.size() ? down - 1 : down;
    int width = Math.max(1, (cols - across + 1) / across);
    int height = Math.max(1, (rows - down + 1) / down);
    var grid =
        new Cell<P>(Axis.VERTICAL, Math.max(cols, across * 2 - 1), Math.max(rows, down * 2 - 1));
    for (int start = 0; start < panes.size(); start += across) {
      List<P> line = panes.subList(start, Math.min(panes.size(), start + across));
      Cell<P> row = even(line, Axis.HORIZONTAL, line.size() * (width + 1) - 1, height);
      if (line.size() > 1) {
        row.children.getLast().adjust(Axis.HORIZONTAL, grid.cols() - row.cols());
      }
      row.size(Axis.HORIZONTAL, grid.cols());
      grid.add(row);
    }
    int used = grid.children.size() * (height + 1) - 1;
    grid.children.getLast().adjust(Axis.VERTICAL, grid.rows() - used);
    return grid;
  }

  private static <P> Cell<P> sized(@Nullable Axis kind, Axis axis, int length, int breadth) {
    return axis == Axis.HORIZONTAL
        ? new Cell<>(kind, length, breadth)
        : new Cell<>(kind, breadth, length);
  }
}
