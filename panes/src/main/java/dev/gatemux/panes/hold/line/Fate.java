package dev.gatemux.panes.hold.line;

/** What became of some input, as far as its sender needs to know. */
public enum Fate {
  /** It reached the pty. A line sent to a busy pane is still judged when it is entered. */
  SENT,
  /** A line of it, or one before it, is in front of a person now. */
  WAITING,
  /** A line needed a confirmation that it did not get, or the input was dropped. */
  DECLINED,
  BLOCKED,
  DRY_RUN
}
