package dev.gatemux.gate.policy;

import org.jspecify.annotations.Nullable;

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

  /**
   * This mode, as the choice of a flag that may follow another.
   *
   * @throws IllegalArgumentException if the earlier flag chose otherwise
   */
  public Mode chosenAfter(@Nullable Mode earlier) {
    if (earlier != null && earlier != this) {
      throw new IllegalArgumentException(
          "choose one mode, not both " + earlier.word + " and " + word);
    }
    return this;
  }
}
