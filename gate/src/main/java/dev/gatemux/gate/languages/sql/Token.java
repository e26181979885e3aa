package dev.gatemux.gate.languages.sql;

import java.util.Locale;

/**
 * A piece of SQL.
 *
 * @param text without its quotes
 * @param key a bare word in capitals, or a symbol; empty for anything else
 */
record Token(Kind kind, String text, String key) {
  static final Token NONE = new Token(Kind.END, "", "");

  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    /** A line for the client itself, such as {@code \i file} or {@code .tables}. */
    CLIENT_COMMAND,
    /** A semicolon, or whatever else sends a statement. */
    END
  }

  static Token of(Kind kind, String text) {
    boolean keyed = kind == Kind.WORD || kind == Kind.SYMBOL;
    return new Token(kind, text, keyed ? text.toUpperCase(Locale.ROOT) : "");
  }

  boolean is(String wanted) {
    return key.equals(wanted);
  }

  boolean isAny(String... wanted) {
    for (String each : wanted) {
      if (key.equals(each)) {
        return true;
      }
    }
    return false;
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }
}
