package dev.gatemux.gate.languages.code;

import dev.gatemux.gate.languages.code.Code.Callee;
import dev.gatemux.gate.languages.code.Code.Range;
import dev.gatemux.gate.languages.code.Token.Kind;
import dev.gatemux.gate.reading.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One pass over a script, reporting what each call does. */
final class Calls {
  /** Perl's and Ruby's own functions that change something and need no parentheses. */
  private static final Set<String> BARE_CHANGES =
      Set.of(
          "mkdir", "rmdir", "rename", "chmod", "chown", "symlink", "link", "syscall", "fork", "mv",
          "cp", "touch", "save", "update", "create", "destroy");

  private static final Set<String> SHELLS =
      Set.of("sh", "bash", "zsh", "dash", "/bin/sh", "/bin/bash");

  private static final Set<String> MAPPERS = Set.of("map", "forEach", "array_map", "array_walk");

  private final Code code;
  private final Syntax syntax;
  private final Report report;
  private boolean fetches;
  private boolean runsUnseen;

  /** A file opened before this token is an argument of an HTTP request. */
  private int requestEnd;

  Calls(Code code, Syntax syntax, Report report) {
    this.code = code;
    this.syntax = syntax;
    this.report = report;
  }

  void judge() {
    for (int i = 0; i < code.size(); i++) {
      Token token = code.get(i);
      switch (token.kind()) {
        case SHELL -> report.script("sh", token.text());
        case INSERTED -> report.script(syntax.language(), token.text());
        case NAME -> name(i);
        case STRING ->
            fetches |= token.text().startsWith("http://") || token.text().startsWith("https://");
        default -> {}
      }
    }
    if (fetches && runsUnseen) {
      report.rule("interpreters.run-download");
    }
  }

  private void name(int index) {
    code.learn(index);
    Token token = code.get(index);
    if (token.is("fork") && forksForever(index)) {
      report.rule("interpreters.fork-bomb");
    }
    if (syntax == Syntax.AWK && (token.is("print") || token.is("printf"))) {
      awkOutput(index);
    } else if (syntax == Syntax.AWK && token.is("getline") && code.get(index - 1).is("|")) {
      awkInput(index - 1);
    } else if (code.get(index + 1).is("(") || isBareCall(index)) {
      call(index);
    } else if (syntax == Syntax.PHP && token.is("include")) {
      report.routine();
    }
  }

  private boolean isBareCall(int index) {
    Token before = code.get(index - 1);
    Token next = code.get(index + 1);
    boolean isKey =
        before.is(":")
            || next.is(":")
            || next.is("=>")
            || next.is("=")
            || (before.is("{") && next.is("}") && code.get(index - 2).text().startsWith("$"));
    return syntax.callsWithoutParentheses() && !isKey;
  }

  private void call(int index) {
    Callee callee = code.callee(index);
    String receiver = callee.receiver();
    String name = callee.name();
    if (syntax == Syntax.MONGO && MongoCalls.judge(code, index, receiver, report)) {
      return;
    }
    // As in array_map("unlink", …) and map(os.remove, …), a function may only be handed on.
    if (MAPPERS.contains(name)) {
      code.arguments(index).forEach(this::handedOn);
    }
    if (Action.isHttp(receiver) && (name.equals("post") || name.equals("put"))) {
      code.arguments(index).forEach(argument -> requestEnd = Math.max(requestEnd, argument.to()));
    }
    Action action = Action.of(callee, syntax);
    // awk has no library: any other name is the script's own function, whose body is read too.
    if (action == Action.NOTHING || (syntax == Syntax.AWK && !name.equals("system"))) {
      return;
    }
    List<Range> arguments = action == Action.UNKNOWN ? List.of() : code.arguments(index);
    List<String> words = code.words(arguments);
    switch (action) {
      case DELETE, DELETE_TREE -> delete(index, action, arguments, words);
      case TRUNCATE -> truncate(arguments, words);
      case OVERWRITE -> report.overwrites(words.isEmpty() ? Token.UNSEEN : words.getFirst());
      case OVERWRITE_RECEIVER -> report.overwrites(code.receiverValue(index));
      case SIGNAL -> signal(arguments);
      case OPEN -> {
        open(words);
        if (index < requestEnd && !words.isEmpty()) {
          report.uploads(words.getFirst());
        }
      }
      case RUN -> run(name, arguments, words);
      case EVALUATE -> evaluate(index, words);
      case SQL -> {
        report.routine();
        words.stream().limit(2).forEach(sql -> report.script("sql", sql));
      }
      case DELETE_RECORDS -> report.rule("interpreters.delete-records", name);
      case FETCH -> fetch(arguments);
      default -> unknown(index, receiver, name);
    }
  }

