package dev.gatemux.gate.shell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words and assignments in sh, bash and zsh. */
final class BourneWords {
  private final Cursor in;
  private final BourneGrammar grammar;
  private final Expansions expansions;

  BourneWords(Cursor in, BourneGrammar grammar) {
    this.in = in;
    this.grammar = grammar;
    this.expansions = new Expansions(in, grammar);
  }

  Expansions expansions() {
    return expansions;
  }

  boolean atWord() {
    int c = in.peek();
    if (!Cursor.endsWord(c)) {
      return !atClosingBrace();
    }
    return atProcessSubstitution() || rangeLength() > 0 || atZshGroup();
  }

  /** A word that has to stand here. */
  Word required(String what) {
    in.skipBlanks();
    if (!atWord()) {
      throw in.expectedOnThisLine(what);
    }
    return word();
  }

  Word word() {
    if (in.zsh() && in.peek() == '=' && nameLength(1) > 0) {
      // zsh puts a program's path in place of =name, so it stands for that program.
      Parts parts = new Parts(in);
      in.skip(1);
      return rest(parts, false);
    }
    int length = 0;
    while (isOrdinary(in.peek(length))) {
      length++;
    }
    int after = in.peek(length);
    if (length > 0 && (after == ' ' || after == '\n' || after == ';' || after == Cursor.END)) {
      int start = in.offset();
      Part only = new Part.Literal(in.next(length), false, start, in.offset());
      return new Word(List.of(only), start, in.offset());
    }
    Parts parts = new Parts(in);
    if (in.zsh() && in.at("=(")) {
      parts.add(expansions.processSubstitution());
    }
    int name = nameLength(0);
    boolean assigns = name > 0 && in.peek(name) == '=';
    if (assigns) {
      int start = in.offset();
      parts.text(in.next(name + 1), false, start);
    }
    return rest(parts, assigns);
  }

  /** An argument of {@code declare} or its kin, which may assign an array. */
  Word declaration() {
    int name = nameLength(0);
    int length = name + (in.peek(name) == '+' ? 2 : 1);
    if (name == 0 || in.peek(length - 1) != '=' || in.peek(length) != '(') {
      return word();
    }
    Parts parts = new Parts(in);
    int start = in.offset();
    parts.text(in.next(length), false, start);
    parts.add(array());
    return rest(parts, true);
  }

  /** The assignment that stands here, if one does. */
  @Nullable Assignment assignment() {
    int length = in.zsh() ? in.nameLength(0) : nameLength(0);
    if (length == 0) {
      return null;
    }
    int operator = in.peek(length) == '[' ? in.closing(length, ']') + 1 : length;
    if (operator == 0 || in.peek(in.peek(operator) == '+' ? operator + 1 : operator) != '=') {
      return null;
    }
    int start = in.offset();
    String name = in.next(length);
    Word index = in.take('[') ? expansions.enclosed('[', ']') : null;
    boolean appends = in.take('+');
    in.expect('=');
    Parts value = new Parts(in);
    if (in.peek() == '(') {
      value.add(array());
    }
    return new Assignment(name, index, appends, rest(value, true), start, in.offset());
  }

  /** The right side of {@code =~}, in which parentheses and bars are text. */
  Word regularExpression() {
    Parts parts = new Parts(in);
    while (true) {
      if (in.peek() == '(') {
        group(parts);
      } else if (in.peek() == '|') {
        parts.take(false);
      } else if (Cursor.endsWord(in.peek())) {
        return parts.word();
      } else {
        expansions.unquoted(parts);
      }
    }
  }

  /** Words on any number of lines, between parentheses. */
  List<Word> parenthesized() {
    in.expect('(');
    List<Word> words = new ArrayList<>();
    for (grammar.skipLines(); !in.take(')'); grammar.skipLines()) {
      if (!atWord()) {
        throw in.expected("')'");
      }
      words.add(word());
    }
    return words;
  }

  private Part array() {
    int start = in.offset();
    return new Part.Array(parenthesized(), start, in.offset());
  }

  private Word rest(Parts parts, boolean assigns) {
    parts.takeTilde(assigns ? ':' : '/');
    int braces = 0;
    while (true) {
      int c = in.peek();
      if (in.peek(1) == '(' && !in.zsh() && in.atAny("?*+@!")) {
        parts.take(false);
        group(parts);
      } else if (c == ':' && assigns) {
        parts.take(false);
        parts.takeTilde(':');
      } else if (braces == 0 && atClosingBrace()) {
        return parts.word();
      } else if (!Cursor.endsWord(c)) {
        braces += c == '{' ? 1 : c == '}' && braces > 0 ? -1 : 0;
        expansions.unquoted(parts);
      } else if (atProcessSubstitution()) {
        parts.add(expansions.processSubstitution());
      } else if (atZshGroup()) {
        group(parts);
      } else if (rangeLength() > 0) {
        int start = in.offset();
        parts.text(in.next(rangeLength()), false, start);
      } else {
        return parts.word();
      }
    }
  }

  /** A pattern's parentheses, inside which blanks and operators are text. */
  private void group(Parts parts) {
    int depth = 0;
    do {
      if (in.atEnd()) {
        throw in.expected("')'");
      }
      depth += in.peek() == '(' ? 1 : in.peek() == ')' ? -1 : 0;
      expansions.unquoted(parts);
    } while (depth > 0);
  }

  private int nameLength(int ahead) {
    return Cursor.isDigit(in.peek(ahead)) ? 0 : in.nameLength(ahead);
  }

  /** In zsh a closing brace needs no semicolon or blank before it. */
  private boolean atClosingBrace() {
    return in.peek() == '}' && in.zsh() && Cursor.endsWord(in.peek(1));
  }

  private boolean atProcessSubstitution() {
    return (in.peek() == '<' || in.peek() == '>') && in.peek(1) == '(';
  }

  private boolean atZshGroup() {
    return in.zsh() && in.peek() == '(' && in.peek(1) != ')';
  }

  /** The length of zsh's numeric glob {@code <1-9>}, or 0. */
  int rangeLength() {
    if (!in.zsh() || in.peek() != '<') {
      return 0;
    }
    int dash = 1 + in.digitsLength(1);
    int close = dash + 1 + in.digitsLength(dash + 1);
    return in.peek(dash) == '-' && in.peek(close) == '>' ? close + 1 : 0;
  }

  private static boolean isOrdinary(int c) {
    return switch (c) {
      case '\\', '\'', '"', '$', '`', '~', '}' -> false;
      default -> !Cursor.endsWord(c);
    };
  }
}
