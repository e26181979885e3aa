package dev.gatemux.tui.verbs.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the language of a {@code .tmux.conf}, of the {@code :} prompt and of commands given as one
 * argument: quotes, escapes, comments, {@code $NAME}, {@code ~}, {@code ;} and braces.
 *
 * <p>A block in braces becomes one word that holds its text, since whatever takes a block takes a
 * string of commands too. A line that cannot be read is reported and the reader goes on to the
 * next.
 */
public final class ScriptReader {
  /** The commands of one line, or why it could not be read. */
  public record Line(int number, List<List<String>> commands, @Nullable String error) {
    /** The commands, or the refusal of a line that could not be read. */
    public List<List<String>> checked() {
      if (error != null) {
        throw new VerbException(error);
      }
      return commands;
    }
  }

  private final String text;
  private final Function<String, @Nullable String> variables;
  private final Map<String, String> assigned = new HashMap<>();
  private int at;
  private boolean inBlock;
  private int counted;
  private int lineNumber = 1;

  private ScriptReader(String text, Function<String, @Nullable String> variables) {
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    this.variables = variables;
  }

  public static List<Line> lines(String text, Function<String, @Nullable String> variables) {
    var reader = new ScriptReader(text, variables);
    var lines = new ArrayList<Line>();
    while (reader.more()) {
      Line line = reader.line();
      if (line.error() != null || !line.commands().isEmpty()) {
        lines.add(line);
      }
    }
    return lines;
  }

  /** Every command in the text, which must be free of errors. */
  public static List<List<String>> commands(
      String text, Function<String, @Nullable String> variables) {
    return lines(text, variables).stream().flatMap(line -> line.checked().stream()).toList();
  }

  static boolean startsVariable(String text, int index) {
    char c = index < text.length() ? text.charAt(index) : ' ';
    return c == '{' || c == '_' || (c < 0x80 && Character.isLetter(c));
  }

  private Line line() {
    for (; counted < at; counted++) {
      lineNumber += text.charAt(counted) == '\n' ? 1 : 0;
    }
    int start = at;
    var commands = new ArrayList<List<String>>();
    try {
      do {
        List<String> words = command();
        if (!words.isEmpty()) {
          commands.add(words);
        }
      } while (more() && text.charAt(at++) == ';');
      return new Line(lineNumber, commands, null);
    } catch (VerbException e) {
      if (inBlock) {
        // Its end cannot be found, and what was meant for a key must not run now.
        at = text.length();
        return new Line(lineNumber, List.of(), e.reason() + "; nothing after it was read");
      }
      at = start;
      do {
        at++;
        skipToLineEnd();
      } while (endsInBackslash());
      return new Line(lineNumber, List.of(), e.reason());
    }
  }

  /** Whether the line that ends here was meant to go on. */
  private boolean endsInBackslash() {
    int last = at - 1;
    while (more() && last > 0 && isSpace(text.charAt(last))) {
      last--;
    }
    return more() && text.charAt(last) == '\\';
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t';
  }

  private List<String> command() {
    var words = new ArrayList<String>();
    while (more() && peek() != '\n' && peek() != ';') {
      if (isSpace(peek()) || peek() == '\uFEFF') {
        at++;
      } else if (text.startsWith("\\\n", at)) {
        at += 2;
      } else if (peek() == '#' && !text.startsWith("#{", at)) {
        skipToLineEnd();
      } else {
        words.add(peek() == '{' ? block() : word());
      }
    }
    if (!words.isEmpty() && words.getFirst().equals("%hidden")) {
      words.removeFirst();
    }
    int equals = words.size() == 1 ? words.getFirst().indexOf('=') : -1;
    if (equals <= 0) {
      return words;
    }
    String name = words.getFirst().substring(0, equals);
    String value = words.getFirst().substring(equals + 1);
    assigned.put(name, value);
    return List.of("set-environment", "-g", name, value);
  }

