package dev.gatemux.gate.policy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;

/**
 * Compiles users' regular expressions, less those that RE2/J cannot survive.
 *
 * <p>It matches in linear time, but it writes counted repeats out in full, recurses once for each
 * operator, and never returns from folding the case of nine old Cyrillic letters, which its tables
 * lack. One pass over the text finds all three. Mistakes of syntax are left for RE2/J to name.
 */
public final class Regex {
  /** In characters, with repeats written out. */
  private static final long MAX_SIZE = 100_000;

  /** What an operator counts for, so that the stack holds as many as the size allows. */
  private static final int OPERATOR = 64;

  private static final int FIRST_UNFOLDABLE = 0x1C80;
  private static final int LAST_UNFOLDABLE = 0x1C88;

  /** RE2/J does not fold a range that holds every letter with a case, from A to here. */
  private static final int LAST_CASED = 0x1044F;

  private final String source;
  private boolean folds;
  private int at;

  private Regex(String source, boolean folds) {
    this.source = source;
    this.folds = folds;
  }

  /** As {@link Pattern#compile(String, int)}, whose exception is also the one for a limit. */
  public static Pattern compile(String source, int flags) {
    new Regex(source, (flags & Pattern.CASE_INSENSITIVE) != 0).check();
    return Pattern.compile(source, flags);
  }

  private void check() {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long size = 0;
    long lastAtom = 0;
    while (at < source.length()) {
      long before = size;
      int repeats = repeats();
      if (repeats > 0) {
        size += lastAtom * (repeats - 1);
        lastAtom *= repeats;
      } else if (take("(")) {
        folds |= setsFolding();
        groupStarts.push(size);
        size += OPERATOR;
      } else if (take(")")) {
        lastAtom = groupStarts.isEmpty() ? 0 : size - groupStarts.pop();
      } else if (take("?") || take("*") || take("+") || take("|") || take("^") || take("$")) {
        size += OPERATOR;
        lastAtom += OPERATOR;
      } else {
        size += atom();
        lastAtom = size - before;
      }
      if (size > MAX_SIZE) {
        throw new PatternSyntaxException("it is too large once its repeats are written out");
      }
    }
  }

  private boolean setsFolding() {
    boolean found = false;
    if (take("?")) {
      for (; at < source.length() && "imsU".indexOf(source.charAt(at)) >= 0; at++) {
        found |= source.charAt(at) == 'i';
      }
    }
    return found;
  }

  /** Takes a count in braces, and gives its larger number or 1. Gives 0 if there is none here. */
  private int repeats() {
    if (source.charAt(at) != '{') {
      return 0;
    }
    int most = 1;
    int number = 0;
    for (int end = at + 1; end < source.length(); end++) {
      char c = source.charAt(end);
      if (c == '}' && end > at + 1) {
        at = end + 1;
        return most;
      } else if (c != ',' && (c < '0' || c > '9')) {
        break;
      }
      number = c == ',' ? 0 : (int) Math.min(MAX_SIZE, number * 10L + c - '0');
      most = Math.max(most, number);
    }
    return 0;
  }

  /** Takes a character, a class or a quoted stretch, and gives its size. */
  private int atom() {
    int start = at;
    if (take("\\Q")) {
      for (; at < source.length() && !take("\\E"); at++) {
        checkRange(source.charAt(at), source.charAt(at));
      }
      return at - start;
    }
    if (take("\\b") || take("\\B") || take("\\A") || take("\\z")) {
      return OPERATOR;
    }
    if (!take("[")) {
      int point = point();
      checkRange(point, point);
      return 1;
    }
    take("^");
    do {
      int named = source.startsWith("[:", at) ? source.indexOf(":]", at) : -1;
      if (named >= 0) {
        at = named + 2;
      } else {
        int low = point();
        checkRange(low, !source.startsWith("-]", at) && take("-") ? point() : low);
      }
    } while (at < source.length() && !take("]"));
    return 1;
  }

  /** Takes one character or escape. Only its place beside the unfoldable letters is exact. */
  private int point() {
    boolean escaped = take("\\");
    int close = escaped && source.startsWith("x{", at) ? source.indexOf('}', at) : -1;
    if (close > 0) {
      int value = 0;
      for (at += 2; at < close && HexFormat.isHexDigit(source.charAt(at)); at++) {
        value = Math.min(1 << 24, value * 16 + HexFormat.fromHexDigit(source.charAt(at)));
      }
      at = close + 1;
      return value;
    }
    if (escaped && at + 3 <= source.length() && source.charAt(at) == 'x') {
      at += 3;
      return source.charAt(at - 2) < '4' ? 0 : 0xFF;
    }
    if (at == source.length()) {
      return 0;
    }
    int point = source.codePointAt(at);
    at += Character.charCount(point);
    return point;
  }

  private void checkRange(int low, int high) {
    boolean everyLetter = low <= 'A' && high >= LAST_CASED;
    if (folds && low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE && !everyLetter) {
      throw new PatternSyntaxException("letter case cannot be ignored for U+1C80 to U+1C88");
    }
  }

  private boolean take(String text) {
    boolean found = source.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }
}
