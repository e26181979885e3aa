package dev.gatemux.tui.verbs.format;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.gatemux.gate.policy.Regex;

/**
 * Users' globs and regular expressions, in linear time. A pattern that is broken matches nothing.
 */
public final class Match {
  private Match() {}

  /** Whether the whole text fits a glob, in which {@code *} matches slashes too. */
  public static boolean glob(String glob, String text) {
    return test(glob, text, "");
  }

  /**
   * Flags are {@code r} for a regular expression in place of a glob, and {@code i} for any case.
   */
  static boolean test(String pattern, String text, String flags) {
    try {
      return flags.contains("r")
          ? compile(pattern, flags).matcher(text).find()
          : compile(regex(pattern), flags).matcher(text).matches();
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  /** Replaces every match; {@code \1} in the replacement stands for a group. */
  static String replace(String pattern, String replacement, String text, String flags) {
    try {
      Matcher matcher = compile(pattern, flags).matcher(text);
      var out = new StringBuilder();
      int done = 0;
      while (out.length() <= Format.MAX_CHARACTERS && matcher.find()) {
        out.append(text, done, matcher.start());
        appendReplacement(replacement, matcher, out);
        done = matcher.end();
      }
      return out.append(text, done, text.length()).toString();
    } catch (PatternSyntaxException e) {
      return text;
    }
  }

  private static void appendReplacement(String replacement, Matcher matcher, StringBuilder out) {
    for (int i = 0; i < replacement.length() && out.length() <= Format.MAX_CHARACTERS; i++) {
      boolean escaped = replacement.charAt(i) == '\\' && i + 1 < replacement.length();
      char c = replacement.charAt(escaped ? ++i : i);
      int group = escaped ? Character.digit(c, 10) : -1;
      if (group < 0 || group > matcher.groupCount()) {
        out.append(c);
      } else if (matcher.group(group) != null) {
        out.append(matcher.group(group));
      }
    }
  }

  private static Pattern compile(String regex, String flags) {
    return Regex.compile(
        regex, Pattern.DOTALL | (flags.contains("i") ? Pattern.CASE_INSENSITIVE : 0));
  }

  private static String regex(String glob) {
    var regex = new StringBuilder();
    for (int i = 0; i < glob.length(); i++) {
      char c = glob.charAt(i);
      int close = c == '[' ? glob.indexOf(']', i + 2) : -1;
      if (close > 0) {
        regex.append(glob.charAt(i + 1) == '!' ? "[^" : glob.substring(i, i + 2));
        regex.append(glob, i + 2, close + 1);
        i = close;
      } else if (c == '*' || c == '?') {
        regex.append(c == '*' ? ".*" : ".");
      } else {
        boolean escaped = c == '\\' && i + 1 < glob.length();
        regex.append(Pattern.quote(String.valueOf(escaped ? glob.charAt(++i) : c)));
      }
    }
    return regex.toString();
  }
}
