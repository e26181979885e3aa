package dev.gatemux.tui.copy;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Rules out lines that a pattern cannot match, many times faster than RE2/J can try them.
 *
 * <p>It is the pattern's position automaton in one {@code long}: a bit for each character, class or
 * anchor that the pattern spells. RE2/J itself says which characters each of those accepts. Word
 * boundaries count as always met, and a pattern with rarer syntax or over 64 positions lets every
 * line through, so the sieve may keep too much but never too little.
 */
final class Sieve {
  private static final Part NOTHING = new Part(0, 0, true);
  private static final int PAGE = 256;
  private static final int UNBOUNDED = -1;

  private final String text;
  private final int flags;
  private final List<Pattern> atoms = new ArrayList<>();
  private final long[] follows = new long[Long.SIZE];

  /** The positions that accept each character, worked out when it is first met. */
  private final long[][] accepting = new long[Character.MAX_CODE_POINT / PAGE + 1][];

  private final Part whole;
  private long lineStarts;
  private long lineEnds;
  private int at;
  private boolean understood = true;

  /** The positions at which a piece of the pattern can begin and end. */
  private record Part(long first, long last, boolean optional) {}

  /** {@code text} must be a valid pattern. */
  Sieve(String text, int flags) {
    this.text = text;
    this.flags = flags;
    whole = alternatives();
  }

  /** False only if the line has no match that is longer than nothing. */
  boolean keeps(String line) {
    if (!understood) {
      return true;
    }
    long state = across(0, lineStarts);
    for (int i = 0; i < line.length(); ) {
      int point = line.codePointAt(i);
      i += Character.charCount(point);
      state = next(state) & accepting(point);
      if ((state & whole.last) != 0) {
        return true;
      }
    }
    return state != 0 && (across(state, lineEnds) & whole.last) != 0;
  }

  private long next(long state) {
    long next = whole.first;
    for (long left = state; left != 0; left &= left - 1) {
      next |= follows[Long.numberOfTrailingZeros(left)];
    }
    return next;
  }

  /** Anchors take no character, so any number of them may be passed at once. */
  private long across(long state, long anchors) {
    long wider = state | (next(state) & anchors);
    return wider == state ? state : across(wider, anchors);
  }

  private long accepting(int point) {
    long[] page = accepting[point / PAGE];
    if (page == null) {
      page = new long[PAGE];
      Arrays.fill(page, -1);
      accepting[point / PAGE] = page;
    }
    if (page[point % PAGE] == -1) {
      long positions = 0;
      for (int bit = 0; bit < atoms.size(); bit++) {
        positions |= atoms.get(bit).matches(Character.toString(point)) ? 1L << bit : 0;
      }
      page[point % PAGE] = positions;
    }
    return page[point % PAGE];
  }

  private Part alternatives() {
    Part part = NOTHING;
    while (understood && at < text.length() && "|)".indexOf(text.charAt(at)) < 0) {
      part = join(part, repeated());
    }
    if (!understood || !skip("|")) {
      return part;
    }
    Part rest = alternatives();
    return new Part(part.first | rest.first, part.last | rest.last, part.optional || rest.optional);
  }

  private Part repeated() {
    int start = at;
    Part part = atom();
    int least;
    int most = UNBOUNDED;
    if (skip("*")) {
      least = 0;
    } else if (skip("+")) {
      least = 1;
    } else if (skip("?")) {
      least = 0;
      most = 1;
    } else if (skip("{")) {
      least = number();
      most = skip(",") ? number() : least;
      understood &= least != UNBOUNDED && skip("}");
    } else {
      return part;
    }
    skip("?");
    int end = at;
    int copies = most == UNBOUNDED ? Math.max(1, least) : most;
    Part all = NOTHING;
    for (int copy = 1; copy <= copies && understood; copy++) {
      at = start;
      part = copy == 1 ? part : atom();
      if (most == UNBOUNDED && copy == copies) {
        link(part, part);
      }
      all = join(all, new Part(part.first, part.last, part.optional || copy > least));
    }
    at = end;
    return all;
  }

  private Part atom() {
    int start = at;
    if (skip("(?:") || skip("(")) {
      Part group = alternatives();
      skip(")");
      return group;
    } else if (skip("\\b") || skip("\\B")) {
      return NOTHING;
    } else if (skip("[")) {
      skip("^");
      do {
        skipInClass();
      } while (understood && !skip("]"));
    } else if (skip("\\")) {
      char escaped = text.charAt(at++);
      understood &=
          "dDsSwWt".indexOf(escaped) >= 0
              || (escaped <= '~' && !Character.isLetterOrDigit(escaped));
    } else {
      understood &= "?*+{".indexOf(text.charAt(at)) < 0;
      at += Character.charCount(text.codePointAt(at));
    }
    // The top bit stays free, so that no set of positions is -1.
    understood &= atoms.size() < Long.SIZE - 1;
    return understood ? position(text.substring(start, at)) : NOTHING;
  }

  private void skipInClass() {
    int named = text.startsWith("[:", at) ? text.indexOf(":]", at + 2) : -1;
    at = named >= 0 ? named + 2 : at + (text.charAt(at) == '\\' ? 2 : 1);
    understood &= at < text.length() && !text.startsWith("-[", at - 1);
  }

  private Part position(String atom) {
    long bit = 1L << atoms.size();
    atoms.add(Pattern.compile(atom, flags));
    lineStarts |= atom.equals("^") ? bit : 0;
    lineEnds |= atom.equals("$") ? bit : 0;
    return new Part(bit, bit, false);
  }

  private Part join(Part left, Part right) {
    link(left, right);
    return new Part(
        left.first | (left.optional ? right.first : 0),
        right.last | (right.optional ? left.last : 0),
        left.optional && right.optional);
  }

  private void link(Part from, Part to) {
    for (long left = from.last; left != 0; left &= left - 1) {
      follows[Long.numberOfTrailingZeros(left)] |= to.first;
    }
  }

  private int number() {
    int start = at;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    // RE2 reads a count with a leading zero as plain text, and allows none over 1000.
    understood &= at - start <= 1 || (text.charAt(start) != '0' && at - start <= 4);
    return at == start || !understood ? UNBOUNDED : Integer.parseInt(text, start, at, 10);
  }

  private boolean skip(String part) {
    boolean there = text.startsWith(part, at);
    at += there ? part.length() : 0;
    return there;
  }
}
