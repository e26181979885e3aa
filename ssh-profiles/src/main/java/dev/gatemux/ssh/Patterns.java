package dev.gatemux.ssh;

import dev.gatemux.gate.policy.Glob;
import java.util.List;

/** ssh's lists of host patterns: {@code *} and {@code ?}, and {@code !} to rule a name out. */
final class Patterns {
  private Patterns() {}

  static boolean match(List<String> patterns, String name) {
    boolean matched = false;
    for (String pattern : patterns) {
      boolean negated = pattern.startsWith("!");
      if (matches(negated ? pattern.substring(1) : pattern, name)) {
        if (negated) {
          return false;
        }
        matched = true;
      }
    }
    return matched;
  }

  static List<String> split(String commaSeparated) {
    return List.of(commaSeparated.split(",", -1));
  }

  static boolean isLiteral(String pattern) {
    return !pattern.startsWith("!") && !pattern.contains("*") && !pattern.contains("?");
  }

  /** To ssh a bracket is only a bracket, as in {@code [db]:2222}. */
  private static boolean matches(String pattern, String name) {
    return isLiteral(pattern)
        ? pattern.equalsIgnoreCase(name)
        : new Glob(pattern.replace("[", "[[]")).matches(name);
  }
}
