package dev.gatemux.gate.shell;

import java.util.ArrayList;
import java.util.List;

/** Quotes, and everything that a dollar sign or backtick opens, in sh, bash and zsh. */
final class Expansions {
  private static final String SPECIAL_PARAMETERS = "@*#?-$!";
  private static final String ZSH_PREFIXES = "#+=~^";

  /** Longest first, so that the first to fit is the right one. */
  private static final List<String> OPERATORS =
      List.of(
          "::=", ":-", ":=", ":?", ":+", ":#", "##", "%%", "//", "/#", "/%", "^^", ",,", "-", "=",
          "?", "+", "#", "%", "/", "^", ",", ":", "@", "*");

  private final Cursor in;
  private final BourneGrammar grammar;

  Expansions(Cursor in, BourneGrammar grammar) {
    this.in = in;
    this.grammar = grammar;
  }

  /** Reads one character, quotation or expansion outside quotes. */
  void unquoted(Parts parts) {
    switch (in.peek()) {
      case '\\' -> {
        if (!in.takeContinuation()) {
          parts.takeEscaped();
        }
      }
      case '\'' -> singleQuoted(parts);
      case '"' -> doubleQuoted(parts);
      case '$' -> dollar(parts, false);
      case '`' -> parts.add(backticks(false, "$`\\"));
      default -> parts.take(false);
    }
  }

  /** The same within double quotes, where a backslash quotes only the {@code escapable}. */
  private void quoted(Parts parts, String escapable) {
    switch (in.peek()) {
      case '\\' -> {
        if (in.peek(1) == '\n') {
          in.skip(2);
        } else if (escapable.indexOf(in.peek(1)) >= 0) {
          parts.takeEscaped();
        } else {
          parts.take(true);
        }
      }
      case '$' -> dollar(parts, true);
      case '`' -> parts.add(backticks(true, escapable.contains("\"") ? "$`\\\"" : "$`\\"));
      default -> parts.take(true);
    }
  }

  /** All the rest of the text, as the body of a here-document. */
  Word document() {
    Parts parts = new Parts(in);
    while (!in.atEnd()) {
      quoted(parts, "$`\\");
    }
    return parts.word();
  }

  /** An arithmetic expression or index, up to and with the bracket that closes it. */
  Word enclosed(char open, char close) {
    in.descend();
    Parts parts = new Parts(in);
    int depth = 0;
    while (depth > 0 || in.peek() != close) {
      int c = in.peek();
      if (c == Cursor.END) {
        throw in.expected("'" + close + "'");
      } else if (c == '"') {
        doubleQuoted(parts);
      } else if (c == '\'' && open == '[' && !in.zsh()) {
        singleQuoted(parts);
      } else {
        depth += c == open ? 1 : c == close ? -1 : 0;
        quoted(parts, "$`\\\"'()[]");
      }
    }
    Word word = parts.word();
    in.skip(1);
    in.ascend();
    return word;
  }

  /** {@code ((expression))}. */
  Word arithmetic() {
    in.skip(2);
    Word expression = enclosed('(', ')');
    in.expect(')');
    return expression;
  }

  Part processSubstitution() {
    int start = in.offset();
    boolean written = in.peek() == '>';
    in.skip(2);
    return new Part.ProcessSubstitution(grammar.substitution(')'), written, start, in.offset());
  }

  private void singleQuoted(Parts parts) {
    int start = in.offset();
    in.skip(1);
    int close = in.text().indexOf('\'', in.index());
    String text = in.next((close < 0 ? in.text().length() : close) - in.index());
    closeQuote('\'');
    parts.text(text, true, start);
  }

  private void doubleQuoted(Parts parts) {
    int start = in.offset();
    in.skip(1);
    if (in.take('"')) {
      parts.text("", true, start);
      return;
    }
    while (!in.atEnd() && in.peek() != '"') {
      quoted(parts, "$`\\\"");
    }
    closeQuote('"');
  }

  private void escapeQuoted(Parts parts) {
    int start = in.offset();
    in.skip(2);
    StringBuilder text = new StringBuilder();
    while (!in.atEnd() && in.peek() != '\'') {
      text.append(in.take('\\') ? Escapes.read(in, "\\") : in.next(1));
    }
    closeQuote('\'');
    int nul = text.indexOf("\0");
    parts.text(nul < 0 ? text : text.substring(0, nul), true, start);
  }

  private void closeQuote(char quote) {
    if (!in.take(quote)) {
      throw in.expected("the closing " + quote);
    }
  }

  private Part backticks(boolean quoted, String escapable) {
    int start = in.offset();
    in.skip(1);
    int from = in.index();
    while (!in.atEnd() && in.peek() != '`') {
      in.skip(in.peek() == '\\' ? 2 : 1);
    }
    int to = in.index();
    closeQuote('`');

    Cursor inner =
        in.excerpt(
            from,
            to,
            i -> in.charAt(i) == '\\' && escapable.indexOf(in.charAt(i + 1)) >= 0 ? 1 : 0);
    int bodyStart = inner.offset();
    List<Command> commands = new ArrayList<>();
    new BourneGrammar(inner).readAll(commands);
    Script body = new Script(commands, bodyStart, inner.offset());
    return new Part.Substitution(body, quoted, start, in.offset());
  }

