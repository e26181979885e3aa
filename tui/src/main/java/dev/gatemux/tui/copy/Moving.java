package dev.gatemux.tui.copy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that move the cursor, scroll or select, under tmux's names. */
final class Moving {
  private record Jump(int character, boolean forward, boolean stopShort) {}

  private @Nullable Jump lastJump;
  private @Nullable Position mark;

  @Nullable Position mark() {
    return mark;
  }

  void clearMark() {
    mark = null;
  }

  /** Runs a command; false if it is not one of these. */
  boolean run(Cursor cursor, String name, List<String> arguments) {
    Position target = target(cursor, name);
    if (target != null) {
      cursor.moveTo(target);
      return true;
    }
    return scroll(cursor, name) || select(cursor, name) || jump(cursor, name, arguments);
  }

  private static @Nullable Position target(Cursor cursor, String name) {
    Sheet sheet = cursor.sheet;
    Motions words = cursor.motions;
    Motions spaces = new Motions(sheet, "");
    Position at = cursor.at();
    return switch (name) {
      case "start-of-line" -> sheet.startOfLine(at.y());
      case "end-of-line" -> cursor.rectangle ? at.atColumn(sheet.cols()) : sheet.endOfLine(at.y());
      case "back-to-indentation" -> words.indentation(at);
      case "next-word" -> words.nextWord(at);
      case "next-word-end" -> words.nextWordEnd(at, cursor.vi);
      case "previous-word" -> words.previousWord(at);
      case "next-space" -> spaces.nextWord(at);
      case "next-space-end" -> spaces.nextWordEnd(at, cursor.vi);
      case "previous-space" -> spaces.previousWord(at);
      case "next-paragraph" -> words.paragraph(at, 1);
      case "previous-paragraph" -> words.paragraph(at, -1);
      case "next-matching-bracket" -> words.matchingBracket(at, true);
      case "previous-matching-bracket" -> words.matchingBracket(at, false);
      case "top-line" -> new Position(0, cursor.top());
      case "middle-line" -> new Position(0, cursor.top() + (sheet.height() - 1) / 2);
      case "bottom-line" -> new Position(0, cursor.top() + sheet.height() - 1);
      case "history-top" -> new Position(0, sheet.first());
      case "history-bottom" -> sheet.endOfLine(sheet.last());
      default -> null;
    };
  }

  private static boolean scroll(Cursor cursor, String name) {
    int height = cursor.sheet.height();
    int page = Math.max(1, height - 2);
    int half = Math.max(1, height / 2);
    int y = cursor.at().y();
    switch (name) {
      case "cursor-left" -> cursor.moveAcross(false);
      case "cursor-right" -> cursor.moveAcross(true);
      case "cursor-up" -> cursor.moveDown(-1);
      case "cursor-down", "cursor-down-and-cancel" -> cursor.moveDown(1);
      case "scroll-up" -> cursor.scroll(-1);
      case "scroll-down", "scroll-down-and-cancel" -> cursor.scroll(1);
      case "page-up" -> cursor.page(-page);
      case "page-down", "page-down-and-cancel" -> cursor.page(page);
      case "halfpage-up" -> cursor.page(-half);
      case "halfpage-down", "halfpage-down-and-cancel" -> cursor.page(half);
      case "scroll-top" -> cursor.show(y);
      case "scroll-middle" -> cursor.show(y - (height - 1) / 2);
      case "scroll-bottom" -> cursor.show(y - height + 1);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean select(Cursor cursor, String name) {
    Position at = cursor.at();
    switch (name) {
      case "begin-selection" -> cursor.beginSelection();
      case "stop-selection" -> cursor.stopSelection();
      case "clear-selection" -> cursor.clearSelection();
      case "other-end" -> cursor.swapEnds();
      case "rectangle-on", "rectangle-off" -> cursor.rectangle = name.endsWith("on");
      case "rectangle-toggle" -> cursor.rectangle = !cursor.rectangle;
      case "select-word" -> {
        Range word = cursor.motions.word(at);
        cursor.rectangle = false;
        cursor.select(word.start(), Selection.Unit.WORDS);
        cursor.moveTo(at.isBefore(word.end()) ? cursor.sheet.previous(word.end()) : at);
      }
      case "select-line" -> {
        cursor.rectangle = false;
        cursor.select(cursor.sheet.startOfLine(at.y()), Selection.Unit.LINES);
        cursor.moveTo(cursor.sheet.endOfLine(at.y()));
      }
      case "select-output" -> {
        Range output = cursor.motions.output(at.y());
        cursor.rectangle = false;
        cursor.select(output.end(), Selection.Unit.BETWEEN_CELLS);
        cursor.leapTo(output.start());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean jump(Cursor cursor, String name, List<String> arguments) {
    String argument = arguments.isEmpty() ? "" : arguments.getLast();
    Position at = cursor.at();
    switch (name) {
      case "next-prompt", "previous-prompt" ->
          cursor.leapTo(
              cursor.motions.prompt(at, name.startsWith("next") ? 1 : -1, argument.equals("-o")));
      case "jump-forward", "jump-backward", "jump-to-forward", "jump-to-backward" -> {
        if (!argument.isEmpty()) {
          lastJump =
              new Jump(argument.codePointAt(0), name.endsWith("forward"), name.contains("-to-"));
          repeatJump(cursor, false);
        }
      }
      case "jump-again", "jump-reverse" -> repeatJump(cursor, name.equals("jump-reverse"));
      case "set-mark" -> mark = at;
      case "jump-to-mark" -> {
        if (mark != null) {
          cursor.leapTo(mark);
          mark = at;
        }
      }
      case "goto-line" -> {
        if (argument.matches("\\d{1,9}")) { // as in tmux, a count of rows above the screen
          cursor.scroll(-Integer.parseInt(argument) - cursor.top());
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void repeatJump(Cursor cursor, boolean reversed) {
    if (lastJump != null) {
      boolean forward = lastJump.forward() != reversed;
      cursor.moveTo(
          cursor.motions.jump(cursor.at(), lastJump.character(), forward, lastJump.stopShort()));
    }
  }
}
