package dev.gatemux.tui.verbs;

import dev.gatemux.panes.pane.PaneSpec;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the shell commands that a binding holds, in every branch, so that they can be judged when
 * it is made. One that is put together later, as by a prompt's template, is judged when it runs.
 */
final class ShellCommands {
  private static final int MAX_DEPTH = 50;

  private final Server server;
  private final Set<String> found = new LinkedHashSet<>();

  private ShellCommands(Server server) {
    this.server = server;
  }

  static List<String> in(Server server, List<Command> commands) {
    var search = new ShellCommands(server);
    commands.forEach(command -> search.visit(command, 0));
    search.found.remove("");
    return List.copyOf(search.found);
  }

  private void visit(Command command, int depth) {
    if (depth > MAX_DEPTH) {
      throw new VerbException("too many nested commands");
    }
    Arguments arguments = command.arguments();
    List<String> operands = arguments.operands();
    switch (command.verb().name()) {
      case "if-shell" -> {
        found.add(arguments.has('F') ? "" : operands.getFirst());
        operands.stream().skip(1).forEach(branch -> visit(branch, depth));
      }
      case "confirm-before" -> visit(operands.getFirst(), depth);
      case "send-keys" -> {
        if (arguments.has('X') && arguments.operand(0, "").contains("pipe")) {
          found.add(arguments.operand(1, ""));
        }
      }
      default -> {
        if (command.verb().usage().contains("[shell-command") && !arguments.has('C')) {
          found.add(PaneSpec.line(operands));
        }
      }
    }
  }

  private void visit(String text, int depth) {
    ScriptVerbs.read(server, text).forEach(command -> visit(command, depth + 1));
  }
}
