package dev.gatemux.agents.runbook;

import dev.gatemux.agents.runbook.Step.Kind;
import dev.gatemux.agents.runbook.Step.Part;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.gate.shell.Command;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Sorts the lines of a shell block into commands, comments and output.
 *
 * <p>A command takes lines for as long as the shell's grammar wants more, so continuations, loops
 * and here-documents stay whole, and what looks like a prompt inside them is text. Once a block has
 * shown a prompt, a line without one is output.
 */
final class Fence {
  /** {@code $}, {@code user@host:~$} or {@code [root@host ~]#}, perhaps after {@code (venv)}. */
  private static final Pattern PROMPT =
      Pattern.compile(
          "\\h*+(?:\\([\\w.-]++\\) )?"
              + "(?:[$%❯]|(?:[\\w.-]++@[\\w.-]++(?:[: ][~/][^\\s$#%]*+)?|\\[[\\w.-]++@[^]]++]|~[\\w/.-]*+) ?[$#%])"
              + "(?:\\h++|$)");

  private static final Pattern ROOT_PROMPT = Pattern.compile("# ++(?=[a-z./])");

  private static final Pattern BECOMES_ROOT =
      Pattern.compile("(?:sudo )?su(?: -| root| - root)?|sudo (?:-i|-s|bash)|ssh root@\\S+");

  private final List<String> lines;
  private final int fenceLine;
  private final Dialect dialect;
  private final List<Part> parts = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private boolean prompted;
  private boolean rootPrompts;
  private int next;

  private Fence(List<String> lines, int fenceLine, Dialect dialect) {
    this.lines = lines;
    this.fenceLine = fenceLine;
    this.dialect = dialect;
  }

  /** A block of the file. A {@code transcript} is one whose label promises prompts. */
  static Fence written(List<String> lines, int fenceLine, Dialect dialect, boolean transcript) {
    Fence fence = new Fence(lines, fenceLine, dialect);
    boolean usual = lines.stream().anyMatch(Fence::hasPrompt);
    fence.rootPrompts =
        transcript
            && !usual
            && !lines.isEmpty()
            && ROOT_PROMPT.matcher(lines.getFirst()).lookingAt();
    fence.prompted = transcript && usual;
    return fence.sort();
  }

  static Fence edited(List<String> lines, int fenceLine, Dialect dialect) {
    return new Fence(lines, fenceLine, dialect).sort();
  }

  /** Whether the first line that is no comment has a prompt. */
  static boolean startsWithPrompt(List<String> lines) {
    return lines.stream()
        .filter(line -> !line.isBlank() && !isComment(line))
        .limit(1)
        .anyMatch(Fence::hasPrompt);
  }

  List<Part> parts() {
    return List.copyOf(parts);
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  private Fence sort() {
    while (next < lines.size()) {
      int number = fenceLine + 1 + next;
      String line = lines.get(next++);
      Matcher prompt = PROMPT.matcher(line);
      boolean hasPrompt =
          prompt.lookingAt() || (rootPrompts && prompt.usePattern(ROOT_PROMPT).lookingAt());
      prompted |= hasPrompt;
      String text = hasPrompt ? line.substring(prompt.end()) : line;
      if (text.isBlank()) {
        continue;
      }
      if (prompted && !hasPrompt) {
        parts.add(new Part(Kind.OUTPUT, number, text));
      } else if (isComment(text)) {
        parts.add(new Part(Kind.COMMENT, number, text));
      } else {
        addCommand(number, text.stripLeading());
      }
    }
    noteOutput();
    guardShell();
    if (hasInvisible(commands())) {
      notes.add("it holds invisible characters, shown as <U+…>");
    }
    return this;
  }

  private void addCommand(int number, String first) {
    String text = entry(first);
    int end = commentStart(text);
    String command = text.substring(0, end);
    rootPrompts |= prompted && BECOMES_ROOT.matcher(command).matches();
    parts.add(new Part(Kind.COMMAND, number, command));
    if (!text.substring(end).isBlank()) {
      parts.add(new Part(Kind.COMMENT, fenceLine + next, text.substring(end).strip()));
    }
  }

  /** Takes the lines that a command needs. Doubling how many are tried keeps the time linear. */
  private String entry(String first) {
    boolean secondPrompts = prompted && next < lines.size() && isSecondPrompt(lines.get(next));
    StringBuilder tried = new StringBuilder(first).append('\n');
    int ahead = next;
    while (true) {
      int end = ShellParser.entryEnd(Placeholders.allMasked(tried.toString()), dialect);
      if (end < tried.length() || ahead == lines.size()) {
        String text = tried.substring(0, tried.indexOf("\n", Math.min(end, tried.length() - 1)));
        next += (int) text.chars().filter(c -> c == '\n').count();
        return text;
      }
      for (int until = Math.min(lines.size(), 2 * ahead - next + 1); ahead < until; ahead++) {
        String more = lines.get(ahead);
        boolean strip = secondPrompts && isSecondPrompt(more);
        tried.append(strip ? more.substring(Math.min(2, more.length())) : more).append('\n');
      }
    }
  }

  private int commentStart(String text) {
    if (parse(text) instanceof ParseResult.Parsed parsed && !parsed.script().commands().isEmpty()) {
      Command last = parsed.script().commands().getLast();
      String rest = text.substring(last.end());
      if (!rest.contains("\n") && (rest.isBlank() || isComment(rest))) {
        return last.end();
      }
    }
    return text.length();
  }

  private void noteOutput() {
    List<Part> output = parts.stream().filter(part -> part.kind() == Kind.OUTPUT).toList();
    if (!output.isEmpty()) {
      notes.add(
          output.size() == 1
              ? "line " + output.getFirst().line() + " has no prompt, so it is taken for output"
              : output.size() + " lines have no prompt, so they are taken for output");
    }
  }

  /** A script's {@code set -e} or {@code exit 1} would close the shell that the person works in. */
  private void guardShell() {
    String script = commands();
    if (!(parse(script) instanceof ParseResult.Parsed parsed)) {
      return;
    }
    ShellEffects effects = ShellEffects.of(parsed.script());
    if (effects.mayClose() && effects.leavesState()) {
      notes.add("its set -e or exit can close the pane's shell");
    } else if (effects.mayClose()) {
      List<Part> commands = commandParts();
      int first = commands.getFirst().line();
      StringBuilder whole = new StringBuilder("(");
      int at = first - 1;
      for (Part command : commands) {
        whole.repeat('\n', command.line() - at).append(command.text());
        at = command.lineAt(command.text().length());
      }
      parts.removeAll(commands);
      parts.add(new Part(Kind.COMMAND, first - 1, whole + "\n)"));
      notes.add("it runs in a subshell, so that its set -e or exit cannot close the pane");
    }
  }

  private String commands() {
    return commandParts().stream().map(Part::text).collect(Collectors.joining("\n"));
  }

  private List<Part> commandParts() {
    return parts.stream().filter(part -> part.kind() == Kind.COMMAND).toList();
  }

  private ParseResult parse(String text) {
    return ShellParser.parse(Placeholders.allMasked(text), dialect);
  }

  private static boolean hasInvisible(String text) {
    return text.codePoints()
        .mapToObj(Character::toString)
        .anyMatch(character -> Visible.text(character).startsWith("<U+"));
  }

  private static boolean hasPrompt(String line) {
    return PROMPT.matcher(line).lookingAt();
  }

  private static boolean isSecondPrompt(String line) {
    return line.startsWith("> ") || line.equals(">");
  }

  private static boolean isComment(String line) {
    return line.stripLeading().startsWith("#");
  }
}
