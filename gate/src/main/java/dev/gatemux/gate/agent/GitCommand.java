package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Style;
import dev.gatemux.gate.options.Syntax;
import java.util.ArrayList;
import java.util.List;

/** A command of git's, split at its verb. */
final class GitCommand {
  private static final Syntax BEFORE_VERB =
      Syntax.of(Style.GNU, "-C= -c= --git-dir= --work-tree= --namespace= --config-env=", true);
  private static final Syntax AFTER_VERB =
      Syntax.of(
          Style.GNU,
          "-n|--max-count= -S= -G= -L= -U=? -M=? --author= --grep= --since|--after="
              + " --until|--before= --skip= -e= -o|--output= -p|-u|--patch -s|--no-patch -a|--text"
              + " --cached|--staged",
          false);

  private final Command command;
  private final Arguments global;
  private final Arguments own;

  GitCommand(Command command) {
    this.command = command;
    global = command.read(BEFORE_VERB);
    own =
        AFTER_VERB.read(
            global.operands().isEmpty() ? List.of(global.program()) : global.wordsFrom(0));
  }

  String verb() {
    return own.program().text();
  }

  Arguments arguments() {
    return own;
  }

  List<String> words() {
    return Command.texts(own.words().subList(1, own.words().size()));
  }

  List<String> operands() {
    return Command.texts(own.operands());
  }

  /** A path as seen from the folder in which git starts. */
  String inFolder(String word) {
    List<String> steps = new ArrayList<>(Command.texts(global.values("-C")));
    steps.add(word);
    return steps.stream().reduce((folder, next) -> Command.path(folder, next, true)).orElseThrow();
  }

  String path(String word) {
    return command.path(inFolder(word));
  }
}
