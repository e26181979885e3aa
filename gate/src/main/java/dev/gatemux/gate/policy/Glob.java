package dev.gatemux.gate.policy;

import java.util.Locale;

/**
 * A pattern of {@code *}, {@code ?} and {@code [a-z]} that ignores letter case. Matching goes back
 * only to the last star, so no pattern can make it exponential.
 */
public record Glob(String text) {
  /**
   * Checks the pattern.
   *
   * @throws IllegalArgumentException if it is empty or leaves a bracket open
   */
  public Glob {
    text = text.strip().toLowerCase(Locale.ROOT);
    if (text.isEmpty()) {
      throw new IllegalArgumentException("the pattern is empty");
    }
    for (int i = text.indexOf('['); i >= 0; i = text.indexOf('[', i + 1)) {
      i = endOfClass(text, i);
      if (i < 0) {
        throw new IllegalArgumentException("\"" + text + "\" is not a glob: its [ has no ]");
      }
    }
  }

  public boolean matches(String name) {
    String subject = name.toLowerCase(Locale.ROOT);
    int at = 0;
    int afterStar = -1;
    int starTookTo = 0;
    for (int i = 0; i < subject.length(); ) {
      if (at < text.length() && text.charAt(at) == '*') {
        afterStar = ++at;
        starTookTo = i;
      } else if (at < text.length() && takes(at, subject.charAt(i))) {
        at = (text.charAt(at) == '[' ? endOfClass(text, at) : at) + 1;
        i++;
      } else if (afterStar >= 0) {
        at = afterStar;
        i = ++starTookTo;
      } else {
        return false;
      }
    }
    while (at < text.length() && text.charAt(at) == '*') {
      at++;
    }
    return at == text.length();
  }

  private boolean takes(int at, char c) {
    if (text.charAt(at) != '[') {
      return text.charAt(at) == '?' || text.charAt(at) == c;
    }
    int end = endOfClass(text, at);
    boolean negated = isNegated(text, at);
    for (int i = at + (negated ? 2 : 1); i < end; i++) {
      char low = text.charAt(i);
      if (i + 2 < end && text.charAt(i + 1) == '-') {
        i += 2;
      }
      if (low <= c && c <= text.charAt(i)) {
        return !negated;
      }
    }
    return negated;
  }

  private static boolean isNegated(String text, int open) {
    return text.startsWith("[!", open) || text.startsWith("[^", open);
  }

  /** A class holds at least one character, so a leading {@code ]} is a member. */
  private static int endOfClass(String text, int open) {
    return text.indexOf(']', open + (isNegated(text, open) ? 3 : 2));
  }

  @Override
  public String toString() {
    return text;
  }
}
