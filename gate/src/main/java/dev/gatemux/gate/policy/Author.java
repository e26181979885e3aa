package dev.gatemux.gate.policy;

/** Who wants a line to run. */
public enum Author {
  TYPED,
  SCRIPT,
  RUNBOOK,
  AGENT;

  public String word() {
    return Words.of(this);
  }
}
