package dev.gatemux.tui.verbs.syntax;

/** Why a command did not run, in words for the user, and the exit code to report. */
public final class VerbException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exit;

  public VerbException(String message) {
    this(1, message);
  }

  public VerbException(int exit, String message) {
    super(message, null, false, false);
    this.exit = exit;
  }

  public int exit() {
    return exit;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
