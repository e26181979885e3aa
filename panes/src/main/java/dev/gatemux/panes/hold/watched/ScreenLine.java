package dev.gatemux.panes.hold.watched;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The line around the cursor, as the screen shows it.
 *
 * @param text from the prompt to the end of the cursor's row and what that runs on into
 * @param cursor where in the text the cursor stands
 * @param wider the same with the rows under it, which may be more of the line or only a menu
 */
record ScreenLine(Prompt prompt, String text, int cursor, String wider) {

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
        guess = from(area, prompts, first, prompt);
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

  /** What else the line may be. Spaces at the end of a far tmux's row look like a line break. */
  String rival() {
    return wider.equals(text) ? text.replace('\n', ' ') : wider;
  }

  ScreenLine withoutLetterBeforeCursor() {
    String rest = text.substring(0, cursor - 1) + text.substring(cursor);
    return new ScreenLine(
        prompt, rest.strip(), cursor - 1, rest.strip() + wider.substring(text.length()));
  }

  static String squeezed(String text) {
    StringBuilder rest = new StringBuilder(text.length());
    text.codePoints().filter(c -> !Character.isWhitespace(c)).forEach(rest::appendCodePoint);
    return rest.toString();
  }

  private static ScreenLine from(CursorArea area, Prompts prompts, int first, Prompt prompt) {
    StringBuilder text = new StringBuilder();
    for (int at = first; at < area.y; at++) {
      String row = area.row(at);
      String own = at == first ? prompts.withoutRight(row) : row;
      text.append(area.runsOn(at) && own.equals(row) ? row : own.stripTrailing() + "\n");
    }
    String after = area.afterCursor();
    String own = area.y == first ? prompts.withoutRight(after) : after;
    int behindCursor = text.append(area.beforeCursor()).length();
    text.append(own);
    int last = area.y;
    while (!area.suggests() && own.equals(after) && last < area.bottom && area.runsOn(last)) {
      text.append(area.row(++last));
    }
    String line = text.substring(Math.min(text.length(), prompt.text().length())).strip();
    List<String> rows = new ArrayList<>(List.of(line));
    while (!area.suggests() && last < area.lastOwnRow() && isMoreOfLine(area.row(last + 1))) {
      rows.add(area.row(++last).stripTrailing());
    }
    int start = text.toString().stripTrailing().length() - line.length();
    return new ScreenLine(prompt, line, behindCursor - start, String.join("\n", rows));
  }

  private static boolean isMoreOfLine(String row) {
    return !row.isBlank() && !CursorArea.isSearch(row);
  }
}
