package dev.gatemux.gate.options;

/** Wildcard matching with {@code *}, {@code ?}, {@code [a-z]} and backslash, without recursion. */
public final class Glob {
  private Glob() {}

  public static boolean isPattern(String text) {
    return text.indexOf('*') >= 0 || text.indexOf('?') >= 0 || text.indexOf('[') >= 0;
  }

  public static boolean matches(String pattern, String text) {
    if (endsOtherwise(pattern, text)) {
      return false;
    }
    int p = 0;
    int t = 0;
    int afterStar = -1;
    int starText = 0;
    while (t < text.length()) {
      if (p < pattern.length() && pattern.charAt(p) == '*') {
        afterStar = ++p;
        starText = t;
        continue;
      }
      int next = p < pattern.length() ? step(pattern, p, text.charAt(t)) : -1;
      if (next >= 0) {
        p = next;
        t++;
      } else if (afterStar >= 0) {
        p = afterStar;
        t = ++starText;
      } else {
        return false;
      }
    }
    while (p < pattern.length() && pattern.charAt(p) == '*') {
      p++;
    }
    return p == pattern.length();
  }

  /** Most patterns are a star and an ending, and most texts can be told from them at a glance. */
  private static boolean endsOtherwise(String pattern, String text) {
    if (pattern.isEmpty() || text.isEmpty()) {
      return false;
    }
    char last = pattern.charAt(pattern.length() - 1);
    return last != '*' && last != '?' && last != ']' && last != text.charAt(text.length() - 1);
  }

  /** The index after the pattern's element at {@code p} if it accepts {@code c}, else -1. */
  private static int step(String pattern, int p, char c) {
    char element = pattern.charAt(p);
    if (element == '\\' && p + 1 < pattern.length()) {
      return pattern.charAt(p + 1) == c ? p + 2 : -1;
    }
    int close = element == '[' ? pattern.indexOf(']', p + 2) : -1;
    if (close < 0) {
      return element == '?' || element == c ? p + 1 : -1;
    }
    boolean negated = pattern.charAt(p + 1) == '!' || pattern.charAt(p + 1) == '^';
    boolean inside = false;
    for (int i = negated ? p + 2 : p + 1; i < close; i++) {
      char low = pattern.charAt(i);
      if (i + 2 < close && pattern.charAt(i + 1) == '-') {
        i += 2;
      }
      inside |= c >= low && c <= pattern.charAt(i);
    }
    return inside != negated ? close + 1 : -1;
  }
}
