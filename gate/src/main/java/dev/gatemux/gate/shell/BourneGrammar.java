package dev.gatemux.gate.shell;

import dev.gatemux.gate.shell.Command.Joint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists, pipelines and simple commands in sh, bash and zsh. */
final class BourneGrammar extends Grammar {
  private final BourneWords words;
  private final Redirects redirects;
  private final Compounds compounds;

  BourneGrammar(Cursor in) {
    super(in);
    this.words = new BourneWords(in, this);
    this.redirects = new Redirects(in, words);
    this.compounds = new Compounds(in, this, words);
  }

  /** Reads the whole text as the body of a here-document. */
  Word document() {
    Word body = words.expansions().document();
    finish();
    return body;
  }

  @Override
  void finish() {
    if (in.atEnd()) {
      redirects.readDocuments();
    }
    super.finish();
  }

  /** The body of a substitution, up to and with its closing bracket. */
  Script substitution(char close) {
    List<Redirects.Document> outer = redirects.enterSubstitution();
    Script body = list();
    in.expect(close);
    redirects.leaveSubstitution(outer);
    return body;
  }

  @Override
  void readList(List<Command> commands) {
    for (skipSeparators(); !atListEnd(); skipSeparators()) {
      if (!readItem(commands)) {
        return;
      }
    }
  }

  /** Reads one command of a list, and says whether another may follow. */
  private boolean readItem(List<Command> commands) {
    Command command = chain();
    in.skipBlanks();
    if (in.take('&')) {
      in.skip(in.zsh() && in.atAny("!|") ? 1 : 0);
      commands.add(new Command.Background(command, command.start(), in.offset()));
      return true;
    }
    commands.add(command);
    return takeSemicolon() || in.peek() == '\n';
  }

  /** See {@link ShellParser#entryEnd}. */
  int readEntry() {
    for (in.skipBlanks(); !in.atEnd(); in.skipBlanks()) {
      if (in.take('\n')) {
        redirects.readDocuments();
        if (in.atEnd()) {
          in.expectEnd();
        }
        // Cut at an empty line after a backslash, the text would read as unfinished.
        if (in.charAt(in.index() - 2) != '\n' || in.charAt(in.index() - 3) != '\\') {
          return in.index() - 1;
        }
      } else if (!(in.zsh() && takeSemicolon()) && (atListEnd() || !readItem(new ArrayList<>()))) {
        break;
      }
    }
    return in.index();
  }

  /** zsh allows empty commands. */
  void skipSeparators() {
    do {
      skipLines();
    } while (in.zsh() && takeSemicolon());
  }

  /** Takes a semicolon unless it is part of what ends an arm of a case. */
  boolean takeSemicolon() {
    return armEndLength() == 0 && in.take(';');
  }

  int armEndLength() {
    if (in.peek() != ';') {
      return 0;
    }
    if (in.zsh()) {
      return in.at(";;") || in.at(";&") || in.at(";|") ? 2 : 0;
    }
    return in.at(";;&") ? 3 : in.at(";;") || in.at(";&") ? 2 : 0;
  }

  /** Skips blanks, comments and newlines, and reads the here-documents that those start. */
  void skipLines() {
    for (in.skipBlanks(); in.take('\n'); in.skipBlanks()) {
      redirects.readDocuments();
    }
  }

  boolean atListEnd() {
    return switch (in.peek()) {
      case Cursor.END, ')' -> true;
      case ';' -> armEndLength() > 0;
      case '}' -> true;
      case 'd', 'e', 'f', 't' ->
          switch (in.keyword()) {
            case "then", "elif", "else", "fi", "do", "done", "esac" -> true;
            case "end" -> in.zsh();
            default -> false;
          };
      default -> false;
    };
  }

  Command chain() {
    Command first = pipeline();
    in.skipBlanks();
    if (!in.at("&&") && !in.at("||")) {
      return first;
    }
    List<Command> commands = new ArrayList<>(List.of(first));
    List<Joint> joints = new ArrayList<>();
    while (in.at("&&") || in.at("||")) {
      joints.add(in.next(2).equals("&&") ? Joint.AND : Joint.OR);
      skipLines();
      commands.add(pipeline());
      in.skipBlanks();
    }
    return new Command.Chain(commands, joints, first.start(), commands.getLast().end());
  }

