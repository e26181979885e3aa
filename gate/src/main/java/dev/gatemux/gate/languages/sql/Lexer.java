package dev.gatemux.gate.languages.sql;

import dev.gatemux.gate.languages.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Cuts SQL into tokens the way a client does, dropping comments. */
final class Lexer {
  private static final int LONGEST_DOLLAR_TAG = 64;

  private final String text;
  private final SqlDialect dialect;
  private final List<Token> tokens = new ArrayList<>();
  private String delimiter = ";";
  private int at;
  private boolean lineStart = true;
  private boolean unclosed;

  /**
   * @param unclosed whether the text ends inside a string or a comment
   */
  record Result(List<Token> tokens, boolean unclosed) {}

  private Lexer(String text, SqlDialect dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  static Result read(String text, SqlDialect dialect) {
    Lexer lexer = new Lexer(text, dialect);
    while (lexer.at < text.length()) {
      char c = text.charAt(lexer.at);
      if (Character.isWhitespace(c) || c == '\ufeff') {
        lexer.lineStart |= c == '\n';
        lexer.at++;
      } else {
        lexer.next(c);
        lexer.lineStart = false;
      }
    }
    return new Result(lexer.tokens, lexer.unclosed);
  }

  private void next(char c) {
    if (text.startsWith(delimiter, at)) {
      add(Kind.END, at + delimiter.length());
    } else if (atLineComment(c)) {
      at = lineEnd();
    } else if (text.startsWith("/*", at)) {
      blockComment();
    } else if (c == '\\') {
      backslashCommand();
    } else if (atClientLine(c)) {
      add(Kind.CLIENT_COMMAND, lineEnd());
    } else if (c == '\'') {
      quoted(Kind.STRING, '\'', dialect == SqlDialect.MYSQL);
    } else if (c == '"') {
      boolean string = dialect == SqlDialect.MYSQL;
      quoted(string ? Kind.STRING : Kind.QUOTED_NAME, '"', string);
    } else if (c == '`' || (c == '[' && dialect.hasBracketedNames())) {
      quoted(Kind.QUOTED_NAME, c == '[' ? ']' : c, false);
    } else if (c == '$' && dialect.hasDollarQuotes() && dollarTagEnd() > 0) {
      dollarQuoted();
    } else if (isWordCharacter(c)) {
      word(c);
    } else {
      boolean pair = "<>!|:".indexOf(c) >= 0 && "=>|:".indexOf(charAt(at + 1)) >= 0;
      add(Kind.SYMBOL, at + (pair ? 2 : 1));
    }
  }

  private boolean atLineComment(char c) {
    if (c == '#') {
      return dialect == SqlDialect.MYSQL || (dialect != SqlDialect.POSTGRES && betweenStatements());
    }
    return text.startsWith("--", at) && (dialect != SqlDialect.MYSQL || charAt(at + 2) <= ' ');
  }

  /** sqlite's {@code .tables}, SQL*Plus's {@code @file} and {@code !ls}, sqlcmd's {@code :r}. */
  private boolean atClientLine(char c) {
    return betweenStatements() && (c == '.' || c == '@' || c == '!' || c == ':');
  }

  private void blockComment() {
    if (dialect.runsComments() && (text.startsWith("/*!", at) || text.startsWith("/*M!", at))) {
      at = text.indexOf('!', at) + 1;
      while (Character.isDigit(charAt(at))) {
        at++;
      }
      return;
    }
    int depth = 1;
    for (at += 2; depth > 0 && at < text.length(); at++) {
      if (text.startsWith("*/", at)) {
        depth--;
        at++;
      } else if (dialect.nestsComments() && text.startsWith("/*", at)) {
        depth++;
        at++;
      }
    }
    unclosed |= depth > 0;
  }

  /** Runs to the end of the line; all but a shell escape also stop at the next backslash. */
  private void backslashCommand() {
    int name = at + 1;
    while (Character.isLetter(charAt(name))) {
      name++;
    }
    String command = text.substring(at, name);
    if (charAt(at + 1) == '\\') {
      at += 2;
    } else if (charAt(at + 1) == ';'
        || command.equals("\\G")
        || (command.equals("\\g") && dialect == SqlDialect.MYSQL)) {
      add(Kind.END, at + 2);
    } else if (charAt(at + 1) == '!' || command.equals("\\copy")) {
      add(Kind.CLIENT_COMMAND, lineEnd());
    } else {
      int end = at + 1;
      boolean inQuotes = false;
      while (end < text.length() && charAt(end) != '\n' && (inQuotes || !endsArguments(end))) {
        inQuotes ^= charAt(end) == '\'' || charAt(end) == '`';
        end++;
      }
      add(Kind.CLIENT_COMMAND, end);
    }
  }

  private boolean endsArguments(int index) {
    return charAt(index) == '\\' || (charAt(index) == ';' && dialect != SqlDialect.POSTGRES);
  }

  private void quoted(Kind kind, char close, boolean backslashes) {
    StringBuilder value = new StringBuilder();
    for (at++; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == close && charAt(at + 1) != close) {
        break;
      }
      value.append(c == close || (c == '\\' && backslashes) ? charAt(++at) : c);
    }
    unclosed |= at >= text.length();
    at++;
    tokens.add(Token.of(kind, value.toString()));
  }

