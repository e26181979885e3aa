package dev.gatemux.agents.hook;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Reads JSON, strictly. Jackson's parser is not used here because it sets up {@code BigDecimal}
 * when it loads, which alone takes half as long as the runtime's start.
 */
final class JsonReader {
  private static final int MOST_DEPTH = 200;

  private final String text;
  private final String what;
  private int at;

  private JsonReader(String text, String what) {
    this.text = text;
    this.what = what;
  }

  /**
   * Reads a text that holds one object.
   *
   * @param what names the text in an error
   * @throws IllegalArgumentException with the cause and its place
   */
  static Values object(String text, String what) {
    JsonReader reader = new JsonReader(text, what);
    Object value = reader.value(0);
    reader.skipSpaces();
    if (reader.at < text.length()) {
      throw reader.expected("the end");
    }
    if (value instanceof Values values) {
      return values;
    }
    throw new IllegalArgumentException(what + " is not a JSON object");
  }

  private Object value(int depth) {
    if (depth > MOST_DEPTH) {
      throw new IllegalArgumentException(what + " is nested more than " + MOST_DEPTH + " deep");
    }
    if (token('"')) {
      return string();
    }
    if (token('{')) {
      Values values = new Values();
      for (boolean more = !token('}'); more; more = another('}')) {
        require('"');
        String key = string();
        require(':');
        values.with(key, value(depth + 1));
      }
      return values;
    }
    if (token('[')) {
      List<Object> items = new ArrayList<>();
      for (boolean more = !token(']'); more; more = another(']')) {
        items.add(value(depth + 1));
      }
      return items;
    }
    return literal();
  }

  private boolean another(char close) {
    if (token(',')) {
      return true;
    }
    require(close);
    return false;
  }

  private Values.Literal literal() {
    int start = at;
    for (String word : List.of("true", "false", "null")) {
      if (text.startsWith(word, at)) {
        at += word.length();
        return new Values.Literal(word);
      }
    }
    take("-");
    if (!take("0")) {
      digits("a value");
    }
    if (take(".")) {
      digits("a digit");
    }
    if (take("eE")) {
      take("+-");
      digits("a digit");
    }
    return new Values.Literal(text.substring(start, at));
  }

  private void digits(String wanted) {
    int start = at;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    if (at == start) {
      throw expected(wanted);
    }
  }

  private String string() {
    StringBuilder value = new StringBuilder();
    for (int run = at; at < text.length() && text.charAt(at) >= ' '; ) {
      char c = text.charAt(at++);
      if (c == '"' || c == '\\') {
        value.append(text.substring(run, at - 1));
        if (c == '"') {
          return value.toString();
        }
        value.append(escaped());
        run = at;
      }
    }
    throw expected("a closing quote");
  }

  private char escaped() {
    String letters = "\"\\/bfnrt";
    if (take(letters)) {
      return "\"\\/\b\f\n\r\t".charAt(letters.indexOf(text.charAt(at - 1)));
    }
    if (!take("u")) {
      throw expected("an escape");
    }
    for (int i = 0; i < 4; i++) {
      if (!take("0123456789abcdefABCDEF")) {
        throw expected("a hex digit");
      }
    }
    return (char) HexFormat.fromHexDigits(text, at - 4, at);
  }

  private void require(char c) {
    if (!token(c)) {
      throw expected(String.valueOf(c));
    }
  }

  private boolean token(char c) {
    skipSpaces();
    boolean found = at < text.length() && text.charAt(at) == c;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpaces() {
    while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }

  private boolean take(String anyOf) {
    boolean found = at < text.length() && anyOf.indexOf(text.charAt(at)) >= 0;
    at += found ? 1 : 0;
    return found;
  }

  private IllegalArgumentException expected(String wanted) {
    String place = at < text.length() ? "at character " + (at + 1) : "where it ends";
    return new IllegalArgumentException(
        what + " is malformed JSON: expected " + wanted + " " + place);
  }
}
