package dev.gatemux.gate.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Pieces of text that every match of a pattern contains. Looking for them costs far less than
 * matching, and rules out nearly all of a large pack for any one line. Leaving a piece out is
 * always right, so whatever is not plainly a literal is skipped.
 */
final class Literals {
  private static final Literals NONE = new Literals(List.of(List.of()));

  /** For each alternative of the pattern, its pieces. */
  private final String[][] alternatives;

  private Literals(List<List<String>> alternatives) {
    this.alternatives =
        alternatives.stream().map(pieces -> pieces.toArray(String[]::new)).toArray(String[][]::new);
  }

  /** Of words, each of which may be a glob. */
  static Literals ofWords(List<String> words) {
    List<String> pieces = new ArrayList<>();
    for (String word : words) {
      int bracket = word.indexOf('[');
      for (String piece : (bracket < 0 ? word : word.substring(0, bracket)).split("[*?\\\\]")) {
        pieces.add(piece);
      }
      if (bracket >= 0) {
        // A class can hold a space, so the words after it may be its members.
        break;
      }
    }
    return new Literals(List.of(pieces));
  }

  /** Of a well-formed regular expression that ignores case. */
  static Literals ofRegex(String regex) {
    if (regex.contains("\\Q") || regex.contains("[:")) {
      return NONE;
    }
    List<List<String>> alternatives = new ArrayList<>();
    List<String> pieces = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < regex.length(); i++) {
      char c = regex.charAt(i);
      if (depth == 0 && c < 0x80 && (Character.isLetterOrDigit(c) || " -_/=".indexOf(c) >= 0)) {
        run.append(c);
        continue;
      }
      if ("?*{+".indexOf(c) >= 0 && !run.isEmpty()) {
        run.setLength(run.length() - 1);
      }
      if (regex.startsWith("(?", i) && !regex.startsWith("(?:", i) && !run.isEmpty()) {
        // A repeat after a group of flags applies to the character before that group.
        run.setLength(run.length() - 1);
      }
      endRun(run, pieces);
      switch (c) {
        case '(' -> depth++;
        case ')' -> depth--;
        case '[' -> i = endOfClass(regex, i);
        case '{' -> i = endOfCount(regex, i);
        case '\\' -> {
          char escaped = regex.charAt(++i);
          if (Character.isDigit(escaped) || "xpP".indexOf(escaped) >= 0) {
            return NONE;
          }
        }
        case '|' -> {
          if (depth == 0) {
            alternatives.add(pieces);
            pieces = new ArrayList<>();
          }
        }
        default -> {}
      }
    }
    endRun(run, pieces);
    alternatives.add(pieces);
    return new Literals(alternatives);
  }

  private static void endRun(StringBuilder run, List<String> pieces) {
    if (!run.isEmpty()) {
      pieces.add(run.toString().toLowerCase(Locale.ROOT));
      run.setLength(0);
    }
  }

  private static int endOfClass(String regex, int open) {
    // The first member may be a ].
    int at = open + (regex.charAt(open + 1) == '^' ? 2 : 1);
    do {
      at += regex.charAt(at) == '\\' ? 2 : 1;
    } while (regex.charAt(at) != ']');
    return at;
  }

  private static int endOfCount(String regex, int open) {
    int at = open;
    while (at + 1 < regex.length() && "0123456789,".indexOf(regex.charAt(at + 1)) >= 0) {
      at++;
    }
    return at;
  }

  /** Whether a text in lower case could hold a match. */
  boolean foundIn(String text) {
    for (String[] pieces : alternatives) {
      int found = 0;
      while (found < pieces.length && text.contains(pieces[found])) {
        found++;
      }
      if (found == pieces.length) {
        return true;
      }
    }
    return false;
  }
}
