package dev.gatemux.gate.shell;

import dev.gatemux.gate.shell.Command.Joint;
import dev.gatemux.gate.shell.Redirect.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** fish's grammar, read onto the same tree as the other shells'. */
final class FishGrammar extends Grammar {
  private static final int MAX_DESCRIPTOR_DIGITS = 9;

  private final FishWords words;

  FishGrammar(Cursor in) {
    super(in);
    this.words = new FishWords(in, this);
  }

  @Override
  void readList(List<Command> commands) {
    for (skipSeparators(); !atListEnd(); skipSeparators()) {
      Command command = chain();
      boolean background = in.take('&');
      commands.add(
          background ? new Command.Background(command, command.start(), in.offset()) : command);
    }
  }

  private void skipSeparators() {
    do {
      in.skipBlanks();
    } while (in.take('\n') || in.take(';'));
  }

  private void skipLines() {
    do {
      in.skipBlanks();
    } while (in.take('\n'));
  }

  private boolean atListEnd() {
    return in.atEnd()
        || in.atAny(")}")
        || in.atKeyword("end")
        || in.atKeyword("else")
        || in.atKeyword("case");
  }

  /** Jobs joined by {@code &&} and {@code ||}, or by {@code and} and {@code or} on later lines. */
  private Command chain() {
    List<Command> commands = new ArrayList<>();
    List<Joint> joints = new ArrayList<>();
    // With nothing before it, the word tests the status of an earlier line.
    if (in.takeKeyword("and") || in.takeKeyword("or")) {
      in.skipBlanks();
    }
    commands.add(pipeline());
    for (Joint joint = joint(); joint != null; joint = joint()) {
      joints.add(joint);
      commands.add(pipeline());
    }
    Command first = commands.getFirst();
    return joints.isEmpty()
        ? first
        : new Command.Chain(commands, joints, first.start(), commands.getLast().end());
  }

  private @Nullable Joint joint() {
    in.skipBlanks();
    if (in.at("&&") || in.at("||")) {
      Joint joint = in.next(2).equals("&&") ? Joint.AND : Joint.OR;
      skipLines();
      return joint;
    }
    if (!in.atAny(";\n")) {
      if (!in.atEnd() && !in.atAny("&)}")) {
        throw in.unexpected();
      }
      return null;
    }
    skipSeparators();
    Joint joint = in.takeKeyword("and") ? Joint.AND : in.takeKeyword("or") ? Joint.OR : null;
    in.skipBlanks();
    return joint;
  }

  private Command pipeline() {
    List<Command> stages = new ArrayList<>(List.of(statement()));
    for (in.skipBlanks(); pipeLength() > 0; in.skipBlanks()) {
      in.skip(pipeLength());
      skipLines();
      stages.add(statement());
    }
    Command first = stages.getFirst();
    return stages.size() == 1
        ? first
        : new Command.Pipeline(stages, first.start(), stages.getLast().end());
  }

  /** {@code |}, {@code &|} or {@code 2>|}. */
  private int pipeLength() {
    int digits = in.digitsLength(0);
    if (in.peek(digits) == '>' && in.peek(digits + 1) == '|') {
      return digits + 2;
    }
    return in.at("&|") || in.at("|&") ? 2 : in.at("|") && !in.at("||") ? 1 : 0;
  }

  private Command statement() {
    in.descend();
    int start = in.offset();
    List<Assignment> assignments = assignments();
    if (atListEnd() && assignments.isEmpty()) {
      throw in.expected("a command");
    }
    Command block = block();
    Command command = block == null ? simple(assignments, start) : redirected(block);
    if (block != null && !assignments.isEmpty()) {
      Command setting = new Command.Simple(assignments, List.of(), List.of(), start, block.start());
      command =
          new Command.Group(
              new Script(List.of(setting, command), start, command.end()), start, command.end());
    }
    in.ascend();
    return command;
  }

  private List<Assignment> assignments() {
    List<Assignment> assignments = new ArrayList<>(0);
    while (in.nameLength(0) > 0 && in.peek(in.nameLength(0)) == '=') {
      int start = in.offset();
      String name = in.next(in.nameLength(0));
      in.skip(1);
      assignments.add(new Assignment(name, null, false, words.word(), start, in.offset()));
      in.skipBlanks();
    }
    return assignments;
  }

  private Command simple(List<Assignment> assignments, int start) {
    if (in.peek() == '(') {
      throw in.invalid("fish allows no substitution in place of a command");
    }
    List<Word> arguments = new ArrayList<>(List.of(words.required("a command")));
    List<Redirect> redirects = new ArrayList<>(0);
    int end = in.offset();
    for (in.skipBlanks(); pipeLength() == 0 && (atRedirect() || words.atWord()); in.skipBlanks()) {
      if (atRedirect()) {
        redirects.add(redirect());
      } else {
        arguments.add(words.word());
      }
      end = in.offset();
    }
    return new Command.Simple(assignments, arguments, redirects, start, end);
  }

