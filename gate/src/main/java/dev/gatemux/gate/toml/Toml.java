package dev.gatemux.gate.toml;

import dev.gatemux.gate.risk.Span;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads the TOML that gatemux's settings and its catalogue can be written in.
 *
 * <p>Jackson's reader is not used here because it forgets positions, and takes as long to start as
 * the runtime does. An error must name its line and key, and an edit must leave every other byte of
 * the file alone. Keys are read without regard to case. Dotted keys are kept whole: no setting has
 * one, so they are reported as unknown.
 */
public final class Toml {
  /** Makes the exception for a mistake, in the words that suit the file's reader. */
  @FunctionalInterface
  public interface Mistakes {
    RuntimeException at(int line, @Nullable String key, String problem);
  }

  private static final int MAX_DEPTH = 16;
  private static final char END = '\uFFFF';

  private final String text;
  private final char[] chars;
  private final Mistakes mistakes;
  private final Value.Table root = new Value.Table(1, 0);
  private Value.Table current = root;
  private int at;
  private int line = 1;
  private @Nullable String key;

  private Toml(String text, Mistakes mistakes) {
    this.text = text;
    this.chars = text.toCharArray();
    this.mistakes = mistakes;
    this.at = text.startsWith("\uFEFF") ? 1 : 0;
  }

  public static Value.Table parse(String text, Mistakes mistakes) {
    return new Toml(text, mistakes).document();
  }

