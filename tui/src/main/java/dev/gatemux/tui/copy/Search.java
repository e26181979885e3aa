package dev.gatemux.tui.copy;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.gatemux.gate.policy.Regex;
import dev.gatemux.panes.vt.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds one text or pattern in a sheet. Case matters only if the text has a capital letter.
 *
 * <p>Lines are first tried as the plain text that the scrollback keeps. Only a line that matches is
 * unpacked, to learn which cells do.
 */
final class Search {
  private static final String PATTERN_CHARACTERS = "^$*+()?[].\\|{";
  private static final int MAX_REMEMBERED_ROWS = 1024;

  private final Sheet sheet;

  /** Text that every match holds; the whole of a match if there is no pattern. */
  private final String literal;

  private final boolean anyCase;
  private final @Nullable Pattern pattern;
  private final @Nullable Sieve sieve;
  private final Map<Integer, List<Range>> matchesByRow = new HashMap<>();

  /** A text that is not a valid pattern is looked for as it stands. */
  Search(Sheet sheet, String text, boolean asPattern) {
    this.sheet = sheet;
    anyCase = text.equals(text.toLowerCase(Locale.ROOT));
    boolean special = text.chars().anyMatch(unit -> PATTERN_CHARACTERS.indexOf(unit) >= 0);
    pattern = asPattern && special ? compile(text) : null;
    literal = pattern == null ? text : requiredText(text);
    sieve = pattern == null ? null : new Sieve(text, pattern.flags());
  }

  /** The longest plain run before a pattern's first group, class or escape. */
  private static String requiredText(String pattern) {
    String simple = pattern.contains("|") ? "" : pattern.split("[(\\[\\\\]|.\\{", 2)[0];
    return Arrays.stream(simple.split(".[*?]+|[.^$+]\\??"))
        .max(Comparator.comparingInt(String::length))
        .orElse("");
  }

  private @Nullable Pattern compile(String text) {
    try {
      return Regex.compile(text, anyCase ? Pattern.CASE_INSENSITIVE : 0);
    } catch (PatternSyntaxException _) {
      return null;
    }
  }

  /** The nearest match that starts after a position, or before it; it goes round the ends. */
  @Nullable Range nearest(Position from, boolean forward) {
    int home = sheet.firstOfLine(from.y());
    List<Range> atHome = inOrder(matches(home), forward);
    for (Range match : atHome) {
      if (forward ? from.isBefore(match.start()) : match.start().isBefore(from)) {
        return match;
      }
    }
    int first = home;
    int last = sheet.lastOfLine(home);
    do {
      if (forward) {
        first = last == sheet.last() ? sheet.first() : last + 1;
        last = sheet.lastOfLine(first);
      } else {
        last = first == sheet.first() ? sheet.last() : first - 1;
        first = sheet.firstOfLine(last);
      }
      if (mayMatch(sheet.lineText(first, last)) && !matches(first).isEmpty()) {
        return inOrder(matches(first), forward).getFirst();
      }
    } while (first != home);
    return null;
  }

  private static List<Range> inOrder(List<Range> matches, boolean forward) {
    return forward ? matches : matches.reversed();
  }

  private boolean mayMatch(String line) {
    return (literal.isEmpty() || indexOfLiteral(line, 0) >= 0)
        && (sieve == null || sieve.keeps(line.stripTrailing()))
        && (pattern == null || pattern.matcher(line.stripTrailing()).find());
  }

  /** Hops between the places of the first letter, which is far quicker than folding the line. */
  private int indexOfLiteral(String line, int from) {
    if (!anyCase) {
      return line.indexOf(literal, from);
    }
    char small = literal.charAt(0);
    char capital = Character.toUpperCase(small);
    int atSmall = line.indexOf(small, from);
    int atCapital = capital == small ? -1 : line.indexOf(capital, from);
    while (atSmall >= 0 || atCapital >= 0) {
      int at = atCapital < 0 || (atSmall >= 0 && atSmall < atCapital) ? atSmall : atCapital;
      if (line.regionMatches(true, at, literal, 0, literal.length())) {
        return at;
      } else if (at == atSmall) {
        atSmall = line.indexOf(small, at + 1);
      } else {
        atCapital = line.indexOf(capital, at + 1);
      }
    }
    return -1;
  }

  /** The matches in the line that holds a row, in order. */
  List<Range> matches(int y) {
    List<Range> known = matchesByRow.get(y);
    if (known != null) {
      return known;
    }
    if (matchesByRow.size() > MAX_REMEMBERED_ROWS) {
      matchesByRow.clear();
    }
    int first = sheet.firstOfLine(y);
    int last = sheet.lastOfLine(y);
    List<Range> found = locate(first, last);
    for (int row = first; row <= last; row++) {
      matchesByRow.put(row, found);
    }
    return found;
  }

  private List<Range> locate(int first, int last) {
    StringBuilder joined = new StringBuilder();
    for (int y = first; y <= last; y++) {
      joined.append(sheet.row(y).text(0, sheet.row(y).length()));
    }
    String line = joined.toString();
    List<Range> found = new ArrayList<>();
    Walk walk = new Walk(first, last);
    if (pattern == null) {
      int length = literal.length();
      for (int at = indexOfLiteral(line, 0); at >= 0; at = indexOfLiteral(line, at + length)) {
        found.add(new Range(walk.to(at), walk.to(at + length)));
      }
    } else {
      for (Matcher match = pattern.matcher(line.stripTrailing()); match.find(); ) {
        if (match.end() > match.start()) {
          found.add(new Range(walk.to(match.start()), walk.to(match.end())));
        }
      }
    }
    return found;
  }

  /** Turns rising offsets in a line's text into cells. */
  private final class Walk {
    private final int last;
    private int x;
    private int y;
    private int offset;

    Walk(int first, int last) {
      this.y = first;
      this.last = last;
    }

    Position to(int target) {
      for (Row row = sheet.row(y); offset < target || (x >= row.length() && y < last); ) {
        if (x >= row.length() && y < last) {
          x = 0;
          row = sheet.row(++y);
        } else {
          offset += row.glyph(x).length();
          x += row.width(x);
        }
      }
      return new Position(x, y);
    }
  }
}
