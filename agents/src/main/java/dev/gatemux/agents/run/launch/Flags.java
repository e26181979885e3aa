package dev.gatemux.agents.run.launch;

import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The arguments of {@code gatemux agent}.
 *
 * @param command what to start in place of the configured agent, or nothing
 */
public record Flags(Mode mode, List<String> command) {
  private static final String MODE = "--permission-mode";

  /**
   * Reads them.
   *
   * @throws IllegalArgumentException saying what is wrong
   */
  public static Flags read(List<String> arguments) {
    Deque<String> words = new ArrayDeque<>(arguments);
    Mode mode = null;
    while (!words.isEmpty() && words.getFirst().startsWith("-")) {
      String flag = words.removeFirst();
      if (flag.equals("--")) {
        break;
      }
      mode = mode(flag, words).chosenAfter(mode);
    }
    return new Flags(mode == null ? Mode.DEFAULT : mode, List.copyOf(words));
  }

  private static Mode mode(String flag, Deque<String> rest) {
    return switch (flag) {
      case "--plan" -> Mode.PLAN;
      case "--dangerously-skip-permissions" -> Mode.BYPASS_PERMISSIONS;
      case MODE -> {
        if (rest.isEmpty()) {
          throw new IllegalArgumentException(MODE + " needs a mode");
        }
        yield named(rest.removeFirst());
      }
      case String _ when flag.startsWith(MODE + "=") -> named(flag.substring(MODE.length() + 1));
      default ->
          throw new IllegalArgumentException(
              "unknown flag "
                  + flag
                  + "; choose "
                  + MODE
                  + ", --plan or --dangerously-skip-permissions");
    };
  }

  private static Mode named(String word) {
    return Words.parse(Mode.values(), word, "a mode");
  }
}
