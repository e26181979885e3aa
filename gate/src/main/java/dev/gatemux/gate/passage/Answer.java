package dev.gatemux.gate.passage;

/** What a person says to a confirmation. Taking a safer alternative cancels the line itself. */
public enum Answer {
  RUN,
  CANCEL
}
