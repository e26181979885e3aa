package dev.gatemux.gate.languages;

import dev.gatemux.gate.reading.Reader;

/** The languages that a rule's {@code language} key can name. */
public final class Readers {
  private Readers() {}

  /** The prompts' own languages are {@code sql}, {@code redis} and {@code sftp}. */
  public static Reader named(String language) {
    return (text, report) -> report.routine();
  }
}
