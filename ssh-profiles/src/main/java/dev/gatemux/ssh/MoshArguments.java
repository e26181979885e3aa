package dev.gatemux.ssh;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Splits mosh's arguments again. mosh joins them with spaces and quotes nothing, so the words of
 * {@code --ssh='ssh -p 2222'} have to be told from mosh's own options and from the host.
 */
final class MoshArguments {
  /** The options of ssh that take a value. */
  private static final String SSH_VALUES = "BbcDEeFIiJLlmOoPpQRSWw";

  private static final String SERVER = "mosh-server";

  private MoshArguments() {}

  static List<String> split(String joined) {
    Deque<String> words = new ArrayDeque<>();
    for (StringTokenizer tokens = new StringTokenizer(joined); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    List<String> argv = new ArrayList<>(List.of("mosh"));
    while (!words.isEmpty()) {
      StringBuilder word = new StringBuilder(words.remove());
      if (word.toString().equals("--ssh") && !words.isEmpty()) {
        word.append('=').append(words.remove());
      }
      while (word.indexOf("--ssh=") == 0 && !words.isEmpty() && isShortOption(words.element())) {
        String option = words.remove();
        word.append(' ').append(option);
        if (takesNextWord(option) && !words.isEmpty()) {
          word.append(' ').append(words.remove());
        }
      }
      // As in --server='sudo mosh-server'.
      while (word.indexOf("--server") == 0
          && word.indexOf(SERVER) < 0
          && words.stream().anyMatch(later -> later.endsWith(SERVER))) {
        word.append(word.indexOf("=") < 0 ? '=' : ' ').append(words.remove());
      }
      argv.add(word.toString());
    }
    return argv;
  }

  private static boolean isShortOption(String word) {
    return word.startsWith("-") && !word.startsWith("--");
  }

  private static boolean takesNextWord(String option) {
    for (int i = 1; i < option.length(); i++) {
      if (SSH_VALUES.indexOf(option.charAt(i)) >= 0) {
        return i == option.length() - 1;
      }
    }
    return false;
  }
}
