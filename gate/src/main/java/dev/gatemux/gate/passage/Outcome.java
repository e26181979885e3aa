package dev.gatemux.gate.passage;

/** What became of a line. */
public enum Outcome {
  RAN("ran", "Ran"),
  CONFIRMED("confirmed", "Confirmed & ran"),
  BLOCKED("blocked", "Blocked"),
  DRY_RUN("dry-run", "Dry run, not executed"),
  DECLINED("declined", "Declined by user"),
  /** A hook's step had to ask, and with nobody attached the agent was told to ask. */
  UNANSWERED("unanswered", "Nobody to ask");

  private final String word;
  private final String title;

  Outcome(String word, String title) {
    this.word = word;
    this.title = title;
  }

  public String word() {
    return word;
  }

  public String title() {
    return title;
  }

  public boolean released() {
    return this == RAN || this == CONFIRMED;
  }
}
