package dev.gatemux.gate.shell;

import org.jspecify.annotations.Nullable;

/**
 * A place in the text being read.
 *
 * <p>Backticks and here-documents are read from an excerpt with escapes or tabs taken out. An
 * excerpt remembers where each character came from, so {@link #offset} is always one into the
 * original text, while {@link #index} is one into this cursor's own.
 */
final class Cursor {
  static final int END = -1;

  /** How many times over the text may be read again, on top of a fixed allowance. */
  private static final int MAX_REREADS = 8;

  private static final int REREAD_ALLOWANCE = 1 << 20;
  private static final int LONGEST_KEYWORD = 9;

  private final String text;
  private final Dialect dialect;
  private final int @Nullable [] origins;
  private final Allowance allowance;
  private int index;
  private @Nullable Fault unfinished;

  private static final class Allowance {
    int depth = ShellParser.MAX_DEPTH;
    long rereads;
  }

  Cursor(String text, Dialect dialect) {
    this(text, dialect, null, new Allowance());
    allowance.rereads = (long) MAX_REREADS * text.length() + REREAD_ALLOWANCE;
  }

  private Cursor(String text, Dialect dialect, int @Nullable [] origins, Allowance allowance) {
    this.text = text;
    this.dialect = dialect;
    this.origins = origins;
    this.allowance = allowance;
  }

  /** Says which characters of a range an excerpt leaves out. */
  interface Omission {
    /** How many characters to drop at this index. The one after them is always kept. */
    int lengthAt(int index);
  }

  Cursor excerpt(int from, int to, Omission omission) {
    reread(to - from);
    StringBuilder kept = new StringBuilder(to - from);
    int[] sources = new int[to - from + 1];
    int i = from;
    while (i < to) {
      int source = offsetOf(i);
      i += omission.lengthAt(i);
      if (i < to) {
        sources[kept.length()] = source;
        kept.append(text.charAt(i++));
      }
    }
    sources[kept.length()] = offsetOf(to);
    return new Cursor(kept.toString(), dialect, sources, allowance);
  }

  boolean zsh() {
    return dialect == Dialect.ZSH;
  }

  String text() {
    return text;
  }

  int index() {
    return index;
  }

  int offset() {
    return offsetOf(index);
  }

  private int offsetOf(int at) {
    return origins == null ? at : origins[at];
  }

  int charAt(int at) {
    return at >= 0 && at < text.length() ? text.charAt(at) : END;
  }

  int peek() {
    return index < text.length() ? text.charAt(index) : END;
  }

  int peek(int ahead) {
    return charAt(index + ahead);
  }

  boolean atEnd() {
    return index >= text.length();
  }

  boolean at(String token) {
    return text.startsWith(token, index);
  }

  boolean atAny(String characters) {
    return !atEnd() && characters.indexOf(text.charAt(index)) >= 0;
  }

  void skip(int count) {
    index = Math.min(index + count, text.length());
  }

  boolean take(char c) {
    boolean found = peek() == c;
    index += found ? 1 : 0;
    return found;
  }

  boolean take(String token) {
    boolean found = at(token);
    index += found ? token.length() : 0;
    return found;
  }

  String next(int count) {
    int from = index;
    skip(count);
    return text.substring(from, index);
  }

  void expect(char c) {
    if (!take(c)) {
      throw expected("'" + c + "'");
    }
  }

  /** The short bare word that stands here, which may be a reserved one; else empty. */
  String keyword() {
    int length = 0;
    while (!endsWord(peek(length))) {
      if (++length > LONGEST_KEYWORD) {
        return "";
      }
    }
    return text.substring(index, index + length);
  }

  boolean atKeyword(String keyword) {
    return at(keyword) && endsWord(peek(keyword.length()));
  }

  boolean takeKeyword(String keyword) {
    return atKeyword(keyword) && take(keyword);
  }

  void expectKeyword(String keyword) {
    if (!takeKeyword(keyword)) {
      throw expected("'" + keyword + "'");
    }
  }

