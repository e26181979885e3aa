package dev.gatemux.panes.hold.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The line that is typed for a job.
 *
 * <p>A line editor gives a meaning of its own to newlines, tabs, {@code !} and, in zsh, {@code #}.
 * So any but a plain command goes as the quoted argument of {@code eval}, which also runs it in the
 * shell itself, where a {@code cd} or a variable lasts.
 */
final class Wording {
  static final int LONGEST = 128 << 10;

  /** A terminal cuts a line at 4095 bytes, and on a BSD at 1023, unless a line editor reads it. */
  private static final int LONGEST_ROW = 800;

  private final Job job;
  private final String text;
  private final Dialect dialect;
  private final ParseResult parsed;

  /** Whether the shell is fish, and only bash can read the command. */
  private final boolean foreign;

  private final StringBuilder line = new StringBuilder();
  private boolean pasted;
  private int rowBytes;

  Wording(Job job, Language shell) {
    this.job = job;
    text = job.command().stripLeading();
    dialect = Dialect.valueOf(shell.name());
    ParseResult own = ShellParser.parse(text, dialect);
    ParseResult bash =
        dialect == Dialect.FISH && !(own instanceof ParseResult.Parsed)
            ? ShellParser.parse(text, Dialect.BASH)
            : own;
    foreign = bash instanceof ParseResult.Parsed && !(own instanceof ParseResult.Parsed);
    parsed = foreign ? bash : own;
  }

  /** Why no shell may be given this command, or null. */
  static @Nullable String faultOf(String command) {
    if (command.isBlank()) {
      return "The command is empty.";
    }
    if (command.length() > LONGEST) {
      return "The command is longer than " + LONGEST + " characters. Put it in a script file.";
    }
    for (int point : command.codePoints().toArray()) {
      boolean control = Character.isISOControl(point) && point != '\n' && point != '\t';
      if (control || Character.getType(point) == Character.SURROGATE) {
        String shown = Visible.text(Character.toString(point));
        return "The command holds " + shown + ", which a terminal would not take as text.";
      }
    }
    return null;
  }

  /** Why this shell may not be given it, or null. */
  @Nullable String fault() {
    return parsed instanceof ParseResult.Incomplete incomplete
        ? "The command is unfinished: " + Visible.text(incomplete.reason()) + "."
        : null;
  }

  /** The command as it was given, at that prompt. */
  Request request(Request prompt) {
    var place = prompt.surroundings();
    return Request.of(
            job.command(),
            foreign ? Language.BASH : Language.valueOf(dialect.name()),
            job.author(),
            foreign ? place.withDefinitions(Map.of(), Map.of()) : place)
        .withHosts(prompt.hosts())
        .withDoubt(prompt.doubt());
  }

  /** In a bracketed paste no character is a key, so the line can stay readable. */
  String forHook(boolean bracketed) {
    pasted = bracketed;
    return write(true);
  }

  String between(Marks marks) {
    return marks.around(write(false), dialect == Dialect.FISH);
  }

  private String write(boolean hooked) {
    if (foreign) {
      add(job.stopsAtFailure() ? "command bash -ec " : "command bash -c ");
      quote(text);
      return line.toString();
    }
    Block block = new Block(text, parsed, dialect);
    if (block.setsErrexit() && !job.stopsAtFailure()) {
      // Left on, it would end the pane's shell at the next failure.
      add("(");
      evaluate(text);
      add(")");
    } else if (block.setsErrexit() && block.nests()) {
      evaluate(text);
      add("; set +e");
    } else {
      List<String> commands = job.stopsAtFailure() ? block.commands() : List.of(text);
      if (hooked && commands.size() == 1 && !block.setsErrexit() && isPlain(oneLine())) {
        return oneLine();
      }
      for (String command : commands) {
        add(line.isEmpty() ? "" : " && ");
        evaluate(command);
        add(block.setsErrexit() && command.contains("set ") ? " && set +e" : "");
      }
    }
    return line.toString();
  }

  private String oneLine() {
    return withoutLastNewlines(text);
  }

  private boolean isPlain(String command) {
    String special = dialect == Dialect.ZSH ? "\n\t!#" : "\n\t!";
    return parsed instanceof ParseResult.Parsed
        && command.chars().noneMatch(c -> special.indexOf(c) >= 0 || (c > '~' && !pasted))
        && !command.startsWith("^")
        && command.length() < LONGEST_ROW;
  }

  private void evaluate(String command) {
    add("eval ");
    quote(withoutLastNewlines(command));
  }

  private void quote(String command) {
    if (dialect == Dialect.FISH && command.length() > LONGEST_ROW) {
      // fish 3 runs a binding, and draws the whole line anew, for each quote or backslash.
      String encoded = URLEncoder.encode(command, UTF_8).replace("+", "%20").replace("*", "%2A");
      add("(string unescape --style=url -- " + encoded + " | string collect)");
      return;
    }
    if (pasted || dialect == Dialect.FISH || command.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      add("'");
      command.codePoints().forEach(point -> addQuoted(literal(point)));
      add("'");
      return;
    }
    // dash has no $'…'. Inside the double quotes, only an octal escape is safe from history.
    add("\"$(printf %b '");
    for (byte unit : command.getBytes(UTF_8)) {
      addQuoted(
          switch (unit) {
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            case '\\' -> "\\\\";
            default ->
                unit < 0 || "'!\"".indexOf(unit) >= 0
                    ? "\\0%03o".formatted(unit & 0xFF)
                    : Character.toString(unit);
          });
    }
    add("')\"");
  }

  private String literal(int point) {
    String character = Character.toString(point);
    if (dialect == Dialect.FISH) {
      return switch (point) {
        case '\'', '\\' -> "\\" + character;
        case '\n' -> pasted ? character : "'\\n'";
        // fish 3 drops a pasted tab.
        case '\t' -> "'\\t'";
        default -> character;
      };
    }
    return point == '\'' || point == '!' || point == '^' ? "'\\" + character + "'" : character;
  }

  private void addQuoted(String characters) {
    if (!pasted && rowBytes > LONGEST_ROW) {
      line.append("'\\\n'");
      rowBytes = 0;
    }
    add(characters);
  }

  private void add(String characters) {
    line.append(characters);
    rowBytes += characters.getBytes(UTF_8).length;
  }

  private static String withoutLastNewlines(String command) {
    int end = command.length();
    while (end > 1 && command.charAt(end - 1) == '\n' && command.charAt(end - 2) != '\\') {
      end--;
    }
    return command.substring(0, end);
  }
}