  private Command redirected(Command block) {
    List<Redirect> redirects = new ArrayList<>(0);
    for (in.skipBlanks(); pipeLength() == 0 && atRedirect(); in.skipBlanks()) {
      redirects.add(redirect());
    }
    return redirects.isEmpty()
        ? block
        : new Command.Redirected(block, redirects, block.start(), redirects.getLast().end());
  }

  private boolean atRedirect() {
    int digits = in.digitsLength(0);
    return in.at("&>")
        || (digits <= MAX_DESCRIPTOR_DIGITS && (in.peek(digits) == '<' || in.peek(digits) == '>'));
  }

  private Redirect redirect() {
    int start = in.offset();
    boolean both = in.take('&');
    String digits = in.next(in.digitsLength(0));
    boolean reads = in.next(1).equals("<");
    Kind kind = reads ? Kind.READ : in.take('>') ? Kind.APPEND : Kind.WRITE;
    if (in.take('&')) {
      kind = Kind.DUPLICATE;
    } else if (in.take('?') && !reads) {
      kind = Kind.APPEND;
    }
    int descriptor =
        both ? Redirect.BOTH : digits.isEmpty() ? (reads ? 0 : 1) : Integer.parseInt(digits);
    return new Redirect(
        descriptor, kind, words.required("the target of a redirect"), start, in.offset());
  }

  /** The block, or the command under {@code not} or {@code time}, that starts here. */
  private @Nullable Command block() {
    int start = in.offset();
    String keyword = in.keyword();
    boolean isCommand = in.at(keyword + " -h") || in.at(keyword + " --help") || in.at("time -");
    return switch (isCommand ? "" : keyword) {
      case "not", "!" -> {
        Command command = after(keyword).statement();
        yield new Command.Negated(command, start, command.end());
      }
      case "time" -> after(keyword).statement();
      case "begin" -> new Command.Group(after(keyword).listToEnd(), start, in.offset());
      case "{" -> {
        Script body = after(keyword).list();
        in.expect('}');
        yield new Command.Group(body, start, in.offset());
      }
      case "if" -> after(keyword).conditional(start);
      case "while" ->
          new Command.While(after(keyword).condition(), listToEnd(), start, in.offset());
      case "for" -> after(keyword).each(start);
      case "switch" -> after(keyword).switchOf(start);
      case "function" -> after(keyword).function(start);
      default -> null;
    };
  }

  private FishGrammar after(String keyword) {
    in.skip(keyword.length());
    in.skipBlanks();
    return this;
  }

  private Script listToEnd() {
    Script body = list();
    in.expectKeyword("end");
    return body;
  }

  private Script condition() {
    Command condition = chain();
    in.take('&');
    return new Script(List.of(condition), condition.start(), condition.end());
  }

  private Command conditional(int start) {
    List<Command.Branch> branches = new ArrayList<>();
    boolean hasElse;
    do {
      in.skipBlanks();
      branches.add(new Command.Branch(condition(), list()));
      hasElse = in.takeKeyword("else");
      in.skipBlanks();
    } while (hasElse && in.takeKeyword("if"));
    return new Command.If(branches, listToEnd(), start, in.offset());
  }

  private Command each(int start) {
    String name = Objects.requireNonNullElse(words.required("a variable's name").literal(), "");
    in.skipBlanks();
    in.expectKeyword("in");
    return new Command.For(List.of(name), restOfLine(), listToEnd(), start, in.offset());
  }

  private Command switchOf(int start) {
    Word subject = words.required("a word");
    List<Command.Arm> arms = new ArrayList<>();
    skipSeparators();
    while (in.takeKeyword("case")) {
      arms.add(new Command.Arm(restOfLine(), list()));
    }
    in.expectKeyword("end");
    return new Command.Case(subject, arms, start, in.offset());
  }

  /** The options of a definition are expanded at once, so they stand in a test ahead of it. */
  private Command function(int start) {
    String name = Objects.requireNonNullElse(words.required("a function's name").literal(), "");
    List<Word> options = restOfLine();
    int bodyStart = in.offset();
    Command body = new Command.Group(listToEnd(), bodyStart, in.offset());
    Command definition = new Command.Function(List.of(name), body, start, in.offset());
    if (options.stream().allMatch(option -> option.literal() != null)) {
      return definition;
    }
    Command header = new Command.Test(options, start, bodyStart);
    return new Command.Group(
        new Script(List.of(header, definition), start, in.offset()), start, in.offset());
  }

  private List<Word> restOfLine() {
    List<Word> rest = new ArrayList<>();
    for (in.skipBlanks(); words.atWord(); in.skipBlanks()) {
      rest.add(words.word());
    }
    if (!in.atEnd() && !in.atAny(";\n")) {
      throw in.unexpected();
    }
    return rest;
  }
}