  /** Skips blanks, continuations and a comment, up to the end of the line. */
  void skipBlanks() {
    boolean continued = false;
    while (true) {
      int c = peek();
      if (c == ' ' || c == '\t' || (c == '\r' && dialect == Dialect.FISH)) {
        index++;
      } else if (c == '#') {
        index = lineEnd(index);
        // fish carries a continuation over a line that is only a comment.
        skip(continued && dialect == Dialect.FISH ? 1 : 0);
      } else if (takeContinuation()) {
        continued = true;
      } else {
        return;
      }
    }
  }

  /** Takes a backslash that joins this line to the next. */
  boolean takeContinuation() {
    if (peek() != '\\' || (peek(1) != '\n' && peek(1) != END)) {
      return false;
    }
    int start = offset();
    skip(2);
    if (atEnd()) {
      leaveUnfinished("a backslash continues the last line", start);
    }
    return true;
  }

  int lineEnd(int from) {
    int newline = text.indexOf('\n', from);
    return newline < 0 ? text.length() : newline;
  }

  /** How many characters of a variable's name stand this far ahead. */
  int nameLength(int ahead) {
    int length = 0;
    while (isNameCharacter(peek(ahead + length))) {
      length++;
    }
    return length;
  }

  int digitsLength(int ahead) {
    int length = 0;
    while (isDigit(peek(ahead + length))) {
      length++;
    }
    return length;
  }

  /**
   * How far ahead the bracket closes that opens this far ahead, minding quotes; or {@link #END}.
   */
  int closing(int ahead, char close) {
    int open = peek(ahead);
    int depth = 0;
    int quote = 0;
    for (int i = ahead; peek(i) != END; i++) {
      int c = peek(i);
      if (c == '\\' && quote != '\'') {
        i++;
      } else if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if (c == '\'' || c == '"') {
        quote = c;
      } else if (c == open) {
        depth++;
      } else if (c == close && --depth == 0) {
        reread(i);
        return i;
      }
    }
    reread(text.length() - index);
    return END;
  }

  /** Whether {@code ((} stands this far ahead and opens arithmetic, not two subshells. */
  boolean atArithmetic(int ahead) {
    if (peek(ahead) != '(' || peek(ahead + 1) != '(') {
      return false;
    }
    int close = closing(ahead + 1, ')');
    return close == END || peek(close + 1) == ')';
  }

  void descend() {
    if (--allowance.depth < 0) {
      throw pastLimit("nested deeper than the limit of " + ShellParser.MAX_DEPTH + " levels");
    }
  }

  void ascend() {
    allowance.depth++;
  }

  private void reread(int count) {
    allowance.rereads -= count;
    if (allowance.rereads < 0) {
      throw pastLimit("nested past the limit of " + MAX_REREADS + " readings of the text");
    }
  }

  /** Notes that the shell would wait for more, though what stands so far can be read. */
  void leaveUnfinished(String reason, int position) {
    if (origins == null) {
      unfinished = new Fault(Fault.Kind.INCOMPLETE, reason, position);
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw unexpected();
    }
    if (unfinished != null) {
      throw unfinished;
    }
  }

  /** Something is missing here. At the end of the whole text, more lines can still supply it. */
  Fault expected(String what) {
    if (!atEnd()) {
      return invalid("expected " + what + " but found " + token());
    }
    Fault.Kind kind = origins == null ? Fault.Kind.INCOMPLETE : Fault.Kind.INVALID;
    return new Fault(kind, "missing " + what, offset());
  }

  /** Something is missing that cannot stand on a later line. */
  Fault expectedOnThisLine(String what) {
    return atEnd() && unfinished == null ? invalid("missing " + what) : expected(what);
  }

  Fault unexpected() {
    return invalid("unexpected " + token());
  }

  Fault invalid(String reason) {
    return new Fault(Fault.Kind.INVALID, reason, offset());
  }

  private Fault pastLimit(String reason) {
    return new Fault(Fault.Kind.PAST_LIMIT, reason, offset());
  }

  private String token() {
    if (atEnd() || peek() == '\n') {
      return "end of line";
    }
    String keyword = keyword();
    return "'" + (keyword.isEmpty() ? Character.toString(text.codePointAt(index)) : keyword) + "'";
  }

  static boolean endsWord(int c) {
    return switch (c) {
      case END, ' ', '\t', '\n', ';', '&', '|', '(', ')', '<', '>' -> true;
      default -> false;
    };
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isNameCharacter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c);
  }
}
