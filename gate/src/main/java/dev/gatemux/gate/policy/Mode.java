package dev.gatemux.gate.policy;

/** An agent's permission mode. It means nothing for other authors. */
public enum Mode {
  DEFAULT("default"),
  AUTO("auto"),
  ACCEPT_EDITS("acceptEdits"),
  PLAN("plan"),
  DONT_ASK("dontAsk"),
  BYPASS_PERMISSIONS("bypassPermissions");

  private final String word;

  Mode(String word) {
    this.word = word;
  }

  public String word() {
    return word;
  }
}
