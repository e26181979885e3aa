package dev.gatemux.gate.languages.code;

import dev.gatemux.gate.languages.code.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Cuts a script into tokens. Its one duty is to tell code from strings, comments and regular
 * expressions, so that words in those are never taken for calls.
 */
final class Lexer {
  private static final Set<String> BEFORE_REGEX =
      Set.of(
          "if", "unless", "and", "or", "not", "while", "until", "split", "grep", "return", "when",
          "print", "puts");
  private static final Set<String> PAIRS =
      Set.of("==", "!=", ">=", "<=", "=>", "->", "::", "&&", "||", ">>", "=~", "?.", "..");

  private final String text;
  private final Syntax syntax;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Token> inserted = new ArrayList<>();
  private int at;
  private int depth;

  private Lexer(String text, Syntax syntax) {
    this.text = text;
    this.syntax = syntax;
  }

  static List<Token> read(String text, Syntax syntax) {
    Lexer lexer = new Lexer(text, syntax);
    while (lexer.at < text.length()) {
      lexer.next(text.charAt(lexer.at));
    }
    lexer.tokens.add(Token.NONE);
    lexer.tokens.addAll(lexer.inserted);
    return lexer.tokens;
  }

  private void next(char c) {
    if (c == '\n'
        && depth == 0
        && last().endsValue()
        && !syntax.joinsWithDot()
        && !continuesChain()) {
      tokens.add(Token.NONE);
      at++;
    } else if (Character.isWhitespace(c) || c == '\\') {
      at++;
    } else if (syntax.startsLineComment(text, at)) {
      at = indexOrEnd("\n", at);
    } else if (syntax.hasSlashComments() && text.startsWith("/*", at)) {
      at = indexOrEnd("*/", at + 2) + 2;
    } else if (c == '`') {
      // Bun and zx tag a shell command with a dollar sign.
      boolean runs = syntax.runsBackticks() || last().is("$");
      tokens.add(new Token(runs ? Kind.SHELL : Kind.STRING, delimited(true, false)));
    } else if (c == '"' || (c == '\'' && syntax != Syntax.AWK)) {
      boolean inserts = c == '"' && syntax.runsBackticks();
      tokens.add(new Token(Kind.STRING, delimited(inserts, false)));
    } else if (c == '/' && syntax.hasRegexLiterals() && expectsValue()) {
      regex();
    } else if (c == '%' && syntax == Syntax.RUBY && atPercentLiteral()) {
      percentLiteral();
    } else if (isNameCharacter(c) || (c == '@' && isNameCharacter(charAt(at + 1)))) {
      name(c);
    } else {
      symbol(c);
    }
  }

  private boolean continuesChain() {
    int next = at + 1;
    while (charAt(next) == ' ' || charAt(next) == '\t') {
      next++;
    }
    return charAt(next) == '.';
  }

  private void symbol(char c) {
    String pair = text.substring(at, Math.min(at + 2, text.length()));
    String symbol = PAIRS.contains(pair) ? pair : String.valueOf(c);
    at += symbol.length();
    depth = Math.max(0, depth + (c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0));
    boolean selects = symbol.equals("->") || symbol.equals("::") || symbol.equals("?.");
    boolean joins = symbol.equals("..") || (c == '.' && syntax.joinsWithDot());
    tokens.add(new Token(Kind.SYMBOL, selects ? "." : joins ? "+" : symbol));
  }

  private void name(char first) {
    int from = at++;
    // Perl has variables such as $# and $'.
    if (first == '$' && syntax.callsWithoutParentheses() && "#'\"/`;,.".indexOf(charAt(at)) >= 0) {
      at++;
    }
    while (isNameCharacter(charAt(at))) {
      at++;
    }
    String name = text.substring(from, at);
    if (syntax == Syntax.RUBY
        && (charAt(at) == '!' || charAt(at) == '?')
        && charAt(at + 1) != '=') {
      at++;
    }
    if (syntax == Syntax.PYTHON
        && name.length() <= 2
        && isStringPrefix(name)
        && "'\"".indexOf(charAt(at)) >= 0) {
      String prefix = name.toLowerCase(Locale.ROOT);
      tokens.add(new Token(Kind.STRING, delimited(prefix.contains("f"), prefix.contains("r"))));
    } else if (syntax != Syntax.PERL || !perlQuote(name)) {
      tokens.add(new Token(Character.isDigit(first) ? Kind.VALUE : Kind.NAME, name));
    }
  }

  private static boolean isStringPrefix(String name) {
    return name.chars().allMatch(c -> "rRbBfFuU".indexOf(c) >= 0);
  }

  /** {@code q(…)}, {@code s/…/…/} and their kin. */
  private boolean perlQuote(String name) {
    if ("/({[<|!#:~'\"@,^%".indexOf(charAt(at)) < 0 || last().is(".") || last().is("-")) {
      return false;
    }
    switch (name) {
      case "q", "qq" -> tokens.add(new Token(Kind.STRING, delimited(name.equals("qq"), false)));
      case "qx" -> tokens.add(new Token(Kind.SHELL, delimited(true, false)));
      case "qw" -> wordList(delimited(false, true));
      case "m", "qr" -> regex();
      case "s", "tr", "y" -> substitution();
      default -> {
        return false;
      }
    }
    return true;
  }

