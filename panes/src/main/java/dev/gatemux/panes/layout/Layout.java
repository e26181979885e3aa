package dev.gatemux.panes.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A tree of panes that fills a window.
 *
 * <p>Every deliberate change remembers the sizes that it left, and {@link #resize} always starts
 * from those. So the result depends only on the window's present size, and a terminal that shrinks
 * to nothing and comes back finds every border where it was. A pane never has less than one cell:
 * the layout may be larger than the window that it was asked to fill.
 */
public final class Layout<P> {
  private Cell<P> root;
  private Map<P, Area> areas = Map.of();
  private List<P> panes = List.of();

  public Layout(P first, int cols, int rows) {
    root = Cell.of(first, cols, rows);
    settle();
  }

  public int cols() {
    return root.cols();
  }

  public int rows() {
    return root.rows();
  }

  /** The panes in the order of their indexes. */
  public List<P> panes() {
    return panes;
  }

  public Area area(P pane) {
    return Objects.requireNonNull(areas.get(pane), "the pane is not in this layout");
  }

  public void resize(int cols, int rows) {
    root.recall();
    root.adjust(Axis.HORIZONTAL, Math.max(cols, root.least(Axis.HORIZONTAL)) - root.cols());
    root.adjust(Axis.VERTICAL, Math.max(rows, root.least(Axis.VERTICAL)) - root.rows());
    measure();
  }

  /** The size that {@link #split} would give a new pane, or null if there is no room for one. */
  public @Nullable Area room(P beside, Split split) {
    Cell<P> cell = split.whole() ? root : cell(beside);
    int total = cell.size(split.axis());
    if (total < 3) {
      return null;
    }
    int half = split.before() ? total / 2 : (total - 1) / 2;
    int size = split.size() == Split.HALF ? half : Math.clamp(split.size(), 1, total - 2);
    if (total - size - 1 < cell.least(split.axis())) {
      return null;
    }
    return split.axis() == Axis.HORIZONTAL
        ? new Area(0, 0, size, cell.rows())
        : new Area(0, 0, cell.cols(), size);
  }

  /** Adds a pane, for which there must be {@link #room}. */
  public void split(P beside, Split split, P pane) {
    Area room = Objects.requireNonNull(room(beside, split), "no room for a pane");
    Axis axis = split.axis();
    Cell<P> old = split.whole() ? root : cell(beside);
    Cell<P> added = Cell.of(pane, room.cols(), room.rows());
    int total = old.size(axis);
    if (old.axis == axis) {
      old.scale(axis, total - room.size(axis) - 1);
      old.size(axis, total);
      old.add(split.before() ? 0 : old.children.size(), added);
    } else {
      Cell<P> run = old.parent;
      if (run == null || run.axis != axis) {
        run = new Cell<>(axis, old.cols(), old.rows());
        replace(old, run);
        run.add(old);
      }
      old.scale(axis, total - room.size(axis) - 1);
      run.add(run.children.indexOf(old) + (split.before() ? 0 : 1), added);
    }
    settle();
  }

  /** Gives a pane's cells to its neighbour. The last pane cannot be removed. */
  public void remove(P pane) {
    drop(cell(pane));
    settle();
  }

  private void drop(Cell<P> cell) {
    Cell<P> run = Objects.requireNonNull(cell.parent, "a layout keeps one pane");
    Axis axis = Objects.requireNonNull(run.axis);
    int index = run.children.indexOf(cell);
    run.children.remove(index);
    run.children.get(Math.max(0, index - 1)).adjust(axis, cell.size(axis) + 1);
    if (run.children.size() == 1) {
      replace(run, run.children.getFirst());
    }
  }

  /** Fills the same places, in order, with these panes. */
  public void refill(List<P> order) {
    List<Cell<P>> leaves = root.leaves(new ArrayList<>());
    for (int i = 0; i < leaves.size(); i++) {
      leaves.get(i).pane = order.get(i);
    }
    measure();
  }

  /** Moves the border after a pane, or before it if it is the last of its run. */
  public void moveBorder(P pane, Axis axis, int cells) {
    Cell<P> cell = within(cell(pane), axis);
    if (cell != null) {
      List<Cell<P>> run = Objects.requireNonNull(cell.parent).children;
      push(run, Math.min(run.indexOf(cell), run.size() - 2), axis, cells, true);
    }
  }

  /** Moves the border right of or below a pane to a column or row, as a mouse drag does. */
  public void dragBorder(P pane, Axis axis, int position) {
    for (Cell<P> cell = within(cell(pane), axis); cell != null; ) {
      Cell<P> run = Objects.requireNonNull(cell.parent);
      int index = run.children.indexOf(cell);
      if (index < run.children.size() - 1) {
        push(run.children, index, axis, position - area(pane).end(axis), false);
        return;
      }
      cell = within(run, axis);
    }
  }

  public void setSize(P pane, Axis axis, int cells) {
    Cell<P> cell = within(cell(pane), axis);
    if (cell != null) {
      boolean last = Objects.requireNonNull(cell.parent).children.getLast().equals(cell);
      moveBorder(pane, axis, last ? cell.size(axis) - cells : cells - cell.size(axis));
    }
  }

  /** Evens out the nearest run around a pane that is not even already. */
  public void spread(P pane) {
    Cell<P> run = cell(pane).parent;
    while (run != null && !run.spread(Objects.requireNonNull(run.axis))) {
      run = run.parent;
    }
    settle();
  }

  /**
   * Rebuilds the tree as a preset.
   *
   * @param main the first pane's size in the two presets that have a main pane
   * @param others the size of the rest there, or 0 for whatever is left
   */
  public void arrange(Preset preset, int cols, int rows, int main, int others) {
    if (panes.size() > 1) {
      root = preset.build(panes, cols, rows, main, others);
      settle();
    }
  }

  /** The layout as tmux writes it, such as {@code b25d,80x24,0,0,0}. */
  public String describe(ToIntFunction<P> id) {
    return LayoutString.write(root, id);
  }

  /**
   * Takes the shape of a layout string, dropping its last cells if it has too many.
   *
   * @throws IllegalArgumentException with tmux's words, if it is invalid or has too few cells
   */
  public void apply(String description) {
    Cell<P> parsed = LayoutString.read(description);
    List<Cell<P>> leaves = parsed.leaves(new ArrayList<>());
    if (leaves.size() < panes.size()) {
      throw new IllegalArgumentException(
          "have " + panes.size() + " panes but need " + leaves.size());
    }
    List<P> order = panes;
    root = parsed;
    while (leaves.size() > order.size()) {
      drop(leaves.removeLast());
    }
    refill(order);
    settle();
  }

  /** How many panes a layout string has room for; throws as {@link #apply} does. */
  public static int paneCount(String description) {
    return LayoutString.read(description).leaves(new ArrayList<>()).size();
  }

  /** The panes that touch this one on one side, wrapping round at the window's edge. */
  public List<P> neighbours(P pane, Direction direction) {
    Axis axis = direction.axis();
    Area from = area(pane);
    int wrap = root.size(axis) + 1;
    var found = new ArrayList<P>();
    areas.forEach(
        (other, to) -> {
          Area first = direction.forward() ? from : to;
          Area second = direction.forward() ? to : from;
          if (!other.equals(pane)
              && (first.end(axis) + 1) % wrap == second.start(axis)
              && to.start(axis.other()) <= from.end(axis.other())
              && to.end(axis.other()) > from.start(axis.other())) {
            found.add(other);
          }
        });
    return found;
  }

  private void push(List<Cell<P>> run, int index, Axis axis, int cells, boolean eitherSide) {
    Cell<P> gainer = run.get(cells > 0 ? index : index + 1);
    var givers = new ArrayList<Cell<P>>();
    if (cells > 0) {
      givers.addAll(run.subList(index + 1, run.size()));
      givers.addAll(run.subList(0, eitherSide ? index : 0).reversed());
    } else {
      givers.addAll(run.subList(0, index + 1).reversed());
    }
    int needed = Math.abs(cells);
    for (Cell<P> giver : givers) {
      int taken = Math.min(needed, giver.spare(axis));
      giver.adjust(axis, -taken);
      gainer.adjust(axis, taken);
      needed -= taken;
    }
    settle();
  }

  /** The cell, or its nearest ancestor, that is part of a run along the axis. */
  private @Nullable Cell<P> within(Cell<P> start, Axis axis) {
    Cell<P> cell = start;
    while (cell.parent != null && cell.parent.axis != axis) {
      cell = cell.parent;
    }
    return cell.parent == null ? null : cell;
  }

  private void replace(Cell<P> old, Cell<P> with) {
    Cell<P> run = old.parent;
    with.parent = run;
    if (run == null) {
      root = with;
    } else {
      run.children.set(run.children.indexOf(old), with);
    }
  }

  private Cell<P> cell(P pane) {
    return root.leaves(new ArrayList<>()).get(panes.indexOf(pane));
  }

  private void settle() {
    root.remember();
    measure();
  }

  private void measure() {
    var measured = new LinkedHashMap<P, Area>();
    measure(root, 0, 0, measured);
    areas = Collections.unmodifiableMap(measured);
    panes = List.copyOf(measured.keySet());
  }

  private void measure(Cell<P> cell, int x, int y, Map<P, Area> into) {
    if (cell.pane != null) {
      into.put(cell.pane, new Area(x, y, cell.cols(), cell.rows()));
    }
    int offset = 0;
    for (Cell<P> child : cell.children) {
      boolean sideways = cell.axis == Axis.HORIZONTAL;
      measure(child, sideways ? x + offset : x, sideways ? y : y + offset, into);
      offset += (sideways ? child.cols() : child.rows()) + 1;
    }
  }
}