  /** A file takes a length; a data frame takes keyword arguments. */
  private void truncate(List<Range> arguments, List<String> words) {
    if (words.isEmpty() && !arguments.isEmpty()) {
      report.routine();
    } else {
      report.rule("interpreters.truncate");
    }
  }

  /** Process -1 is every process. */
  private void signal(List<Range> arguments) {
    report.routine();
    if (arguments.stream()
        .anyMatch(
            it -> code.get(it.from()).is("-") && code.get(it.from() + 1).text().equals("1"))) {
      report.command(List.of("kill", "-9", "-1"));
    }
  }

  private void handedOn(Range argument) {
    boolean named = argument.to() - argument.from() == 1 || code.get(argument.to() - 2).is(".");
    Action action = Action.of(code.callee(argument.to() - 1), syntax);
    if (named && (action == Action.DELETE || action == Action.DELETE_TREE)) {
      report.deletes(Token.UNSEEN, action == Action.DELETE_TREE);
    }
  }

  private void unknown(int index, String receiver, String name) {
    boolean onClass = !receiver.isEmpty() && Character.isUpperCase(receiver.charAt(0));
    // A collection's drop() takes nothing; a data frame's or a list's takes what to leave out.
    if (name.equals("drop") && !receiver.isEmpty() && code.get(index + 2).is(")")) {
      report.rule("interpreters.delete-records", receiver);
    } else if (code.get(index + 1).is("(") || onClass || BARE_CHANGES.contains(name)) {
      report.routine();
    }
  }

  private void delete(int index, Action action, List<Range> arguments, List<String> words) {
    boolean tree =
        action == Action.DELETE_TREE
            || arguments.stream().skip(1).anyMatch(each -> code.mentions(each, "recursive"));
    if (code.get(index).text().startsWith("rmdir") && !tree) {
      report.routine();
      return;
    }
    List<String> paths = words;
    if (words.isEmpty()) {
      paths = List.of(code.get(index - 1).is(".") ? code.receiverValue(index) : Token.UNSEEN);
    } else if (!syntax.callsWithoutParentheses() && !code.isList(arguments.getFirst())) {
      paths = words.subList(0, 1);
    }
    paths.forEach(path -> report.deletes(path, tree));
  }

  /** Perl puts a handle first, and the mode before the path or in one string with it. */
  private void open(List<String> words) {
    if (syntax == Syntax.PERL) {
      String target =
          String.join(" ", words.subList(Math.min(1, words.size()), words.size())).strip();
      if (target.startsWith("|") || target.startsWith("-|") || target.endsWith("|")) {
        boolean moded = target.startsWith("|-") || target.startsWith("-|");
        report.script(
            "sh",
            target.endsWith("|")
                ? target.substring(0, target.length() - 1)
                : target.substring(moded ? 2 : 1));
      } else if (target.startsWith(">>") || target.startsWith("+")) {
        report.routine();
      } else if (target.startsWith(">")) {
        report.overwrites(target.substring(1).strip());
      }
    } else if (words.size() > 1 && words.get(1).startsWith("w")) {
      report.overwrites(words.getFirst());
    } else if (words.size() > 1 && !Set.of("r", "rb", "rt").contains(words.get(1))) {
      report.routine();
    } else if (!words.isEmpty()) {
      report.reads(words.getFirst());
    }
  }

