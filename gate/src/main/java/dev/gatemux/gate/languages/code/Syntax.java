package dev.gatemux.gate.languages.code;

/** The scripting languages, as far as their strings, comments and calls differ. */
public enum Syntax {
  PYTHON("python"),
  PERL("perl"),
  JAVASCRIPT("javascript"),
  RUBY("ruby"),
  PHP("php"),
  AWK("awk"),
  LUA("lua"),
  R("r"),
  /** JavaScript with a database at hand. */
  MONGO("mongo");

  private final String language;

  Syntax(String language) {
    this.language = language;
  }

  /** The name under which rules and reports know it. */
  String language() {
    return language;
  }

  boolean isJavaScript() {
    return this == JAVASCRIPT || this == MONGO;
  }

  boolean startsLineComment(String text, int at) {
    if (this == LUA) {
      return text.startsWith("--", at);
    }
    return text.startsWith("#", at)
        ? !isJavaScript()
        : hasSlashComments() && text.startsWith("//", at);
  }

  boolean hasSlashComments() {
    return isJavaScript() || this == PHP;
  }

  boolean hasRegexLiterals() {
    return isJavaScript() || callsWithoutParentheses() || this == AWK;
  }

  boolean runsBackticks() {
    return this == PERL || this == RUBY || this == PHP;
  }

  boolean callsWithoutParentheses() {
    return this == PERL || this == RUBY;
  }

  /** Whether a dot joins strings; elsewhere it selects a member. */
  boolean joinsWithDot() {
    return this == PERL || this == PHP;
  }
}
