package dev.gatemux.gate.policy;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the words that a mistyped one was meant to be. */
public final class Nearest {
  private static final int MOST_OFFERED = 4;

  /** A word may be off by one slip for each so many letters. */
  private static final int LETTERS_A_SLIP = 3;

  private static final int MOST_SLIPS = 3;

  private Nearest() {}

  /** Such as {@code Did you mean check?}, if any known word is near enough. */
  public static Optional<String> question(String typed, Collection<String> known) {
    List<String> near = to(typed, known);
    return near.isEmpty()
        ? Optional.empty()
        : Optional.of("Did you mean " + Words.choices(near) + "?");
  }

  private static List<String> to(String typed, Collection<String> known) {
    String word = bare(typed);
    if (word.isEmpty()) {
      return List.of();
    }
    int allowed = Math.clamp(word.length() / LETTERS_A_SLIP, word.length() > 1 ? 1 : 0, MOST_SLIPS);
    for (int slips = 0; slips <= allowed; slips++) {
      int exactly = slips;
      List<String> found = known.stream().filter(k -> slips(word, bare(k)) == exactly).toList();
      if (!found.isEmpty()) {
        return first(found);
      }
    }
    return word.length() < LETTERS_A_SLIP
        ? List.of()
        : first(known.stream().filter(k -> bare(k).contains(word)).toList());
  }

  private static List<String> first(List<String> words) {
    return words.stream().distinct().limit(MOST_OFFERED).toList();
  }

  private static String bare(String word) {
    return word.replaceFirst("^-+", "").replace('_', '-').toLowerCase(Locale.ROOT);
  }

  /** Letters added, dropped, changed or swapped with a neighbour. */
  private static int slips(String a, String b) {
    if (Math.abs(a.length() - b.length()) > MOST_SLIPS) {
      return Integer.MAX_VALUE;
    }
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
