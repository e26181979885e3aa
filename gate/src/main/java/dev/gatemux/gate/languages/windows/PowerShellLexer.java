package dev.gatemux.gate.languages.windows;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts PowerShell into words, separators and bracketed groups. An unclosed one ends with the text.
 */
final class PowerShellLexer {
  enum Kind {
    WORD,
    STRING,
    /** What stands in parentheses or braces, unread. */
    GROUP,
    /** A {@code $( )} inside a string, which runs but is no word of its own. */
    INSERTED,
    PIPE,
    REDIRECT,
    END
  }

  record Token(Kind kind, String text) {}

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private PowerShellLexer(String text) {
    this.text = text;
  }

  static List<Token> read(String text) {
    PowerShellLexer lexer = new PowerShellLexer(text.replace("\r\n", "\n"));
    while (lexer.at < lexer.text.length()) {
      lexer.next(lexer.text.charAt(lexer.at));
    }
    lexer.add(Kind.END, "");
    return lexer.tokens;
  }

  private void next(char c) {
    if (text.startsWith("<#", at)) {
      at = after("#>");
    } else if (c == '#') {
      at = after("\n");
      add(Kind.END, "");
    } else if (text.startsWith("&&", at) || text.startsWith("||", at)) {
      at += 2;
      add(Kind.END, "");
    } else if (c == '|' || c == ';' || c == '\n') {
      at++;
      boolean continues = !tokens.isEmpty() && tokens.getLast().kind == Kind.PIPE;
      if (c != '\n' || !continues) {
        add(c == '|' ? Kind.PIPE : Kind.END, "");
      }
    } else if (Character.isWhitespace(c) || ",)}".indexOf(c) >= 0 || text.startsWith("`\n", at)) {
      at += c == '`' ? 2 : 1;
    } else if (text.startsWith("@'\n", at) || text.startsWith("@\"\n", at)) {
      int from = at + 3;
      at = after("\n" + text.charAt(at + 1) + "@");
      add(Kind.STRING, text.substring(from, Math.max(from, at - 3)));
    } else if (c == '('
        || c == '{'
        || ((c == '$' || c == '@') && charAt(at + 1) == '(')
        || text.startsWith("@{", at)) {
      add(Kind.GROUP, group());
    } else if (c == '>' || ((Character.isDigit(c) || c == '*') && charAt(at + 1) == '>')) {
      at = after(">") + (text.startsWith(">>", at) || text.startsWith(">>", at + 1) ? 1 : 0);
      add(Kind.REDIRECT, "");
    } else {
      word(c == '"' || c == '\'' ? Kind.STRING : Kind.WORD);
    }
  }

  private void word(Kind kind) {
    StringBuilder word = new StringBuilder();
    do {
      char c = text.charAt(at);
      if (c == '"' || c == '\'') {
        quoted(c, word);
      } else if (text.startsWith("${", at)) {
        word.append('$').append(group());
      } else {
        word.append(c == '`' ? charAt(++at) : c);
        at++;
      }
    } while (at < text.length()
        && !Character.isWhitespace(charAt(at))
        && ";|,(){}>".indexOf(charAt(at)) < 0
        && !endsVariable(word));
    add(kind, word.toString());
  }

  /** The {@code =} of an assignment needs no blanks. */
  private boolean endsVariable(StringBuilder word) {
    return word.length() > 0
        && (word.charAt(0) == '$'
            ? charAt(at) == '='
            : word.length() == 1 && word.charAt(0) == '=');
  }

  private void quoted(char quote, StringBuilder word) {
    at++;
    while (at < text.length() && (charAt(at) != quote || charAt(at + 1) == quote)) {
      if (quote == '"' && text.startsWith("$(", at)) {
        String inserted = group();
        add(Kind.INSERTED, inserted);
        word.append(inserted.startsWith("$env:") ? inserted : "…");
      } else {
        boolean escapes = charAt(at) == quote || (quote == '"' && charAt(at) == '`');
        word.append(charAt(escapes ? ++at : at));
        at++;
      }
    }
    at++;
  }

  private String group() {
    at += charAt(at) == '$' || charAt(at) == '@' ? 2 : 1;
    int from = at;
    int depth = 1;
    char quote = 0;
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '`' && quote != '\'') {
        at++;
      } else if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (c == '(' || c == '{') {
        depth++;
      } else if ((c == ')' || c == '}') && --depth == 0) {
        break;
      }
    }
    return text.substring(from, Math.min(at++, text.length()));
  }

  private int after(String wanted) {
    int index = text.indexOf(wanted, at);
    return index < 0 ? text.length() : index + wanted.length();
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  private void add(Kind kind, String value) {
    tokens.add(new Token(kind, value));
  }
}
