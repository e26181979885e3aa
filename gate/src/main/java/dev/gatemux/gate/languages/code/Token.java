package dev.gatemux.gate.languages.code;

/** A piece of a script. A string's text has no quotes, and {@link #UNSEEN} for each insertion. */
record Token(Kind kind, String text) {
  static final String UNSEEN = "…";
  static final Token NONE = new Token(Kind.SYMBOL, ";");

  enum Kind {
    NAME,
    STRING,
    /** Backticks and their other spellings. */
    SHELL,
    /** Code that a string inserts, as in <code>"#{code}"</code>. */
    INSERTED,
    /** A number or a regular expression. */
    VALUE,
    SYMBOL
  }

  boolean is(String symbolOrName) {
    return (kind == Kind.SYMBOL || kind == Kind.NAME) && text.equals(symbolOrName);
  }

  boolean opens() {
    return is("(") || is("[") || is("{");
  }

  boolean closes() {
    return is(")") || is("]") || is("}");
  }

  boolean endsValue() {
    return kind != Kind.SYMBOL || is(")") || is("]");
  }
}
