package dev.gatemux.gate.passage;

/** What a person says to a confirmation. Taking a safer alternative cancels the line itself. */
public enum Answer {
  RUN,
  /** The person said yes while Dry Run was on, so the line is only shown. */
  DRY_RUN,
  CANCEL
}
