package dev.gatemux.gate.policy;

/** The checks that give a verdict, in the order in which they are made. */
public enum Check {
  NEVER("Never allowed"),
  PROTECTED_TYPES("Protected file types"),
  ASSESSMENT("Assessment"),
  LINK("Link"),
  PROFILE("Profile"),
  PACK("Pack patterns"),
  ALWAYS_ASK("Always ask"),
  MODE("Agent mode");

  private final String title;

  Check(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  public String word() {
    return Words.of(this);
  }
}
