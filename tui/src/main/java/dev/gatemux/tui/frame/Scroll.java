package dev.gatemux.tui.frame;

import dev.gatemux.panes.vt.Row;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Rows {@code top} to {@code bottom} move up by {@code distance}, or down if that is negative. */
record Scroll(int top, int bottom, int distance) {
  /** About the bytes that a scroll takes. */
  private static final int COST = 24;

  /** The scroll that saves most drawing, if any pays. A wrong guess costs only bytes. */
  static @Nullable Scroll best(Row[] shown, Frame frame) {
    int rows = shown.length;
    int[] before = new int[rows];
    int[] after = new int[rows];
    int[] weight = new int[rows];
    for (int y = 0; y < rows; y++) {
      before[y] = shown[y].fingerprint();
      after[y] = frame.row(y).fingerprint();
      weight[y] = inkOf(frame.row(y));
    }
    int distance = likeliestDistance(before, after, weight);
    int first = -1;
    int last = -1;
    for (int y = Math.max(0, -distance); y < Math.min(rows, rows - distance); y++) {
      if (after[y] != before[y] && after[y] == before[y + distance]) {
        first = first < 0 ? y : first;
        last = y;
      }
    }
    if (first < 0) {
      return null;
    }
    Scroll scroll =
        new Scroll(first + Math.min(0, distance), last + Math.max(0, distance), distance);
    int saved = 0;
    for (int y = scroll.top; y <= scroll.bottom; y++) {
      saved += y >= first && y <= last && after[y] == before[y + distance] ? weight[y] : 0;
      saved -= after[y] == before[y] ? weight[y] : 0;
    }
    return saved > COST ? scroll : null;
  }

  private static int inkOf(Row row) {
    int ink = 0;
    for (int x = 0; x < row.length(); x++) {
      ink += row.isSpace(x) ? 0 : 1;
    }
    return ink;
  }

  private static int likeliestDistance(int[] before, int[] after, int[] weight) {
    int rows = before.length;
    int[] votes = new int[2 * rows];
    int best = rows;
    for (int y = 0; y < rows; y++) {
      for (int from = 0; from < rows && after[y] != before[y]; from++) {
        if (before[from] == after[y]) {
          votes[rows + from - y] += weight[y];
          best = votes[rows + from - y] > votes[best] ? rows + from - y : best;
        }
      }
    }
    return best - rows;
  }

  /** Does to our record of the screen what the terminal will do. */
  void apply(Row[] shown) {
    Collections.rotate(Arrays.asList(shown).subList(top, bottom + 1), -distance);
    for (int i = 0; i < Math.abs(distance); i++) {
      shown[distance > 0 ? bottom - i : top + i].clear();
    }
  }
}
