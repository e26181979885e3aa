package dev.gatemux.panes.hold.watched;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The logins made from the far side, which no local process shows.
 *
 * <p>A hop begins with its line and ends when the prompt from before it returns. Two hosts can have
 * the same prompt, and a far tmux can show both, so where that is not proof the hop stays, unsure.
 */
final class Hops {
  private static final int MOST_HOPS = 16;
  private static final int MOST_PROMPTS = 64;
  private static final Set<String> LEAVING = Set.of("exit", "logout", "~.");
  private static final Set<String> MOVING = Set.of("cd", "pushd", "popd");
  private static final List<String> FAILURES =
      List.of("ssh: ", "Permission denied", "Host key verification", "not found");
  private static final List<String> FAREWELLS =
      List.of("Connection to ", "Connection closed", "client_loop: ", "[mosh is exiting");

  private static final class Hop {
    final String host;
    final String before;
    final Set<String> prompts = new HashSet<>();
    boolean distinct;
    boolean used;
    boolean leaving;
    boolean moved;
    boolean unsure;

    Hop(String host, String before) {
      this.host = host;
      this.before = before;
    }
  }

  private final List<Hop> stack = new ArrayList<>();

  List<String> hosts() {
    return stack.stream().map(hop -> hop.host).toList();
  }

  /** How many of the {@link #hosts}, from the first, are known to be connected. */
  int certain() {
    return (int) stack.stream().takeWhile(hop -> !hop.unsure).count();
  }

  void clearUnsure() {
    stack.subList(certain(), stack.size()).clear();
  }

  /** A line has been entered at a prompt, and logs in to these hosts. */
  void entered(String line, String prompt, List<String> logins) {
    if (!stack.isEmpty()) {
      String first = line.strip().split("[ ;]", 2)[0];
      Hop hop = stack.getLast();
      hop.used = true;
      hop.leaving = LEAVING.contains(first);
      hop.moved = MOVING.contains(first);
    }
    for (String host : logins) {
      // A full stack gives up a doubtful hop rather than miss a new one.
      if (stack.size() >= MOST_HOPS) {
        stack.remove(Math.min(certain(), stack.size() - 1));
      }
      stack.add(new Hop(host, prompt));
    }
  }

  /** Ctrl-D at a prompt. */
  void endOfInput() {
    if (!stack.isEmpty()) {
      stack.getLast().leaving = true;
    }
  }

  /**
   * A shell is waiting at this prompt.
   *
   * @param above the rows just over it
   * @param windowed whether a far tmux could be showing another of its windows
   */
  void prompted(String prompt, String above, boolean windowed) {
    if (stack.isEmpty()) {
      return;
    }
    Hop hop = stack.getLast();
    int returned = stack.size() - 1;
    while (returned >= 0 && !stack.get(returned).before.equals(prompt)) {
      returned--;
    }
    if (returned < 0) {
      hop.distinct |= hop.prompts.isEmpty();
      hop.unsure = hop.leaving && !hop.prompts.contains(prompt);
      if (!hop.leaving && hop.prompts.size() < MOST_PROMPTS) {
        hop.prompts.add(prompt);
      }
    } else if (hasEnded(hop, above, windowed)) {
      // The hops of one line, as in `ssh -t a ssh b`, end together.
      while (returned > 0 && !stack.get(returned - 1).used) {
        returned--;
      }
      stack.subList(returned, stack.size()).clear();
      if (!stack.isEmpty()) {
        stack.getLast().leaving = false;
      }
    } else {
      hop.prompts.add(prompt);
      stack.subList(returned, stack.size()).forEach(each -> each.unsure = true);
    }
  }

  private static boolean hasEnded(Hop hop, String above, boolean windowed) {
    boolean farewell = FAREWELLS.stream().anyMatch(above::contains);
    if (!hop.used && !hop.leaving && (farewell || FAILURES.stream().anyMatch(above::contains))) {
      return true;
    }
    return hop.leaving ? hop.distinct || farewell : hop.distinct && !windowed && !hop.moved;
  }
}
