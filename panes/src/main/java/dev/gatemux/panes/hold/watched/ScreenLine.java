package dev.gatemux.panes.hold.watched;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The line around the cursor, as the screen shows it.
 *
 * @param text from the prompt to the end of the cursor's row and what that runs on into
 * @param wider the same with the rows under it, which may be more of the line or only a menu
 */
record ScreenLine(Prompt prompt, String text, String wider) {
  /** A right prompt stands at least this far from the line, and this near to the edge. */
  private static final int RIGHT_PROMPT_GAP = 3;

  private static final List<String> SEARCHES = List.of("bck-i-search", "fwd-i-search", "failing ");

  /**
   * Null if the cursor is not in a line at a prompt.
   *
   * @param noted the prompt at which this line's first key was pressed. With it, rows that do not
   *     run on are joined too, as those of a recalled command of several lines.
   */
  static @Nullable ScreenLine read(CursorArea area, Prompts prompts, @Nullable Prompt noted) {
    ScreenLine guess = null;
    for (int first = area.y; first >= area.top; first--) {
      String row = first == area.y ? area.beforeCursor() : area.row(first);
      boolean isNoted = noted != null && row.startsWith(noted.text());
      Prompt prompt = isNoted ? noted : prompts.leading(row);
      if (prompt != null) {
        guess = from(area, first, prompt);
        if (isNoted || prompt.kind() != Prompt.Kind.SHELL_LIKE) {
          return guess;
        }
      }
      boolean joined = first > area.top && area.runsOn(first - 1);
      if (!joined && (guess != null || noted == null)) {
        break;
      }
    }
    return guess;
  }

  /** Whether this text stands after a prompt somewhere above the cursor, or at it. */
  static @Nullable Prompt find(CursorArea area, Prompts prompts, String typed) {
    String wanted = squeezed(typed);
    String start = wanted.substring(0, 1);
    for (int first = area.y; first >= area.top; first--) {
      String row = area.row(first);
      Prompt prompt = row.contains(start) ? prompts.leading(row) : null;
      if (prompt != null) {
        StringBuilder shown = new StringBuilder(squeezed(row.substring(prompt.text().length())));
        for (int at = first + 1; at <= area.y && shown.length() < wanted.length(); at++) {
          shown.append(squeezed(area.row(at)));
        }
        if (shown.toString().startsWith(wanted)) {
          return prompt;
        }
      }
    }
    return null;
  }

  static String squeezed(String text) {
    StringBuilder rest = new StringBuilder(text.length());
    text.codePoints().filter(c -> !Character.isWhitespace(c)).forEach(rest::appendCodePoint);
    return rest.toString();
  }

  private static ScreenLine from(CursorArea area, int first, Prompt prompt) {
    StringBuilder text = new StringBuilder();
    for (int at = first; at < area.y; at++) {
      String row = area.row(at);
      String own = at == first ? withoutRightPrompt(row, prompt.text().length()) : row;
      text.append(area.runsOn(at) && own.equals(row) ? row : own.stripTrailing() + "\n");
    }
    String after = area.afterCursor();
    String own = area.y == first ? withoutRightPrompt(after, 0) : after;
    text.append(area.beforeCursor()).append(own);
    int last = area.y;
    while (!after.isEmpty() && own.equals(after) && last < area.bottom && area.runsOn(last)) {
      text.append(area.row(++last));
    }
    String line = text.substring(Math.min(text.length(), prompt.text().length())).strip();
    List<String> rows = new ArrayList<>(List.of(line));
    while (!area.suggests() && last < area.lastOwnRow() && isMoreOfLine(area.row(last + 1))) {
      rows.add(area.row(++last).stripTrailing());
    }
    return new ScreenLine(prompt, line, String.join("\n", rows));
  }

  private static boolean isMoreOfLine(String row) {
    return !row.isBlank() && SEARCHES.stream().noneMatch(row::startsWith);
  }

  private static String withoutRightPrompt(String row, int from) {
    String shown = row.stripTrailing();
    int gap = shown.lastIndexOf(" ".repeat(RIGHT_PROMPT_GAP));
    return gap >= from && row.length() - shown.length() < RIGHT_PROMPT_GAP
        ? row.substring(0, gap)
        : row;
  }
}
