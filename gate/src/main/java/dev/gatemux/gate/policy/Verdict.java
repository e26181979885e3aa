package dev.gatemux.gate.policy;

/** What the gate does with a line, mildest first. */
public enum Verdict {
  RUN,
  CONFIRM,
  BLOCK;

  public String word() {
    return Words.of(this);
  }

  public boolean stricterThan(Verdict other) {
    return compareTo(other) > 0;
  }
}
