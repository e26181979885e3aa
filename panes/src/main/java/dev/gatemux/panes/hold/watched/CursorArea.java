package dev.gatemux.panes.hold.watched;

import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.panes.vt.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of the screen that the cursor is in: all of it, or one pane of a tmux on the far side.
 */
final class CursorArea {
  /** How far up a line is followed. */
  private static final int MOST_ROWS = 200;

  private static final String UPRIGHTS = "│┃║|├┤┼┬┴";
  private static final String RULES = "─━═┬┴┼";

  /** Fewer uprights in a column than this are text. */
  private static final int SHORTEST_BORDER = 4;

  /** The rows at the foot of the screen that a far tmux or screen keeps for itself. */
  private static final int STATUS_ROWS = 2;

  private static final int SEARCH_ROWS = 4;
  private static final List<String> INSERTING = List.of("-- INSERT", "-- REPLACE", "^X Exit");

  final int x;
  final int y;
  final int top;
  final int bottom;
  private final Terminal terminal;
  private final int left;
  private final int right;

  CursorArea(Terminal terminal) {
    this.terminal = terminal;
    x = terminal.wrapPending() ? terminal.cols() : terminal.cursorX();
    y = terminal.cursorY();
    boolean split = terminal.alternateScreen();
    int from = split ? x : 0;
    while (from > 0 && !isBorder(from - 1)) {
      from--;
    }
    int to = split ? x : terminal.cols();
    while (to < terminal.cols() && !isBorder(to)) {
      to++;
    }
    left = from;
    right = to;
    int first = split ? y : Math.max(y - MOST_ROWS, -terminal.historySize());
    while (split && first > 0 && !isRule(first - 1)) {
      first--;
    }
    int last = y;
    while (last + 1 < terminal.rows() && !(split && isRule(last + 1))) {
      last++;
    }
    top = first;
    bottom = last;
  }

  boolean alternate() {
    return terminal.alternateScreen();
  }

  /** A whole row, with its trailing spaces. */
  String row(int at) {
    return terminal.row(at).text(left, right);
  }

  /** The cursor's row up to the cursor. */
  String beforeCursor() {
    return terminal.row(y).text(left, x);
  }

  /** The cursor's row from the cursor on; nothing if that is a shell's grey suggestion. */
  String afterCursor() {
    return suggests() ? "" : terminal.row(y).text(x, right);
  }

  boolean suggests() {
    boolean onNextRow = x >= right && y < bottom;
    Row row = terminal.row(onNextRow ? y + 1 : y);
    int at = onNextRow ? left : x;
    at += at < right && row.isSpace(at) ? 1 : 0;
    return at < right && !row.isSpace(at) && isFaint(row.style(at));
  }

