package dev.gatemux.agents.run;

import dev.gatemux.gate.policy.Mode;

/** Which changes of mode loosen a run. */
final class Modes {
  private Modes() {}

  /** Whether something could run, or be approved, under {@code next} that cannot {@code now}. */
  static boolean loosens(Mode now, Mode next) {
    return next != now && rank(next) >= rank(now);
  }

  /** Each of the two strictest blocks something that the other lets through. */
  private static int rank(Mode mode) {
    return switch (mode) {
      case PLAN, DONT_ASK -> 0;
      case DEFAULT -> 1;
      case ACCEPT_EDITS -> 2;
      case AUTO -> 3;
      case BYPASS_PERMISSIONS -> 4;
    };
  }
}