  private int dollarTagEnd() {
    int end = at + 1;
    while (end - at < LONGEST_DOLLAR_TAG
        && (Character.isLetterOrDigit(charAt(end)) || charAt(end) == '_')) {
      end++;
    }
    return charAt(end) == '$' && !Character.isDigit(charAt(at + 1)) ? end + 1 : 0;
  }

  private void dollarQuoted() {
    int from = dollarTagEnd();
    String tag = text.substring(at, from);
    int close = text.indexOf(tag, from);
    unclosed |= close < 0;
    tokens.add(Token.of(Kind.STRING, text.substring(from, close < 0 ? text.length() : close)));
    at = close < 0 ? text.length() : close + tag.length();
  }

  private void word(char first) {
    int end = at + 1;
    while (isWordCharacter(charAt(end)) && !text.startsWith(delimiter, end)) {
      end++;
    }
    String word = text.substring(at, end).toUpperCase(Locale.ROOT);
    if (charAt(end) == '\'' && (word.equals("E") || word.equals("N"))) {
      at = end;
      quoted(Kind.STRING, '\'', word.equals("E") || dialect == SqlDialect.MYSQL);
    } else if (word.equals("GO") && lineStart && text.substring(end, lineEnd()).isBlank()) {
      add(Kind.END, end);
    } else if (betweenStatements() && word.equals("DELIMITER")) {
      String chosen = text.substring(end, lineEnd()).strip();
      delimiter = chosen.isEmpty() || chosen.length() > LONGEST_DOLLAR_TAG ? ";" : chosen;
      at = lineEnd();
    } else if (betweenStatements() && ClientCommands.isWord(word) && charAt(end) <= ' ') {
      int stop = end;
      while (stop < text.length()
          && charAt(stop) != '\n'
          && (charAt(stop) != ';' || ClientCommands.isShellWord(word))) {
        stop++;
      }
      add(Kind.CLIENT_COMMAND, stop);
    } else {
      add(Character.isDigit(first) ? Kind.NUMBER : Kind.WORD, end);
    }
  }

  private boolean betweenStatements() {
    return tokens.isEmpty()
        || tokens.getLast().kind() == Kind.END
        || tokens.getLast().kind() == Kind.CLIENT_COMMAND;
  }

  private void add(Kind kind, int end) {
    tokens.add(Token.of(kind, text.substring(at, end)));
    at = end;
  }

  private int lineEnd() {
    int end = at;
    while (end < text.length() && charAt(end) != '\n' && charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  /** What cannot be seen, and a shell variable left as typed, stand for a name or a value. */
  private static boolean isWordCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '…';
  }
}
