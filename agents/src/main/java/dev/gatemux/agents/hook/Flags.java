package dev.gatemux.agents.hook;

import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Nearest;
import dev.gatemux.gate.policy.Words;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of {@code gatemux hook}, read by hand because picocli costs more than a whole call.
 *
 * @param dialect null to go by the call's own fields
 * @param inherits whether the mode is the one that the agent says it is in
 * @param patience null for the dialect's own
 */
record Flags(
    @Nullable Dialect dialect, @Nullable Mode mode, boolean inherits, @Nullable Duration patience) {

  /**
   * Reads them.
   *
   * @throws IllegalArgumentException with the cause
   */
  static Flags parse(List<String> args) {
    Dialect dialect = null;
    Mode mode = null;
    boolean inherits = false;
    Duration patience = null;
    Deque<String> rest = new ArrayDeque<>(args);
    while (!rest.isEmpty()) {
      String word = rest.remove();
      int equals = word.startsWith("--") ? word.indexOf('=') : -1;
      if (equals > 0) {
        rest.addFirst(word.substring(equals + 1));
        word = word.substring(0, equals);
      }
      switch (word) {
        case "--permission-mode" -> {
          String name = value(word, rest);
          if (name.equals("inherit")) {
            inherits = true;
          } else {
            mode = Words.parse(Mode.values(), name, "a mode").chosenAfter(mode);
          }
        }
        case "--dangerously-skip-permissions" -> mode = Mode.BYPASS_PERMISSIONS.chosenAfter(mode);
        case "--wait" -> patience = seconds(value(word, rest));
        default -> {
          if (word.startsWith("-") || dialect != null) {
            throw new IllegalArgumentException(
                "unknown argument "
                    + word
                    + Nearest.question(word, List.of("--permission-mode", "--wait"))
                        .map(question -> ". " + question)
                        .orElse("; see gatemux hook --help"));
          }
          dialect = Dialect.named(word);
        }
      }
    }
    return new Flags(dialect, mode, inherits && mode == null, patience);
  }

  private static String value(String flag, Deque<String> rest) {
    if (rest.isEmpty()) {
      throw new IllegalArgumentException(flag + " needs a value");
    }
    return rest.remove();
  }

  private static Duration seconds(String text) {
    String wanted = "--wait takes seconds, from 1 to " + Opening.LONGEST_WAIT;
    try {
      int seconds = Integer.parseInt(text);
      if (seconds < 1 || seconds > Opening.LONGEST_WAIT) {
        throw new IllegalArgumentException(wanted);
      }
      return Duration.ofSeconds(seconds);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(wanted, e);
    }
  }

  /** An agent in its plan mode keeps itself from changes, and has to write its plan to a file. */
  @Nullable Mode mode(Call call) {
    if (!inherits) {
      return mode;
    }
    Mode own = Words.find(Mode.values(), call.mode()).orElse(Mode.DEFAULT);
    return own == Mode.PLAN ? Mode.DEFAULT : own;
  }
}
