package dev.gatemux.gate.passage;

/** How a question ended. Taking a safer alternative cancels the line itself. */
public enum Answer {
  RUN("yes"),
  /** Yes by Enter, to an agent's step whose class allows that. */
  ENTER("enter"),
  /** Yes, and to this tool for the rest of the agent's session. */
  ALWAYS("always"),
  /** The person said yes while Dry Run was on, so the line is only shown. */
  DRY_RUN("yes"),
  CANCEL("no"),
  SKIP("skip"),
  /** No, and from now on in this project. */
  REJECT("reject"),
  /** The person changed the step, which then passes the gate as a line of their own. */
  EDITED("edited"),
  TIMED_OUT("timed-out"),
  /** The step's author cancelled it or went away. */
  WITHDRAWN("withdrawn"),
  /** Its pane or the server closed, its run was stopped, or other work took its place. */
  CLOSED("closed"),
  /** Nobody was attached, and the agent cannot put the question itself. */
  NOBODY("nobody-attached"),
  /** Nobody was attached, so the agent was told to put the question itself. */
  LEFT_TO_AGENT("left-to-agent");

  private final String how;

  Answer(String how) {
    this.how = how;
  }

  /** The word for a row. */
  public String how() {
    return how;
  }

  /** Whether the line may run, unless a newer block or Dry Run stops it. */
  public boolean approves() {
    return this == RUN || this == ENTER || this == ALWAYS;
  }
}
