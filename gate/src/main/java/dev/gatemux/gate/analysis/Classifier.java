package dev.gatemux.gate.analysis;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;

/** Says what a line would do. Thread-safe, and cheap to make: rules load when first needed. */
public final class Classifier {
  /** Never throws: a line that cannot be read comes back with a doubt. */
  public Assessment assess(String text, Language language, Surroundings surroundings) {
    return Assessment.doubtful(text, "no rules are loaded");
  }
}
