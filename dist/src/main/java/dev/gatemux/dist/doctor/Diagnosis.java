package dev.gatemux.dist.doctor;

/**
 * What one check found.
 *
 * @param advice how to fix a fault; it may have several lines
 */
public record Diagnosis(State state, String found, String advice) {
  public enum State {
    OK,
    SKIPPED,
    FAULT
  }

  static Diagnosis ok(String found) {
    return new Diagnosis(State.OK, found, "");
  }

  public static Diagnosis skipped(String why) {
    return new Diagnosis(State.SKIPPED, why, "");
  }

  public static Diagnosis fault(String found, String fix) {
    return new Diagnosis(State.FAULT, found, fix);
  }

  public boolean isFault() {
    return state == State.FAULT;
  }
}
