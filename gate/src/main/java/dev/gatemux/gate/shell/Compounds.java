package dev.gatemux.gate.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compound commands and function definitions in sh, bash and zsh, with zsh's short forms. */
final class Compounds {
  private final Cursor in;
  private final BourneGrammar grammar;
  private final BourneWords words;

  Compounds(Cursor in, BourneGrammar grammar, BourneWords words) {
    this.in = in;
    this.grammar = grammar;
    this.words = words;
  }

  /** The compound command that starts here, if one does. */
  @Nullable Command compound() {
    int start = in.offset();
    if (in.atArithmetic(0)) {
      return arithmetic();
    }
    if (in.zsh() && in.at("()")) {
      return function(List.of(), start);
    }
    if (in.take('(')) {
      Script body = body();
      in.expect(')');
      return new Command.Subshell(body, start, in.offset());
    }
    if (atBrace()) {
      return group();
    }
    String keyword = in.keyword();
    if (!opensCompound(keyword)) {
      return null;
    }
    in.skip(keyword.length());
    in.skipBlanks();
    return switch (keyword) {
      case "if" -> conditional(start);
      case "while", "until" -> loop(condition(), start);
      case "repeat" -> repeat(start);
      case "case" -> caseOf(start);
      case "[[" -> new Command.Test(new Conditions(in, grammar, words).read(), start, in.offset());
      case "function" -> function(wordsBeforeBody(), start);
      case "coproc" -> coprocess(start);
      case "nocorrect" -> grammar.command();
      default -> in.at("((") ? loop(alone(arithmetic()), start) : each(keyword, start);
    };
  }

  private boolean opensCompound(String keyword) {
    return switch (keyword) {
      case "if", "while", "until", "for", "select", "case", "[[", "function", "coproc" -> true;
      case "repeat", "foreach", "nocorrect" -> in.zsh();
      default -> false;
    };
  }

  private boolean atBrace() {
    if (!in.zsh()) {
      return in.atKeyword("{");
    }
    int name = in.nameLength(1);
    boolean namesDescriptor = in.peek(name + 1) == '}' && "<>".indexOf(in.peek(name + 2)) >= 0;
    return in.peek() == '{' && !namesDescriptor;
  }

  private Command arithmetic() {
    int start = in.offset();
    return new Command.Arithmetic(words.expansions().arithmetic(), start, in.offset());
  }

  /** A list that only zsh allows to be empty. */
  private Script body() {
    Script body = grammar.list();
    if (body.commands().isEmpty() && !in.zsh()) {
      throw in.expected("a command");
    }
    return body;
  }

  private Script braced() {
    in.expect('{');
    Script body = body();
    in.expect('}');
    return body;
  }

  private Command group() {
    int start = in.offset();
    Script body = braced();
    int end = in.offset();
    in.skipBlanks();
    if (in.zsh() && in.takeKeyword("always")) {
      grammar.skipLines();
      List<Command> both = new ArrayList<>(body.commands());
      both.addAll(braced().commands());
      end = in.offset();
      body = new Script(both, body.start(), end);
    }
    return new Command.Group(body, start, end);
  }

  private Command conditional(int start) {
    List<Command.Branch> branches = new ArrayList<>();
    boolean needsFi;
    int end;
    do {
      Script condition = body();
      needsFi = in.takeKeyword("then");
      if (!needsFi && !in.zsh()) {
        throw in.expected("'then'");
      }
      Script body = needsFi ? body() : shortBody("'then'");
      branches.add(new Command.Branch(condition, body));
      end = in.offset();
      in.skipBlanks();
    } while (in.takeKeyword("elif"));
    Script otherwise = new Script(List.of(), end, end);
    if (in.takeKeyword("else")) {
      grammar.skipLines();
      needsFi |= !atBrace();
      otherwise = needsFi ? body() : braced();
      end = in.offset();
    }
    if (needsFi) {
      in.expectKeyword("fi");
      end = in.offset();
    }
    return new Command.If(branches, otherwise, start, end);
  }

  private Command repeat(int start) {
    Word count = words.required("a count");
    return loop(alone(new Command.Arithmetic(count, count.start(), count.end())), start);
  }

  /** Unlike the header of a {@code for}, a condition has taken its own separator. */
  private Script condition() {
    Script condition = body();
    if (!in.zsh() && !in.atKeyword("do")) {
      throw in.expected("'do'");
    }
    return condition;
  }

  private Command loop(Script condition, int start) {
    Script body = loopBody();
    return new Command.While(condition, body, start, in.offset());
  }

