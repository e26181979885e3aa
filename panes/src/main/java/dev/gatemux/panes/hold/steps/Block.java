package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.shell.Command;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import java.util.ArrayList;
import java.util.List;

/** A job's text as the commands that stand one after another in it. */
final class Block {
  private final String text;
  private final Dialect dialect;
  private final List<Command> commands;

  Block(String text, ParseResult parsed, Dialect dialect) {
    this.text = text;
    this.dialect = dialect;
    commands = parsed instanceof ParseResult.Parsed whole ? whole.script().commands() : List.of();
  }

  /** The whole text, cut wherever the part before can run alone. */
  List<String> commands() {
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (int next = 1; next < commands.size(); next++) {
      int end = commands.get(next - 1).end();
      int start = commands.get(next).start();
      int row = text.lastIndexOf('\n', start - 1) + 1;
      int cut = row > end ? row : text.indexOf(';', end) + 1;
      // A here-document's text may still be to come.
      if (cut > from
          && cut <= start
          && ShellParser.parse(text.substring(from, cut), dialect) instanceof ParseResult.Parsed) {
        parts.add(text.substring(from, cut));
        from = cut;
      }
    }
    parts.add(text.substring(from));
    return parts;
  }

  /** Whether it says {@code set -e}, in any spelling. */
  boolean setsErrexit() {
    return dialect != Dialect.FISH && commands.stream().anyMatch(this::setsErrexit);
  }

  /** Whether it has commands inside others, which only {@code set -e} can stop. */
  boolean nests() {
    return !commands.stream().allMatch(Block::isFlat);
  }

  private boolean setsErrexit(Command command) {
    if (!(command instanceof Command.Simple simple)) {
      return false;
    }
    List<String> words =
        simple.words().stream().map(word -> text.substring(word.start(), word.end())).toList();
    if (words.isEmpty() || !words.getFirst().equals("set")) {
      return false;
    }
    for (int at = 1; at < words.size() && !words.get(at).equals("--"); at++) {
      String word = words.get(at);
      if (word.startsWith("-")
          ? word.contains("e")
          : word.equals("errexit") && words.get(at - 1).startsWith("-")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isFlat(Command command) {
    return switch (command) {
      case Command.Simple _, Command.Test _, Command.Arithmetic _ -> true;
      case Command.Pipeline pipeline -> pipeline.stages().stream().allMatch(Block::isFlat);
      case Command.Chain chain -> chain.commands().stream().allMatch(Block::isFlat);
      default -> false;
    };
  }
}
