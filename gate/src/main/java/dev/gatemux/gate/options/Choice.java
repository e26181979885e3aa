package dev.gatemux.gate.options;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A set of words and globs, any of which may match. */
public final class Choice {
  private final Set<String> words = new HashSet<>();
  private final List<String> globs = new ArrayList<>();

  public Choice(Collection<String> alternatives) {
    for (String alternative : alternatives) {
      if (Glob.isPattern(alternative) || alternative.indexOf('\\') >= 0) {
        globs.add(alternative);
      } else {
        words.add(alternative);
      }
    }
  }

  /** From alternatives separated by single spaces. */
  public static Choice of(String alternatives) {
    return new Choice(List.of(alternatives.split(" ", -1)));
  }

  public boolean matches(String text) {
    if (words.contains(text)) {
      return true;
    }
    for (String glob : globs) {
      if (Glob.matches(glob, text)) {
        return true;
      }
    }
    return false;
  }
}