  private String block() {
    int start = ++at;
    inBlock = true;
    for (int depth = 1; depth > 0; ) {
      if (!more()) {
        throw new VerbException("syntax error: a { is never closed");
      }
      char c = peek();
      if (c == '#' && !text.startsWith("#{", at)) {
        skipToLineEnd();
      } else if (c == '{' || c == '}' || c == ';' || Character.isWhitespace(c)) {
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
        at++;
      } else {
        int before = at;
        word();
        at = Math.max(at, before + 1);
      }
    }
    inBlock = false;
    return text.substring(start, at - 1).strip();
  }

  private String word() {
    var word = new StringBuilder();
    if (peek() == '}') {
      throw new VerbException("syntax error: a } closes nothing");
    }
    int formats = 0;
    while (more() && (formats > 0 ? peek() != '\n' : " \t\n;}".indexOf(peek()) < 0)) {
      formats += text.startsWith("#{", at) ? 1 : peek() == '}' ? -1 : 0;
      if (peek() == '\'' || peek() == '"') {
        quoted(text.charAt(at++), word);
      } else {
        character(word);
      }
    }
    return word.toString();
  }

  private void quoted(char quote, StringBuilder word) {
    while (more() && peek() != quote) {
      if (quote == '"' || text.startsWith("\\\n", at)) {
        character(word);
      } else {
        word.append(text.charAt(at++));
      }
    }
    if (!more()) {
      throw new VerbException("syntax error: a " + quote + " is never closed");
    }
    at++;
  }

  private void character(StringBuilder word) {
    char c = text.charAt(at++);
    if (c == '\\' && more()) {
      escape(word);
    } else if (c == '$' && startsVariable(text, at)) {
      word.append(variable(variableName()));
    } else if (c == '~' && word.isEmpty() && (!more() || "/ \t\n\"".indexOf(peek()) >= 0)) {
      word.append(variable("HOME"));
    } else {
      word.append(c);
    }
  }

  private void escape(StringBuilder word) {
    int end = at;
    while (end < text.length() && isSpace(text.charAt(end))) {
      end++;
    }
    // Read as an escaped space, it would run at once the next line, which was meant for a key.
    if (end > at && text.startsWith("\n", end)) {
      throw new VerbException(
          "a space follows the backslash at the end of a line; remove it, or write ' '");
    }
    char c = text.charAt(at++);
    switch (c) {
      case '\n' -> {}
      case 'a' -> word.append('\007');
      case 'b' -> word.append('\b');
      case 'e' -> word.append('\033');
      case 'f' -> word.append('\f');
      case 'n' -> word.append('\n');
      case 'r' -> word.append('\r');
      case 's' -> word.append(' ');
      case 't' -> word.append('\t');
      case 'u' -> word.appendCodePoint(code(at, 4, 16));
      case 'U' -> word.appendCodePoint(code(at, 8, 16));
      case '0', '1', '2', '3' -> word.appendCodePoint(code(at - 1, 3, 8));
      default -> word.append(c);
    }
  }

  private int code(int start, int digits, int radix) {
    at = Math.min(start + digits, text.length());
    try {
      int code = Integer.parseUnsignedInt(text, start, at, radix);
      if (Character.isValidCodePoint(code)) {
        return code;
      }
      throw new VerbException("invalid escape: no such character");
    } catch (NumberFormatException e) {
      throw new VerbException("invalid escape: \\" + text.substring(start, at).strip());
    }
  }

  private String variableName() {
    boolean braced = peek() == '{';
    int start = braced ? ++at : at;
    while (more() && (peek() == '_' || Character.isLetterOrDigit(peek()))) {
      at++;
    }
    String name = text.substring(start, at);
    if (braced && (!more() || text.charAt(at++) != '}')) {
      throw new VerbException("invalid environment variable");
    }
    return name;
  }

  private String variable(String name) {
    String value = assigned.containsKey(name) ? assigned.get(name) : variables.apply(name);
    return value == null ? "" : value;
  }

  private void skipToLineEnd() {
    while (more() && peek() != '\n') {
      at++;
    }
  }

  private boolean more() {
    return at < text.length();
  }

  private char peek() {
    return text.charAt(at);
  }
}
