package dev.gatemux.agents.checkpoint;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.DeltaType;
import dev.gatemux.gate.preview.Amounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/**
 * The difference between two texts. The search for the shortest one is quadratic at worst, so it
 * has a budget; past that, all between the first and last changed line is shown as replaced, which
 * is longer and still true.
 *
 * @param text unified hunks without file headers. Each line starts with {@code @}, a space, {@code
 *     +} or {@code -}, or with a backslash for a remark of ours.
 */
public record Diff(String text, int added, int removed) {
  /** Past this many characters the text stops, and says how much is missing. */
  public static final int LONGEST = 1_000_000;

  private static final int CONTEXT = 3;
  private static final int MOST_COMPARISONS = 2_000_000;

  /** For a new or a deleted file, give the empty text. */
  public static Diff of(String before, String after) {
    List<String> old = lines(before);
    List<String> now = lines(after);
    List<Change> changes = changes(old, now);
    Hunks hunks = new Hunks();
    for (int first = 0, end; first < changes.size(); first = end) {
      end = first + 1;
      while (end < changes.size()
          && changes.get(end).startOriginal - changes.get(end - 1).endOriginal <= 2 * CONTEXT) {
        end++;
      }
      hunks.add(changes.subList(first, end), old, now);
    }
    return new Diff(
        hunks.text(),
        changes.stream().mapToInt(change -> change.endRevised - change.startRevised).sum(),
        changes.stream().mapToInt(change -> change.endOriginal - change.startOriginal).sum());
  }

  /** A remark in place of the lines, as for a binary file. */
  public static Diff remark(String words) {
    return new Diff("\\ " + words + "\n", 0, 0);
  }

  /** Each with its line feed, so that a missing last one is a difference. */
  static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    for (int from = 0, to; from < text.length(); from = to) {
      int feed = text.indexOf('\n', from);
      to = feed < 0 ? text.length() : feed + 1;
      lines.add(text.substring(from, to));
    }
    return lines;
  }

  static List<Change> changes(List<String> old, List<String> now) {
    int from = 0;
    int oldEnd = old.size();
    int nowEnd = now.size();
    while (from < oldEnd && from < nowEnd && old.get(from).equals(now.get(from))) {
      from++;
    }
    while (oldEnd > from && nowEnd > from && old.get(oldEnd - 1).equals(now.get(nowEnd - 1))) {
      oldEnd--;
      nowEnd--;
    }
    if (from == oldEnd && from == nowEnd) {
      return List.of();
    }
    List<Change> whole = List.of(new Change(DeltaType.CHANGE, from, oldEnd, from, nowEnd));
    if (from == oldEnd || from == nowEnd) {
      return whole;
    }
    try {
      return new MyersDiff<>(new Budget())
          .computeDiff(old.subList(from, oldEnd), now.subList(from, nowEnd), null).stream()
              .map(shiftedBy(from))
              .sorted(Comparator.comparingInt(change -> change.startOriginal))
              .toList();
    } catch (Budget.Spent spent) {
      return whole;
    }
  }

  private static UnaryOperator<Change> shiftedBy(int lines) {
    return change ->
        new Change(
            change.deltaType,
            change.startOriginal + lines,
            change.endOriginal + lines,
            change.startRevised + lines,
            change.endRevised + lines);
  }

  private static final class Budget implements BiPredicate<String, String> {
    private int left = MOST_COMPARISONS;

    @Override
    public boolean test(String one, String other) {
      if (--left < 0) {
        throw new Spent();
      }
      // A string keeps its hash, so long lines that differ late are read only once.
      return one.hashCode() == other.hashCode() && one.equals(other);
    }

    private static final class Spent extends RuntimeException {
      private static final long serialVersionUID = 1;
    }
  }

  private static final class Hunks {
    private final StringBuilder text = new StringBuilder();
    private int hidden;

    void add(List<Change> near, List<String> old, List<String> now) {
      Change first = near.getFirst();
      Change last = near.getLast();
      int lead = Math.min(CONTEXT, first.startOriginal);
      int trail = Math.min(CONTEXT, old.size() - last.endOriginal);
      int at = first.startOriginal - lead;
      String was = range(at, last.endOriginal + trail);
      String is = range(first.startRevised - lead, last.endRevised + trail);
      write('@', List.of("@ -" + was + " +" + is + " @@\n"));
      for (Change change : near) {
        write(' ', old.subList(at, change.startOriginal));
        write('-', old.subList(change.startOriginal, change.endOriginal));
        write('+', now.subList(change.startRevised, change.endRevised));
        at = change.endOriginal;
      }
      write(' ', old.subList(at, at + trail));
    }

    private static String range(int from, int to) {
      return (from == to ? from : from + 1) + "," + (to - from);
    }

    private void write(char sign, List<String> lines) {
      for (String line : lines) {
        if (hidden > 0 || text.length() + line.length() > LONGEST) {
          hidden++;
        } else {
          text.append(sign).append(line);
          text.append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
        }
      }
    }

    String text() {
      return hidden == 0
          ? text.toString()
          : text + "\\ Too long to show: " + Amounts.count(hidden, "more line") + "\n";
    }
  }
}
