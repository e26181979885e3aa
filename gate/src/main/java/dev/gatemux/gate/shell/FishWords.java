package dev.gatemux.gate.shell;

/** Words in fish. */
final class FishWords {
  private final Cursor in;
  private final FishGrammar grammar;

  FishWords(Cursor in, FishGrammar grammar) {
    this.in = in;
    this.grammar = grammar;
  }

  boolean atWord() {
    return in.peek() == '(' || (!Cursor.endsWord(in.peek()) && !in.atAny("}\r"));
  }

  Word required(String what) {
    in.skipBlanks();
    if (!atWord()) {
      throw in.expectedOnThisLine(what);
    }
    return word();
  }

  Word word() {
    Parts parts = new Parts(in);
    parts.takeTilde('/');
    int braces = 0;
    while (braces > 0 || atWord() || atInnerAmpersand()) {
      if (in.atEnd()) {
        throw in.expected("'}'");
      }
      int name = in.at("{$") ? in.nameLength(2) : 0;
      if (name > 0 && in.peek(name + 2) == '}') {
        in.skip(1);
        dollar(parts, false);
        in.skip(1);
      } else {
        braces += in.peek() == '{' ? 1 : in.peek() == '}' ? -1 : 0;
        unquoted(parts);
      }
    }
    return parts.word();
  }

  /** An ampersand inside a word, as in an address, is text. */
  private boolean atInnerAmpersand() {
    return in.peek() == '&' && !Cursor.endsWord(in.peek(1));
  }

  private void unquoted(Parts parts) {
    int start = in.offset();
    switch (in.peek()) {
      case '\\' -> {
        if (!in.takeContinuation()) {
          in.skip(1);
          parts.text(Escapes.read(in, ""), true, start);
        }
      }
      case '\'' -> quoted(parts, '\'', "'\\");
      case '"' -> quoted(parts, '"', "\"$\\");
      case '$' -> dollar(parts, false);
      case '(' -> substitution(parts, false, start);
      default -> parts.take(false);
    }
  }

  private void quoted(Parts parts, char quote, String escapable) {
    int start = in.offset();
    in.skip(1);
    if (in.take(quote)) {
      parts.text("", true, start);
      return;
    }
    while (!in.take(quote)) {
      if (in.atEnd()) {
        throw in.expected("the closing " + quote);
      } else if (in.peek() == '\\' && escapable.indexOf(in.peek(1)) >= 0) {
        parts.takeEscaped();
      } else if (quote == '"' && in.peek() == '$') {
        dollar(parts, true);
      } else if (quote != '"' || !in.take("\\\n")) {
        parts.take(true);
      }
    }
  }

  private void substitution(Parts parts, boolean quoted, int start) {
    in.skip(1);
    Script body = grammar.list();
    in.expect(')');
    parts.add(new Part.Substitution(body, quoted, start, in.offset()));
  }

  private void dollar(Parts parts, boolean quoted) {
    int start = in.offset();
    in.skip(1);
    if (in.peek() == '(') {
      substitution(parts, quoted, start);
      return;
    }
    String prefix = "";
    while (in.take('$')) {
      prefix = "!";
    }
    int length = 0;
    while (in.peek(length) == '_' || Character.isLetterOrDigit(in.peek(length))) {
      length++;
    }
    if (length == 0) {
      throw in.invalid("fish expects a variable's name after '$'");
    }
    String name = in.next(length);
    Word index = in.take('[') ? index() : null;
    parts.add(new Part.Parameter(prefix, name, index, "", null, quoted, start, in.offset()));
  }

  private Word index() {
    in.descend();
    Parts parts = new Parts(in);
    while (!in.atEnd() && in.peek() != ']') {
      unquoted(parts);
    }
    Word index = parts.word();
    in.expect(']');
    in.ascend();
    return index;
  }
}