  /** The text as a TOML string. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == 0x7f) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }

  private Value.Table document() {
    for (skipBlank(); at < text.length(); skipBlank()) {
      key = null;
      if (peek() == '[') {
        current = header();
      } else {
        pair(current, 0);
      }
      skipSpaces();
      skipComment();
      if (at < text.length() && !isBreak(peek())) {
        throw error("unexpected " + rest() + " at the end of the line");
      }
      current.end = at;
    }
    return root;
  }

  private Value.Table header() {
    Value.Table table = new Value.Table(line, at);
    boolean repeated = take("[[") || !take("[");
    String name = key();
    if (!take(repeated ? "]]" : "]")) {
      throw error("the header is not closed with " + (repeated ? "]]" : "]"));
    }
    // [[a.b]] belongs to the last [[a]].
    int dot = name.indexOf('.');
    Value.Table owner = root;
    if (dot > 0
        && root.values.get(name.substring(0, dot)) instanceof Value.Items outer
        && outer.open() < 0) {
      owner = (Value.Table) outer.items().getLast();
      name = name.substring(dot + 1);
    }
    Value earlier = owner.values.get(name);
    if (earlier == null) {
      owner.values.put(
          name, repeated ? new Value.Items(new ArrayList<>(List.of(table)), line, -1) : table);
    } else if (repeated && earlier instanceof Value.Items list && list.open() < 0) {
      list.items().add(table);
    } else {
      throw error("already given on line " + earlier.line());
    }
    return table;
  }

  private void pair(Value.Table table, int depth) {
    String name = key();
    Value earlier = table.values.get(name);
    if (earlier != null) {
      throw error("already given on line " + earlier.line());
    }
    if (!take("=")) {
      throw error("expected = after the key, but found " + rest());
    }
    skipSpaces();
    table.values.put(name, value(depth));
  }

  private String key() {
    StringJoiner parts = new StringJoiner(".");
    do {
      skipSpaces();
      int start = at;
      while (Character.isLetterOrDigit(peek()) || peek() == '-' || peek() == '_') {
        at++;
      }
      if (at == start && !isQuote(peek())) {
        throw error("expected a key, but found " + rest());
      }
      parts.add(at == start ? string() : text.substring(start, at));
      skipSpaces();
    } while (take("."));
    String name = parts.toString().strip().toLowerCase(Locale.ROOT);
    key = name;
    return name;
  }

  private Value value(int depth) {
    int first = line;
    if (depth > MAX_DEPTH) {
      throw error("nested more than " + MAX_DEPTH + " deep");
    }
    int start = at;
    if (isQuote(peek())) {
      return new Value.Text(string(), first, new Span(start, at));
    }
    if (peek() == '[') {
      Value.Items list = new Value.Items(new ArrayList<>(), first, at);
      separated("]", () -> list.items().add(value(depth + 1)));
      return list;
    }
    if (peek() == '{') {
      Value.Table table = new Value.Table(first, at);
      separated("}", () -> pair(table, depth + 1));
      table.end = at;
      return table;
    }
    while (at < text.length() && !isBreak(peek()) && ",]}#".indexOf(peek()) < 0) {
      at++;
    }
    while (at > start && isSpace(text.charAt(at - 1))) {
      at--;
    }
    if (at == start) {
      throw error("the value is missing");
    }
    return new Value.Bare(text.substring(start, at), first, new Span(start, at));
  }

  private void separated(String close, Runnable element) {
    String owner = key;
    int first = line;
    at++;
    for (skipBlank(); !take(close); skipBlank()) {
      if (at == text.length()) {
        line = first;
        throw error("the closing " + close + " is missing");
      }
      element.run();
      key = owner;
      int last = line;
      skipBlank();
      if (!take(",") && !text.startsWith(close, at)) {
        String found = rest();
        line = last;
        throw error("expected a comma or " + close + ", but found " + found);
      }
    }
  }

  private String string() {
    String single = String.valueOf(peek());
    boolean multiLine = take(single.repeat(3)) || !take(single);
    String close = multiLine ? single.repeat(3) : single;
    int first = line;
    if (multiLine) {
      takeBreak();
    }
    StringBuilder value = new StringBuilder();
    // Of four or five quotes at the end, the first one or two belong to the string.
    while ((multiLine && text.startsWith(close + single, at)) || !take(close)) {
      if (at == text.length() || (!multiLine && isBreak(peek()))) {
        line = first;
        throw error("the closing " + close + " is missing");
      } else if (takeBreak()) {
        value.append('\n');
      } else if (single.equals("\"") && take("\\")) {
        escape(value, multiLine);
      } else {
        int start = at++;
        while (at < chars.length && !endsRun(chars[at])) {
          at++;
        }
        value.append(text.substring(start, at));
      }
    }
    return value.toString();
  }

  private void escape(StringBuilder value, boolean multiLine) {
    char c = peek();
    int simple = "btnfre\"\\".indexOf(c);
    int digits = c == 'u' ? 4 : c == 'U' ? 8 : 0;
    if (simple >= 0) {
      value.append("\b\t\n\f\r\033\"\\".charAt(simple));
      at++;
    } else if (digits > 0) {
      try {
        value.appendCodePoint(HexFormat.fromHexDigits(text, at + 1, at + 1 + digits));
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw error("\\" + c + " needs " + digits + " hex digits that name a character");
      }
      at += 1 + digits;
    } else if (multiLine && (isSpace(c) || isBreak(c))) {
      do {
        skipSpaces();
      } while (takeBreak());
    } else {
      throw error("\\" + c + " is not an escape; write \\\\, or put the text in single quotes");
    }
  }

  private void skipBlank() {
    do {
      skipSpaces();
      skipComment();
    } while (takeBreak());
  }

  private void skipSpaces() {
    while (isSpace(peek())) {
      at++;
    }
  }

  private void skipComment() {
    if (peek() == '#') {
      Span comment = new Span(at, endOfLine());
      current.comments.add(comment);
      at = comment.end();
    }
  }

  private int endOfLine() {
    int end = at;
    while (end < chars.length && !isBreak(chars[end])) {
      end++;
    }
    return end;
  }

  private boolean takeBreak() {
    boolean taken = isBreak(peek()) && (take("\r\n") || take("\n") || take("\r"));
    line += taken ? 1 : 0;
    return taken;
  }

  private boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  private char peek() {
    return at < chars.length ? chars[at] : END;
  }

  private String rest() {
    int end = Math.min(endOfLine(), at + 30);
    return end == at ? "nothing" : "`" + text.substring(at, end) + "`";
  }

  private static boolean endsRun(char c) {
    return c == '"' || c == '\'' || c == '\\' || c == '\n' || c == '\r';
  }

  private static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }

  private static boolean isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\u00A0';
  }

  private static boolean isBreak(char c) {
    return c == '\n' || c == '\r';
  }

  private RuntimeException error(String problem) {
    return mistakes.at(line, key, problem);
  }
}