  private Command pipeline() {
    int start = in.offset();
    boolean negated = false;
    while (in.atKeyword("!") || atTime()) {
      negated ^= in.take('!');
      in.takeKeyword("time");
      in.skipBlanks();
      if (in.takeKeyword("-p")) {
        in.skipBlanks();
      }
    }
    boolean bare = in.offset() > start && (in.atAny(";\n") || in.atEnd());
    Command first =
        bare ? new Command.Simple(List.of(), List.of(), List.of(), start, in.offset()) : command();
    Command whole = first;
    if (takePipe()) {
      List<Command> stages = new ArrayList<>(List.of(first));
      do {
        skipLines();
        stages.add(command());
      } while (takePipe());
      whole = new Command.Pipeline(stages, first.start(), stages.getLast().end());
    }
    return negated ? new Command.Negated(whole, start, whole.end()) : whole;
  }

  /** With options other than {@code -p}, the writer means the program of that name. */
  private boolean atTime() {
    if (!in.atKeyword("time")) {
      return false;
    }
    int next = "time".length();
    while (in.peek(next) == ' ' || in.peek(next) == '\t') {
      next++;
    }
    return in.peek(next) != '-' || (in.peek(next + 1) == 'p' && Cursor.endsWord(in.peek(next + 2)));
  }

  private boolean takePipe() {
    in.skipBlanks();
    return !in.at("||") && (in.take("|&") || in.take('|'));
  }

  Command command() {
    in.descend();
    if (in.atEnd() || atListEnd() || (!in.zsh() && (in.atKeyword("in") || in.atKeyword("!")))) {
      throw in.expected("a command");
    }
    Command compound = compounds.compound();
    Command command = compound == null ? simple() : redirected(compound, new ArrayList<>(0));
    in.ascend();
    return command;
  }

  private Command redirected(Command command, List<Redirect> list) {
    int start = list.isEmpty() ? command.start() : list.getFirst().start();
    for (Redirect next = nextRedirect(); next != null; next = nextRedirect()) {
      list.add(next);
    }
    return list.isEmpty()
        ? command
        : new Command.Redirected(
            command, list, start, Math.max(command.end(), list.getLast().end()));
  }

  private @Nullable Redirect nextRedirect() {
    in.skipBlanks();
    return redirects.redirect();
  }

  private Command simple() {
    int start = in.offset();
    int end = start;
    List<Assignment> assignments = new ArrayList<>(0);
    List<Word> arguments = new ArrayList<>();
    List<Redirect> list = new ArrayList<>(0);
    while (true) {
      Redirect redirect = nextRedirect();
      Assignment assignment = redirect == null && arguments.isEmpty() ? words.assignment() : null;
      if (redirect != null) {
        list.add(redirect);
      } else if (assignment != null) {
        assignments.add(assignment);
      } else if (words.atWord()) {
        // zsh lets redirects stand before a compound command too.
        boolean leading =
            in.zsh() && !list.isEmpty() && arguments.isEmpty() && assignments.isEmpty();
        Command compound = leading ? compounds.compound() : null;
        if (compound != null) {
          return redirected(compound, list);
        }
        arguments.add(declares(arguments) ? words.declaration() : words.word());
      } else {
        break;
      }
      end = in.offset();
    }
    if (end == start) {
      throw in.expected("a command");
    }
    boolean named = in.zsh() ? !arguments.isEmpty() : arguments.size() == 1 && list.isEmpty();
    if (in.peek() == '(' && named && assignments.isEmpty()) {
      return compounds.function(arguments, start);
    }
    return new Command.Simple(assignments, arguments, list, start, end);
  }

  private static boolean declares(List<Word> arguments) {
    return !arguments.isEmpty()
        && switch (Objects.requireNonNullElse(arguments.getFirst().bare(), "")) {
          case "alias", "declare", "eval", "export", "let", "local", "readonly", "typeset" -> true;
          default -> false;
        };
  }
}