  /** Whether a row goes on in the next. Only the program nearest to us lets the terminal wrap. */
  boolean runsOn(int at) {
    if (right == terminal.cols() && left == 0 && terminal.wrapped(at)) {
      return true;
    }
    // A full row may end in a space, and in the gap left by a wide glyph that did not fit.
    boolean wideNext = at < bottom && left < right && terminal.row(at + 1).width(left) == 2;
    int margin = (alternate() ? 2 : 1) + (wideNext ? 1 : 0);
    Row row = terminal.row(at);
    for (int column = Math.max(left, right - margin); column < right; column++) {
      if (!row.isSpace(column) || row.width(column) == 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * What stands left of {@code typed} on its first row, if that text ends at the cursor. Spaces are
   * not compared, because wrapping and indenting add and hide them.
   */
  @Nullable String before(String typed) {
    int unmatched = typed.length();
    for (int at = y; at >= top; at--) {
      String row = at == y ? beforeCursor() : row(at);
      int end = row.length();
      while (true) {
        while (unmatched > 0 && Character.isWhitespace(typed.charAt(unmatched - 1))) {
          unmatched--;
        }
        if (unmatched == 0) {
          return row.substring(0, end);
        }
        while (end > 0 && row.charAt(end - 1) == ' ') {
          end--;
        }
        if (end == 0) {
          break;
        }
        if (row.charAt(--end) != typed.charAt(--unmatched)) {
          return null;
        }
      }
      // A blank row at the cursor follows a finished line, unless the text itself led there.
      if (at == y && row.isBlank() && !typed.endsWith("\n") && !(at > top && runsOn(at - 1))) {
        return null;
      }
    }
    return null;
  }

  /** Whether an editor shows itself below the cursor: its mode line, or vi's empty rows. */
  boolean showsEditor() {
    if (!alternate()) {
      return false;
    }
    for (int at = y + 1; at <= bottom; at++) {
      if (row(at).stripTrailing().equals("~")) {
        return true;
      }
    }
    return inserting();
  }

  /** Whether an editor says that keys go into its text. */
  boolean inserting() {
    for (int at = Math.max(y + 1, bottom - STATUS_ROWS); alternate() && at <= bottom; at++) {
      if (INSERTING.stream().anyMatch(row(at).stripLeading()::startsWith)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the cursor is in a far tmux's or screen's own line, which has its own colours. */
  boolean inStatusLine() {
    Style style = terminal.row(y).style(left);
    return alternate()
        && (y == 0 || y == terminal.rows() - 1)
        && (style.has(Style.REVERSE) || style.background() != Colour.DEFAULT);
  }

  /**
   * Whether Enter would only pick something: in fish's search, fzf, or tmux's menus and copy mode.
   */
  boolean showsPicker() {
    String row = beforeCursor();
    String first = alternate() ? row(top) : "";
    boolean copyMode =
        first.endsWith("]")
            && countsMatches(first.substring(first.lastIndexOf('[') + 1, first.length() - 1));
    return copyMode
        || (alternate() && !terminal.cursorVisible())
        || row.startsWith("search: ")
        || (row.startsWith("> ")
            && ((y > top && countsMatches(row(y - 1)))
                || (y < bottom && countsMatches(row(y + 1)))));
  }

  /** The row that shows what bash or zsh is searching its history for, if either is. */
  @Nullable String search() {
    for (int at = Math.max(top, y - SEARCH_ROWS); at <= Math.min(bottom, y + SEARCH_ROWS); at++) {
      if (isSearch(row(at)) && (at >= y || runsOn(at))) {
        return row(at);
      }
    }
    return null;
  }

  static boolean isSearch(String row) {
    return row.contains("i-search)`") || row.contains("-i-search: ");
  }

  /** Whether the screen is a shell's, rather than a full-screen program's. */
  boolean isTranscript(Prompts prompts) {
    for (int at = y; alternate() && at >= top; at--) {
      Prompt prompt = prompts.leading(row(at));
      if (prompt != null && prompt.kind() != Prompt.Kind.SHELL_LIKE) {
        return blankBelow();
      }
    }
    return !alternate();
  }

  /** In a full-screen program, a row that merely looks like a prompt has more text under it. */
  boolean takesForText(Prompt prompt) {
    return prompt.kind() == Prompt.Kind.SHELL_LIKE && alternate() && !blankBelow();
  }

  /** Whether nothing follows the cursor's row, as at the end of a shell's transcript. */
  boolean blankBelow() {
    for (int at = y + 1; at <= lastOwnRow(); at++) {
      if (!row(at).isBlank()) {
        return false;
      }
    }
    return true;
  }

  /** The last row that cannot be a status line. */
  int lastOwnRow() {
    return alternate() ? Math.min(bottom, terminal.rows() - 1 - STATUS_ROWS) : bottom;
  }

  private static boolean countsMatches(String row) {
    String word = row.strip().split(" ", 2)[0];
    return word.indexOf('/') > 0 && word.chars().allMatch(c -> c == '/' || Character.isDigit(c));
  }

  private boolean isBorder(int column) {
    int length = 0;
    for (int at = y; at < terminal.rows() && isUpright(column, at); at++) {
      length++;
    }
    for (int at = y - 1; length > 0 && at >= 0 && isUpright(column, at); at--) {
      length++;
    }
    return length >= SHORTEST_BORDER;
  }

  private boolean isUpright(int column, int at) {
    return UPRIGHTS.indexOf(terminal.row(at).codePoint(column)) >= 0;
  }

  private boolean isRule(int at) {
    Row row = terminal.row(at);
    return right > left
        && RULES.indexOf(row.codePoint(left)) >= 0
        && RULES.indexOf(row.codePoint(right - 1)) >= 0;
  }

  private static boolean isFaint(Style style) {
    int colour = style.foreground();
    int value = Colour.value(colour);
    if (style.has(Style.DIM)) {
      return true;
    }
    if (Colour.isRgb(colour)) {
      int red = value >> 16;
      int blue = value & 0xFF;
      return red < 0xA0 && Math.abs(red - ((value >> 8) & 0xFF)) < 24 && Math.abs(red - blue) < 40;
    }
    return colour != Colour.DEFAULT
        && (value == 8 || value == 59 || (value >= 234 && value <= 247));
  }
}
