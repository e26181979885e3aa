package dev.gatemux.gate.reading;

/** Judges text in one language, such as SQL. It keeps no state between calls. */
@FunctionalInterface
public interface Reader {
  /** Text for which nothing is reported is safe. A part that cannot be seen is {@code …}. */
  void read(String text, Report report);
}
