package dev.gatemux.gate.policy;

/** What kind of step an agent takes. A step that fits several has the last of them. */
public enum ToolClass {
  READ,
  SHELL_SAFE,
  LOCAL_EDIT,
  SHELL_MEDIUM,
  NETWORK,
  SENSITIVE_READ,
  SHELL_DANGEROUS,
  DESTRUCTIVE;

  public String word() {
    return Words.of(this);
  }

  /** Whether only {@code y} approves it: neither Enter nor the session's trust does. */
  public boolean needsYes() {
    return compareTo(SENSITIVE_READ) >= 0;
  }
}