  private void substitution() {
    boolean bracketed = closer(charAt(at)) != charAt(at);
    delimited(false, true);
    at -= bracketed ? 0 : 1;
    String replacement = delimited(false, true);
    if (flags().contains("e")) {
      inserted.add(new Token(Kind.INSERTED, replacement));
    }
    tokens.add(new Token(Kind.VALUE, "/"));
  }

  private void regex() {
    delimited(false, true);
    flags();
    tokens.add(new Token(Kind.VALUE, "/"));
  }

  private String flags() {
    int from = Math.min(at, text.length());
    at = from;
    while (syntax != Syntax.AWK && Character.isLetter(charAt(at))) {
      at++;
    }
    return text.substring(from, at);
  }

  private boolean atPercentLiteral() {
    boolean lettered = "xqQwWri".indexOf(charAt(at + 1)) >= 0;
    return (lettered || !last().endsValue())
        && "([{<|!/".indexOf(charAt(at + (lettered ? 2 : 1))) >= 0;
  }

  private void percentLiteral() {
    char letter = charAt(at + 1);
    at += Character.isLetter(letter) ? 2 : 1;
    String body = delimited(letter != 'q', false);
    if (letter == 'w' || letter == 'W') {
      wordList(body);
    } else {
      tokens.add(new Token(letter == 'x' ? Kind.SHELL : Kind.STRING, body));
    }
  }

  private void wordList(String body) {
    tokens.add(new Token(Kind.SYMBOL, "["));
    for (String word : body.strip().split(" ", -1)) {
      tokens.add(new Token(Kind.STRING, word));
      tokens.add(new Token(Kind.SYMBOL, ","));
    }
    tokens.add(new Token(Kind.SYMBOL, "]"));
  }

  /** Reads from the delimiter that stands here through the one that closes it. */
  private String delimited(boolean inserts, boolean raw) {
    char open = charAt(at);
    String triple = String.valueOf(open).repeat(3);
    String close =
        syntax == Syntax.PYTHON && text.startsWith(triple, at)
            ? triple
            : String.valueOf(closer(open));
    at += close.length();
    StringBuilder value = new StringBuilder();
    int nested = 0;
    while (at < text.length() && (nested > 0 || !text.startsWith(close, at))) {
      char c = text.charAt(at);
      if (c == '\\') {
        value.append(raw ? "\\" + charAt(at + 1) : escaped(charAt(at + 1)));
        at += 2;
      } else if (!inserts || !insertion(value)) {
        nested += open == closer(open) ? 0 : c == open ? 1 : c == closer(open) ? -1 : 0;
        value.append(c);
        at++;
      }
    }
    at += close.length();
    return value.toString();
  }

  private static String escaped(char c) {
    return c == 'n' ? "\n" : c == 't' ? "\t" : Character.isLetter(c) ? "\\" + c : String.valueOf(c);
  }

  private boolean insertion(StringBuilder value) {
    String opener =
        switch (syntax) {
          case PYTHON -> "{";
          case RUBY -> "#{";
          default -> "${";
        };
    int from = at;
    if (text.startsWith(opener, at)) {
      at += opener.length();
      for (int open = 1; open > 0 && at < text.length(); at++) {
        open += charAt(at) == '{' ? 1 : charAt(at) == '}' ? -1 : 0;
      }
      String code =
          text.substring(from + opener.length(), Math.max(at - 1, from + opener.length()));
      if (code.contains("(") || code.contains("`") || code.contains(" ")) {
        inserted.add(new Token(Kind.INSERTED, code));
      }
    } else if (syntax.joinsWithDot() && text.startsWith("$ENV{HOME}", at)) {
      at += "$ENV{HOME}".length();
      value.append('~');
      return true;
    } else if (syntax.joinsWithDot() && charAt(at) == '$' && isNameCharacter(charAt(at + 1))) {
      do {
        at++;
      } while (isNameCharacter(charAt(at)));
    }
    value.append(at > from ? Token.UNSEEN : "");
    return at > from;
  }

  private boolean expectsValue() {
    return !last().endsValue()
        || (last().kind() == Kind.NAME && BEFORE_REGEX.contains(last().text()));
  }

  private Token last() {
    return tokens.isEmpty() ? Token.NONE : tokens.getLast();
  }

  private int indexOrEnd(String wanted, int from) {
    int index = text.indexOf(wanted, from);
    return index < 0 ? text.length() : index;
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  private static char closer(char open) {
    int bracket = "([{<".indexOf(open);
    return bracket < 0 ? open : ")]}>".charAt(bracket);
  }

  private static boolean isNameCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '…';
  }
}