  private void dollar(Parts parts, boolean quoted) {
    int start = in.offset();
    int c = in.peek(1);
    if (in.atArithmetic(1)) {
      in.skip(1);
      parts.add(new Part.Arithmetic(arithmetic(), start, in.offset()));
    } else if (in.take("$(")) {
      parts.add(new Part.Substitution(grammar.substitution(')'), quoted, start, in.offset()));
    } else if (in.take("$[")) {
      parts.add(new Part.Arithmetic(enclosed('[', ']'), start, in.offset()));
    } else if (in.take("${ ") || in.take("${\n") || in.take("${\t") || in.take("${|")) {
      parts.add(new Part.Substitution(grammar.substitution('}'), quoted, start, in.offset()));
    } else if (in.take("${")) {
      parts.add(bracedParameter(quoted, start));
    } else if (c == '\'' && !quoted) {
      escapeQuoted(parts);
    } else if (c == '"' && !quoted && !in.zsh()) {
      in.skip(1);
      doubleQuoted(parts);
    } else if (Cursor.isNameCharacter(c) || SPECIAL_PARAMETERS.indexOf(c) >= 0 || zshPrefix(1)) {
      in.skip(1);
      parts.add(bareParameter(quoted, start));
    } else {
      parts.take(quoted);
    }
  }

  private boolean zshPrefix(int ahead) {
    return in.zsh() && ZSH_PREFIXES.indexOf(in.peek(ahead)) >= 0 && in.nameLength(ahead + 1) > 0;
  }

  private Part bareParameter(boolean quoted, int start) {
    String prefix = zshPrefix(0) ? in.next(1) : "";
    String name = in.next(Cursor.isDigit(in.peek()) ? 1 : Math.max(1, in.nameLength(0)));
    Word index = null;
    String operator = "";
    Word modifiers = null;
    if (in.zsh() && in.peek() == '[' && in.closing(0, ']') != Cursor.END) {
      in.skip(1);
      index = enclosed('[', ']');
    }
    if (atZshModifier()) {
      operator = in.next(1);
      Parts letters = new Parts(in);
      letters.take(true);
      while (atZshModifier()) {
        letters.take(true);
        letters.take(true);
      }
      modifiers = letters.word();
    }
    return new Part.Parameter(prefix, name, index, operator, modifiers, quoted, start, in.offset());
  }

  /** As in {@code $file:h}, the file's folder. */
  private boolean atZshModifier() {
    return in.zsh() && in.peek() == ':' && "aAehlPqQrtu".indexOf(in.peek(1)) >= 0;
  }

  private Part bracedParameter(boolean quoted, int start) {
    in.descend();
    String prefix = prefix();
    boolean nested = in.zsh() && (in.at("${") || in.at("$("));
    String name = in.next(in.atAny(SPECIAL_PARAMETERS) && !nested ? 1 : in.nameLength(0));
    Word index = in.take('[') ? enclosed('[', ']') : null;
    String operator = operator();
    Word argument = in.peek() == '}' ? null : argument(quoted, operator);
    in.expect('}');
    in.ascend();
    return new Part.Parameter(prefix, name, index, operator, argument, quoted, start, in.offset());
  }

  private String prefix() {
    int from = in.index();
    if (in.zsh() && in.take('(')) {
      zshFlags();
    }
    while (in.atAny(in.zsh() ? ZSH_PREFIXES : "#!") && in.peek(1) != '}' && in.peek(1) != ':') {
      in.skip(1);
    }
    return in.text().substring(from, in.index());
  }

  /** Some flags take text between a delimiter of the writer's choice, as in {@code (s:):)}. */
  private void zshFlags() {
    while (!in.atEnd() && in.peek() != ')') {
      boolean delimited = in.atAny("gIjlrsZ_");
      in.skip(1);
      int open = in.peek();
      while (delimited && in.peek() == open && open != ')' && !in.atEnd()) {
        int bracket = "([{<".indexOf(open);
        int close = bracket < 0 ? open : ")]}>".charAt(bracket);
        do {
          in.skip(1);
        } while (!in.atEnd() && in.peek() != close);
        in.skip(1);
      }
    }
    in.expect(')');
  }

  private String operator() {
    if (in.peek() != '}') {
      for (String operator : OPERATORS) {
        if (in.take(operator)) {
          return operator;
        }
      }
    }
    return "";
  }

  /**
   * Within double quotes, single quotes still quote a pattern. In a default value they are text,
   * though in bash they hide a closing brace.
   */
  private Word argument(boolean quoted, String operator) {
    boolean pattern = !in.zsh() && !operator.isEmpty() && "#%/^,".indexOf(operator.charAt(0)) >= 0;
    Parts parts = new Parts(in);
    if (!quoted) {
      parts.takeTilde('}');
    }
    boolean hidden = false;
    int braces = 0;
    while (!in.atEnd() && (in.peek() != '}' || hidden || braces > 0)) {
      int c = in.peek();
      if (in.zsh() && !quoted) {
        braces += c == '{' ? 1 : c == '}' ? -1 : 0;
      }
      if (!quoted && !in.zsh() && in.peek(1) == '(' && (c == '<' || c == '>')) {
        parts.add(processSubstitution());
      } else if (!quoted || pattern || (!hidden && (c == '"' || (!in.zsh() && in.at("$'"))))) {
        unquoted(parts);
      } else {
        hidden ^= c == '\'' && !in.zsh();
        quoted(parts, hidden ? "$`\\\"" : "$`\\\"}'");
      }
    }
    return parts.word();
  }
}
