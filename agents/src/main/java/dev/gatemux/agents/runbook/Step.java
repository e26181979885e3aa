package dev.gatemux.agents.runbook;

import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One shell block.
 *
 * @param line where its fence opens in the file, counted from 1
 * @param title the nearest heading above it, or nothing
 * @param parts its commands, and the lines between them that never run, in order
 * @param notes what a reader should know about how it was read
 */
public record Step(
    int line, String title, Dialect dialect, List<Part> parts, List<String> notes, boolean edited) {
  static final int MAX_LINES = 1000;

  /** The most characters in a step. */
  public static final int MAX_LENGTH = 1 << 16;

  /** What a stretch of a block is. */
  public enum Kind {
    COMMAND,
    COMMENT,
    /** What a command printed when the runbook was written. */
    OUTPUT
  }

  /** A stretch of a block that starts at this line of the file. */
  public record Part(Kind kind, int line, String text) {
    /** The file's line that holds this offset of the text. */
    public int lineAt(int offset) {
      return line + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
    }
  }

  public List<Part> commands() {
    return parts.stream().filter(part -> part.kind() == Kind.COMMAND).toList();
  }

  /** Its commands from this one on, as one text. */
  public String textFrom(int command) {
    return commands().stream().skip(command).map(Part::text).collect(Collectors.joining("\n"));
  }

  /** The same step with a person's own text. It may have no commands left. */
  Step edit(String text) {
    Fence fence = Fence.edited(text.lines().toList(), line, dialect);
    return new Step(line, title, dialect, fence.parts(), fence.notes(), true);
  }

  /** The words such as {@code <host>} that are still to be filled in. */
  public List<String> placeholders() {
    // Whoever has edited a step has seen those in quotes, and may mean them as they stand.
    return commands().stream()
        .flatMap(command -> Placeholders.in(command.text(), dialect, !edited).stream())
        .distinct()
        .toList();
  }

  /** Why a shell would not do with this step what the screen shows, if it would not. */
  public Optional<String> obstacle() {
    for (Part command : commands()) {
      if (command.text().chars().anyMatch(Step::isControl)) {
        return Optional.of("it holds control characters, which a shell would take for keys");
      }
      if (command.text().indexOf('\uFFFD') >= 0) {
        return Optional.of("it holds bytes that are not UTF-8");
      }
      if (command.text().stripTrailing().endsWith(" \\") && !command.text().endsWith("\\")) {
        return Optional.of("a space follows its last backslash, so the line does not continue");
      }
      if (ShellParser.parse(Placeholders.masked(command.text(), dialect), dialect)
          instanceof ParseResult.Incomplete cut) {
        String hint =
            endsWhenTrimmed(command.text()) ? "; spaces after a line's end are the cause" : "";
        return Optional.of("it is incomplete (" + cut.reason() + hint + ")");
      }
    }
    return Optional.empty();
  }

  private boolean endsWhenTrimmed(String command) {
    String trimmed = command.lines().map(String::stripTrailing).collect(Collectors.joining("\n"));
    return ShellParser.parse(Placeholders.masked(trimmed, dialect), dialect)
        instanceof ParseResult.Parsed;
  }

  private static boolean isControl(int c) {
    return Character.isISOControl(c) && c != '\n' && c != '\t';
  }
}
