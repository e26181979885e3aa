package dev.gatemux.gate.analysis;

import org.jspecify.annotations.Nullable;

/** The steps by which the walk came here, innermost first. It bounds depth and finds recursion. */
record Trail(Step step, String name, @Nullable Trail outer, int depth) {
  static final int MAX_DEPTH = 250;
  static final Trail START = new Trail(Step.WRAPPER, "", null, 0);

  enum Step {
    WRAPPER,
    /** A new shell or a file, in which the pane's aliases do not hold. */
    SHELL,
    /** Into a container, with words that a shell outside it has expanded. */
    CROSSING,
    ALIAS,
    FUNCTION,
    FILE,
    /** A pipeline or the background. */
    FORK,
    /** Something that runs only if a condition holds. */
    BRANCH
  }

  Trail then(Step next, String named) {
    if (depth == MAX_DEPTH) {
      throw new PastLimit("commands are wrapped past the limit of " + MAX_DEPTH + " levels");
    }
    return new Trail(next, named, this, depth + 1);
  }

  boolean passed(Step wanted, String named) {
    for (Trail at = this; at != null; at = at.outer) {
      if (at.step == wanted && at.name.equals(named)) {
        return true;
      }
    }
    return false;
  }

  int count(Step wanted) {
    int count = 0;
    for (Trail at = this; at != null; at = at.outer) {
      count += at.step == wanted ? 1 : 0;
    }
    return count;
  }

  /** Whether the shell that expands this command's words runs somewhere else than it does. */
  boolean expandedElsewhere() {
    Trail at = this;
    while (at != null && at.step != Step.SHELL && at.step != Step.CROSSING) {
      at = at.outer;
    }
    return at != null && at.step == Step.CROSSING;
  }

  /** Whether every call of this function or file starts a process that calls it again. */
  boolean multiplies(Step kind, String named) {
    boolean forked = false;
    for (Trail at = this; at != null && at.step != Step.BRANCH; at = at.outer) {
      if (at.step == kind && at.name.equals(named)) {
        return forked;
      }
      forked |= at.step == Step.FORK;
    }
    return false;
  }
}
