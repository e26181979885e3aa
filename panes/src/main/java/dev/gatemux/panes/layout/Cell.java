package dev.gatemux.panes.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of a layout: one pane, or a run of cells along an axis. The children of a run, with one
 * border between each two, fill it exactly, and each is as wide across the axis as the run.
 */
final class Cell<P> {
  final List<Cell<P>> children = new ArrayList<>();
  @Nullable Cell<P> parent;
  @Nullable P pane;

  /** Null for a pane. */
  final @Nullable Axis axis;

  private final int[] size = new int[2];
  private final int[] remembered = new int[2];

  Cell(@Nullable Axis axis, int cols, int rows) {
    this.axis = axis;
    size(Axis.HORIZONTAL, cols);
    size(Axis.VERTICAL, rows);
  }

  static <P> Cell<P> of(P pane, int cols, int rows) {
    var cell = new Cell<P>(null, cols, rows);
    cell.pane = pane;
    return cell;
  }

  int cols() {
    return size(Axis.HORIZONTAL);
  }

  int rows() {
    return size(Axis.VERTICAL);
  }

  int size(Axis along) {
    return size[along.ordinal()];
  }

  void size(Axis along, int cells) {
    size[along.ordinal()] = cells;
  }

  void add(int index, Cell<P> child) {
    children.add(index, child);
    child.parent = this;
  }

  void add(Cell<P> child) {
    add(children.size(), child);
  }

  /** Appends the cells that are panes, in reading order of the tree. */
  List<Cell<P>> leaves(List<Cell<P>> into) {
    if (axis == null) {
      into.add(this);
    }
    children.forEach(child -> child.leaves(into));
    return into;
  }

  /** The size at which every pane inside has one cell. */
  int least(Axis along) {
    int cells = axis == along ? -1 : 1;
    for (Cell<P> child : children) {
      cells = axis == along ? cells + child.least(along) + 1 : Math.max(cells, child.least(along));
    }
    return cells;
  }

  int spare(Axis along) {
    return size(along) - least(along);
  }

  /** Grows or shrinks by at most {@link #spare}, dealing single cells to the children in turn. */
  void adjust(Axis along, int change) {
    size(along, size(along) + change);
    if (axis != along) {
      children.forEach(child -> child.adjust(along, change));
      return;
    }
    int step = Integer.signum(change);
    int left = change;
    for (int turn = 0; left != 0; turn++) {
      Cell<P> child = children.get(turn % children.size());
      if (step > 0 || child.spare(along) > 0) {
        child.adjust(along, step);
        left -= step;
      }
    }
  }

  /** Takes a size of at least {@link #least}, keeping the children's proportions. */
  void scale(Axis along, int cells) {
    int before = size(along);
    int neededByRest = least(along);
    size(along, cells);
    if (axis != along) {
      children.forEach(child -> child.scale(along, cells));
      return;
    }
    int left = cells;
    for (Cell<P> child : children) {
      neededByRest -= child.least(along) + 1;
      int most = left - neededByRest - 1;
      int share = child.size(along) * cells / before;
      child.scale(along, neededByRest < 0 ? left : Math.clamp(share, child.least(along), most));
      left -= child.size(along) + 1;
    }
  }

  /** Gives the children equal shares, the first ones a cell more; says whether any changed. */
  boolean spread(Axis along) {
    int room = size(along) - (children.size() - 1);
    int each = room / children.size();
    if (children.stream().anyMatch(child -> child.least(along) > each)) {
      return false;
    }
    boolean changed = false;
    for (int i = 0; i < children.size(); i++) {
      int change = each + (i < room % children.size() ? 1 : 0) - children.get(i).size(along);
      children.get(i).adjust(along, change);
      changed |= change != 0;
    }
    return changed;
  }

  void remember() {
    System.arraycopy(size, 0, remembered, 0, size.length);
    children.forEach(Cell::remember);
  }

  void recall() {
    System.arraycopy(remembered, 0, size, 0, size.length);
    children.forEach(Cell::recall);
  }
}
