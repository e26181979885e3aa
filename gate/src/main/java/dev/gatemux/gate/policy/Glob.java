package dev.gatemux.gate.policy;

import java.util.Locale;

/** A well-formed pattern of {@code *}, {@code ?} and {@code [a-z]} that ignores letter case. */
public record Glob(String text) {
  /**
   * Checks the pattern.
   *
   * @throws IllegalArgumentException if it is empty or leaves a bracket open
   */
  public Glob {
    text = Words.asSeen(text).toLowerCase(Locale.ROOT);
    if (text.isEmpty()) {
      throw new IllegalArgumentException("the pattern is empty");
    }
    for (int i = text.indexOf('['); i >= 0; i = text.indexOf('[', i + 1)) {
      // A class holds at least one character, so a leading ] is a member.
      i = text.indexOf(']', i + 2);
      if (i < 0) {
        throw new IllegalArgumentException("\"" + text + "\" is not a glob: its [ has no ]");
      }
    }
  }

  public boolean matches(String name) {
    return dev.gatemux.gate.options.Glob.matches(text, name.toLowerCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return text;
  }
}
