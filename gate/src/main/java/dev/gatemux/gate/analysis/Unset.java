package dev.gatemux.gate.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Works on the <code>${NAME}</code> marks that {@link Expansion} leaves in a word. */
final class Unset {
  private Unset() {}

  /** The text as the shell will really pass it: without the variables known to be unset. */
  static String emptied(String text, Scope scope) {
    return without(text, scope::isUnset);
  }

  /** The text as it would be if every variable that cannot be seen were empty. */
  static String allEmptied(String text) {
    return without(text, _ -> true);
  }

  static List<String> names(String text) {
    List<String> names = new ArrayList<>();
    without(text, names::add);
    return names;
  }

  private static String without(String text, Predicate<String> dropped) {
    StringBuilder kept = new StringBuilder();
    int done = 0;
    for (int open = text.indexOf("${"); open >= 0; open = text.indexOf("${", done)) {
      int close = text.indexOf('}', open);
      if (close < 0) {
        break;
      }
      boolean drop = close > open + 2 && dropped.test(text.substring(open + 2, close));
      kept.append(text, done, drop ? open : close + 1);
      done = close + 1;
    }
    return kept.append(text, done, text.length()).toString();
  }
}
