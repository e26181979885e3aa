package dev.gatemux.tui.copy;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The commands that take text. Their names say what they take, where to, and what follows. */
final class Copying {
  private static final Pattern NAME =
      Pattern.compile(
          "(?<verb>copy-pipe|copy|pipe|append)(?<what>-selection|-line|-end-of-line|-output|)"
              + "(?<then>-and-cancel|-no-clear|)");

  private Copying() {}

  /** Runs a command; null if it is not one of these. A match stands in for a missing selection. */
  static @Nullable Outcome run(
      Cursor cursor, @Nullable Range match, String name, List<String> arguments) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return null;
    }
    String verb = parts.group("verb");
    String text = text(cursor, match, parts.group("what"));
    if (!parts.group("then").equals("-no-clear")) {
      cursor.clearSelection();
    }
    boolean kept = !verb.equals("pipe");
    Outcome.Buffer buffer =
        verb.equals("append") ? Outcome.Buffer.APPEND_TO_NEWEST : Outcome.Buffer.NEW;
    String command =
        arguments.stream().filter(word -> !word.matches("-[CP-]+")).findFirst().orElse("");
    return new Outcome(
        text,
        kept && !arguments.contains("-P") ? buffer : Outcome.Buffer.NONE,
        kept && !arguments.contains("-C"),
        verb.endsWith("pipe") ? command : null,
        parts.group("then").equals("-and-cancel"));
  }

  private static String text(Cursor cursor, @Nullable Range match, String what) {
    Sheet sheet = cursor.sheet;
    int y = cursor.at().y();
    return switch (what) {
      case "-line" -> sheet.text(new Range(sheet.startOfLine(y), sheet.endOfLine(y)));
      case "-end-of-line" -> sheet.text(new Range(cursor.at(), sheet.endOfLine(y)));
      case "-output" -> sheet.text(cursor.motions.output(y));
      default -> cursor.hasSelection() || match == null ? cursor.selectedText() : sheet.text(match);
    };
  }
}
