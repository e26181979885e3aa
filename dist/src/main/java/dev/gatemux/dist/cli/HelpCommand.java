package dev.gatemux.dist.cli;

import java.util.List;
import java.util.Optional;

/** {@code gatemux help [COMMAND [SUBCOMMAND]]}. */
record HelpCommand(Console console) {
  int run(List<String> names) {
    if (names.isEmpty() || names.getFirst().startsWith("-") || names.getFirst().equals("help")) {
      return console.print(Help.TEXT);
    }
    Manual manual = new Manual();
    Optional<String> help = manual.help(names);
    if (help.isPresent()) {
      return console.print(help.get());
    }
    console.complain("there is no command or verb called " + names.getFirst());
    manual.advice(names.subList(0, 1)).ifPresent(console.err()::println);
    return Cli.USAGE_OR_CONFIG;
  }
}
