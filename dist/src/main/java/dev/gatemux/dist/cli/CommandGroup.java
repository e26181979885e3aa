package dev.gatemux.dist.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** A command with subcommands, each of which takes {@code --help}. */
abstract class CommandGroup implements Callable<Integer> {
  final Console console;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "print this")
  boolean help;

  CommandGroup(Console console) {
    this.console = console;
  }
}
