package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.shell.Dialect;
import java.util.List;

/** The builtins that change the shell's state for the rest of the line. */
final class Builtins {
  private Builtins() {}

  /** The length of the name in {@code NAME=value}, or -1 if the word is no assignment. */
  static int assignedName(String word) {
    int equals = word.indexOf('=');
    for (int i = 0; i < equals; i++) {
      char c = word.charAt(i);
      if (c != '_' && !Character.isLetter(c) && (i == 0 || !Character.isDigit(c))) {
        return -1;
      }
    }
    return equals > 0 ? equals : -1;
  }

  static void cd(Call call, Arguments arguments) {
    Scope scope = call.scope();
    if (arguments.operands().isEmpty()) {
      scope.changeFolder(call.program().equals("cd") ? scope.home() : null);
      return;
    }
    Arg to = arguments.operands().getFirst();
    if (to.is("-")) {
      List<Arg> previous = scope.value("OLDPWD");
      scope.changeFolder(previous == null ? null : previous.getFirst().text());
      return;
    }
    String real = to.known() ? to.text() : Unset.emptied(to.text(), scope);
    if (!real.isEmpty()) {
      scope.changeFolder(call.target(to.with(real)).path());
    } else if (!to.typed().contains("\"")) {
      // An unquoted variable that is unset leaves a bare cd, which goes home.
      scope.changeFolder(scope.home());
    }
  }

  static void declare(Call call, Arguments arguments) {
    boolean exports = call.program().equals("export") || arguments.has("-x");
    for (Arg word : arguments.operands()) {
      int equals = assignedName(word.text());
      String name = equals < 0 ? word.text() : word.text().substring(0, equals);
      if (equals > 0) {
        Arg value = word.from(equals + 1);
        List<Arg> values =
            word.typed().startsWith("(", equals + 1)
                ? List.of(value.text().split(" ", -1)).stream().map(value::pattern).toList()
                : List.of(value.is(Arg.UNSEEN) ? value.with(Arg.UNSEEN + name) : value);
        call.scope().set(name, values);
      }
      List<Arg> value = exports && !name.isEmpty() ? call.scope().value(name) : null;
      if (value != null && !value.isEmpty()) {
        call.scope().export(name, value.getFirst().text());
      }
    }
  }

  static void set(Call call, Arguments arguments) {
    List<Arg> operands = arguments.operands();
    Scope scope = call.scope();
    if (call.site().text().dialect() == Dialect.FISH) {
      if (!operands.isEmpty() && !arguments.has("-q")) {
        scope.set(operands.getFirst().text(), arguments.operandsFrom(1));
      }
      return;
    }
    if (arguments.has("-u") || Call.texts(arguments.values("-o")).contains("nounset")) {
      scope.loseSightOfVariables();
    }
    if (arguments.dashes() >= 0
        || (!operands.isEmpty() && !operands.getFirst().text().startsWith("+"))) {
      scope.set(Scope.POSITIONAL, operands);
    }
  }

  static void unset(Call call, Arguments arguments) {
    if (!arguments.has("-f")) {
      arguments.operands().forEach(name -> call.scope().set(name.text(), List.of()));
    }
  }

  /** Also {@code mapfile} and {@code getopts}: the variables named get values from outside. */
  static void read(Call call, Arguments arguments) {
    arguments.values("-a").forEach(name -> call.scope().hide(name.text()));
    arguments.operands().forEach(name -> call.scope().hide(name.text()));
    String input = call.stdin().text() == null ? "" : call.stdin().text().strip();
    boolean oneLine = !input.isEmpty() && !input.contains("\n");
    List<Arg> items = oneLine ? List.of(call.word(input)) : Batches.items(call);
    if (arguments.operands().size() == 1 && items.size() == 1 && call.program().equals("read")) {
      if (!items.getFirst().is(Arg.UNSEEN)) {
        call.scope().set(arguments.operands().getFirst().text(), items);
      }
    }
  }

  static void shift(Call call) {
    List<Arg> given = call.scope().value(Scope.POSITIONAL);
    boolean byOne = call.rest().isEmpty() && !call.site().trail().passed(Trail.Step.BRANCH, "");
    call.scope()
        .set(
            Scope.POSITIONAL,
            given != null && !given.isEmpty() && byOne
                ? given.subList(1, given.size())
                : List.of(Scope.word(Arg.UNSEEN)));
  }

  static void alias(Call call, Arguments arguments) {
    List<Arg> operands = arguments.operands();
    for (Arg word : operands) {
      int equals = word.text().indexOf('=');
      if (equals > 0) {
        call.scope().setAlias(word.text().substring(0, equals), word.text().substring(equals + 1));
      } else if (operands.size() == 2 && call.site().text().dialect() == Dialect.FISH) {
        call.scope().setAlias(word.text(), operands.getLast().text());
        return;
      }
    }
  }

  /** Whoever tests a variable has thought of its being empty, so it is no longer taken to be. */
  static void tested(Scope scope, List<Arg> words) {
    for (Arg word : words) {
      if (!word.known()) {
        Unset.names(word.text()).forEach(scope::hide);
      }
    }
  }
}