  private Command each(String keyword, int start) {
    List<String> names = new ArrayList<>();
    do {
      // zsh would read a parenthesis that touches the name as part of a glob.
      boolean plain = in.nameLength(0) > 0 && in.peek(in.nameLength(0)) == '(';
      names.add(plain ? in.next(in.nameLength(0)) : nameOf(words.required("a variable's name")));
      in.skipBlanks();
    } while (in.zsh() && in.nameLength(0) > 0 && !in.atKeyword("in") && !in.atKeyword("do"));
    grammar.skipLines();
    List<Word> items = new ArrayList<>();
    if (in.takeKeyword("in")) {
      for (in.skipBlanks(); words.atWord(); in.skipBlanks()) {
        items.add(words.word());
      }
    } else if (in.zsh() && in.peek() == '(') {
      items.addAll(words.parenthesized());
    } else {
      int here = in.offset();
      Part all = new Part.Parameter("", "@", null, "", null, true, here, here);
      items.add(new Word(List.of(all), here, here));
    }
    Script body;
    if (keyword.equals("foreach")) {
      grammar.skipSeparators();
      String closer = in.takeKeyword("do") ? "done" : "end";
      body = body();
      in.expectKeyword(closer);
    } else {
      body = loopBody();
    }
    return new Command.For(names, items, body, start, in.offset());
  }

  private Script loopBody() {
    in.skipBlanks();
    grammar.takeSemicolon();
    grammar.skipLines();
    if (in.takeKeyword("do")) {
      Script body = body();
      in.expectKeyword("done");
      return body;
    }
    if (in.zsh() || atBrace()) {
      return shortBody("'do'");
    }
    throw in.expected("'do'");
  }

  private Script shortBody(String missing) {
    if (grammar.atListEnd()) {
      throw in.expected(missing);
    }
    return atBrace() ? braced() : alone(grammar.chain());
  }

  private Command caseOf(int start) {
    Word subject = words.required("a word");
    grammar.skipSeparators();
    boolean braced = in.zsh() && in.take('{');
    if (!braced) {
      in.expectKeyword("in");
    }
    String closer = braced ? "}" : "esac";
    List<Command.Arm> arms = new ArrayList<>();
    for (grammar.skipSeparators(); !in.takeKeyword(closer); grammar.skipSeparators()) {
      if (in.atEnd()) {
        throw in.expected("'" + closer + "'");
      }
      arms.add(new Command.Arm(patterns(), grammar.list()));
      if (grammar.armEndLength() == 0 && !in.atKeyword(closer)) {
        throw in.expected("'" + closer + "'");
      }
      in.skip(grammar.armEndLength());
    }
    return new Command.Case(subject, arms, start, in.offset());
  }

  /** zsh reads {@code (a|b)} as one glob, so there the closing parenthesis may be taken already. */
  private List<Word> patterns() {
    boolean grouped = in.zsh() && in.peek() == '(';
    if (!grouped) {
      in.take('(');
    }
    List<Word> patterns = new ArrayList<>();
    do {
      in.skipBlanks();
      if (!in.zsh() || !in.atAny("|)")) {
        patterns.add(words.required("a pattern"));
      }
      in.skipBlanks();
    } while (in.take('|'));
    if (!in.take(')') && !grouped) {
      throw in.expectedOnThisLine("')'");
    }
    return patterns;
  }

  /** bash lets a name stand before a compound command. */
  private Command coprocess(int start) {
    int name = in.nameLength(0);
    int next = name;
    while (in.peek(next) == ' ') {
      next++;
    }
    if (!in.zsh() && name > 0 && !opensCompound(in.keyword()) && opensCompoundAt(next)) {
      in.skip(next);
    }
    Command command = grammar.command();
    return new Command.Background(command, start, command.end());
  }

  private boolean opensCompoundAt(int ahead) {
    int from = in.index() + ahead;
    return in.peek(ahead) == '('
        || (in.peek(ahead) == '{' && Cursor.endsWord(in.peek(ahead + 1)))
        || opensCompound(in.text().substring(from, from + in.nameLength(ahead)));
  }

  private List<Word> wordsBeforeBody() {
    List<Word> names = new ArrayList<>();
    if (!in.zsh()) {
      names.add(words.required("a function's name"));
    }
    for (in.skipBlanks(); in.zsh() && words.atWord() && !in.atAny("{("); in.skipBlanks()) {
      names.add(words.word());
    }
    return names;
  }

  /** The rest of a definition, after its names. */
  Command function(List<Word> names, int start) {
    boolean afterKeyword = names.isEmpty() || names.getFirst().start() > start;
    int close = 1;
    while (in.peek(close) == ' ' || in.peek(close) == '\t') {
      close++;
    }
    if (in.peek() == '(' && in.peek(close) == ')') {
      in.skip(close + 1);
    } else if (!afterKeyword) {
      throw in.unexpected();
    }
    grammar.skipLines();
    if (!in.zsh() && !opensCompoundAt(0) && !in.atKeyword("[[")) {
      throw in.expected("a function's body");
    }
    Command body = grammar.command();
    if (!names.isEmpty()) {
      List<String> texts = names.stream().map(Compounds::nameOf).toList();
      return new Command.Function(texts, body, start, body.end());
    }
    List<Word> arguments = new ArrayList<>();
    for (in.skipBlanks(); words.atWord(); in.skipBlanks()) {
      arguments.add(words.word());
    }
    int end = arguments.isEmpty() ? body.end() : arguments.getLast().end();
    return new Command.AnonymousFunction(body, arguments, start, end);
  }

  private static Script alone(Command command) {
    return new Script(List.of(command), command.start(), command.end());
  }

  private static String nameOf(Word word) {
    return Objects.requireNonNullElse(word.literal(), "");
  }
}
