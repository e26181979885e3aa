package dev.gatemux.agents.runbook;

import dev.gatemux.gate.shell.Command;
import dev.gatemux.gate.shell.Script;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a block does to the shell that reads it.
 *
 * @param mayClose it has {@code set -e} or an {@code exit} with a code; a bare one is a log-out
 * @param leavesState it changes the folder or defines something, on which later steps may rely
 */
record ShellEffects(boolean mayClose, boolean leavesState) {
  private static final Set<String> STATEFUL =
      Set.of(
          "cd",
          "pushd",
          "popd",
          "export",
          "declare",
          "typeset",
          "readonly",
          "read",
          "unset",
          "source",
          ".",
          "eval",
          "alias",
          "umask");

  static ShellEffects of(Script script) {
    List<Command> own = inOwnShell(script).toList();
    return new ShellEffects(
        own.stream().anyMatch(ShellEffects::mayClose),
        own.stream().anyMatch(ShellEffects::leavesState));
  }

  private static Stream<Command> inOwnShell(Script script) {
    return script.commands().stream().flatMap(ShellEffects::inOwnShell);
  }

  private static Stream<Command> inOwnShell(Command command) {
    return switch (command) {
      case Command.Chain chain -> chain.commands().stream().flatMap(ShellEffects::inOwnShell);
      case Command.Redirected redirected -> inOwnShell(redirected.command());
      case Command.Group group -> inOwnShell(group.body());
      case Command.While loop -> inOwnShell(loop.body());
      case Command.For loop -> inOwnShell(loop.body());
      case Command.Case choice -> choice.arms().stream().flatMap(arm -> inOwnShell(arm.body()));
      case Command.If choice ->
          Stream.concat(
              choice.branches().stream().flatMap(branch -> inOwnShell(branch.body())),
              inOwnShell(choice.otherwise()));
      default -> Stream.of(command);
    };
  }

  private static boolean mayClose(Command command) {
    List<String> words = words(command);
    return words.size() > 1
        && (words.getFirst().equals("exit")
            || (words.getFirst().equals("set")
                && words.stream().noneMatch(word -> word.equals("+o") || word.equals("--"))
                && words.stream().anyMatch(word -> word.matches("-[a-z]*e[a-z]*|errexit"))));
  }

  private static boolean leavesState(Command command) {
    return command instanceof Command.Function
        || (command instanceof Command.Simple simple
            && (simple.words().isEmpty() || STATEFUL.contains(words(simple).getFirst())));
  }

  private static List<String> words(Command command) {
    return command instanceof Command.Simple simple
        ? simple.words().stream().map(word -> Objects.toString(word.literal(), "")).toList()
        : List.of();
  }
}