  private void run(String name, List<Range> arguments, List<String> words) {
    boolean takesWords =
        syntax.callsWithoutParentheses()
            || name.startsWith("spawn")
            || name.startsWith("execFile")
            || name.startsWith("execa")
            || name.endsWith("_exec");
    if (words.isEmpty()) {
      report.routine();
    } else if (name.startsWith("execv") || name.startsWith("execl")) {
      // These name the program twice.
      report.command(words.subList(Math.min(1, words.size() - 1), words.size()));
    } else if (code.isList(arguments.getFirst())) {
      report.command(code.words(arguments.subList(0, 1)));
    } else if (takesWords && words.size() > 1 && !words.getFirst().contains(" ")) {
      report.command(words);
    } else {
      runsUnseen |= words.getFirst().equals(Token.UNSEEN);
      report.script("sh", words.getFirst());
    }
  }

  private void evaluate(int index, List<String> words) {
    if (code.get(index + 1).is("{")) {
      return;
    }
    String text = words.isEmpty() ? Token.UNSEEN : words.getFirst();
    if (text.contains(Token.UNSEEN)) {
      runsUnseen = true;
      report.routine();
    }
    report.script(syntax.language(), text);
  }

  private void fetch(List<Range> arguments) {
    fetches = true;
    report.routine();
    if (arguments.stream().anyMatch(argument -> code.mentions(argument, "DELETE"))) {
      report.rule("interpreters.delete-records", "DELETE");
    }
  }

  /** {@code fork while fork}, {@code while True: os.fork()}, <code>loop { fork }</code>. */
  private boolean forksForever(int index) {
    List<String> near = new ArrayList<>();
    for (int i = index - 7; i <= index + 6; i++) {
      if (code.get(i).kind() == Kind.NAME || code.get(i).kind() == Kind.VALUE) {
        near.add(code.get(i).text());
      }
    }
    String words = " " + String.join(" ", near).replace("os ", "") + " ";
    return List.of(
            "while fork",
            "while True fork",
            "while 1 fork",
            "fork while 1",
            "fork while true",
            "loop fork",
            "loop do fork")
        .stream()
        .anyMatch(form -> words.contains(" " + form + " "));
  }

  /** {@code print … > "file"} and {@code print … | "command"}. */
  private void awkOutput(int print) {
    List<Range> items = code.split(print + 1, code.size());
    if (items.isEmpty()) {
      return;
    }
    Range last = items.getLast();
    int at = last.from();
    while (at < last.to()
        && !code.get(at).is(">")
        && !code.get(at).is(">>")
        && !code.get(at).is("|")) {
      at = code.after(at);
    }
    String target = at < last.to() ? code.value(new Range(at + 1, last.to())) : "/dev/stdout";
    if (code.get(at).is("|") && SHELLS.contains(target)) {
      List<Range> printed = new ArrayList<>(items.subList(0, items.size() - 1));
      printed.add(new Range(last.from(), at));
      report.script("sh", String.join(" ", code.words(printed)).replace("%s", Token.UNSEEN));
    } else if (code.get(at).is("|")) {
      report.script("sh", target);
    } else if (code.get(at).is(">>") && !target.startsWith("/dev/std")) {
      report.routine();
    } else if (!target.startsWith("/dev/std") && !target.equals("/dev/null")) {
      report.overwrites(target);
    }
  }

  /** {@code "command" | getline}. */
  private void awkInput(int pipe) {
    int from = pipe;
    while (code.get(from - 1).kind() == Kind.STRING
        || (code.get(from - 1).kind() == Kind.NAME && !code.get(from - 1).is("getline"))) {
      from--;
    }
    report.script(
        "sh", from == pipe ? code.receiverValue(pipe + 1) : code.value(new Range(from, pipe)));
  }
}
