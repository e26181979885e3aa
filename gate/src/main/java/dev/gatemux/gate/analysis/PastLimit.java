package dev.gatemux.gate.analysis;

/** Ends a walk that has passed a limit; the message names it. */
final class PastLimit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  PastLimit(String limit) {
    super(limit, null, false, false);
  }
}
