package dev.gatemux.dist.cli;

import dev.gatemux.gate.policy.Nearest;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one picocli command, with every failure as a line of text and exit code 2. */
final class Commands {
  private Commands() {}

  static int run(Object command, String[] args, Console console) {
    CommandLine line =
        new CommandLine(command)
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            // The options of the command under check are not ours.
            .setStopAtPositional(command instanceof CheckCommand)
            .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
            .setOut(console.out())
            .setErr(console.err())
            .setParameterExceptionHandler((e, _) -> misused(e, console))
            .setExecutionExceptionHandler((e, _, _) -> failed(e, console));
    return line.execute(Arrays.copyOfRange(args, 1, args.length));
  }

  private static int misused(ParameterException e, Console console) {
    console.complain(String.valueOf(e.getMessage()));
    if (e instanceof UnmatchedArgumentException unknown && !unknown.getUnmatched().isEmpty()) {
      String typed = unknown.getUnmatched().getFirst().split("=", 2)[0];
      CommandSpec spec = e.getCommandLine().getCommandSpec();
      var known = typed.startsWith("-") ? spec.optionsMap().keySet() : spec.subcommands().keySet();
      Nearest.question(typed, known).ifPresent(console.err()::println);
    }
    console.err().println("See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return Cli.USAGE_OR_CONFIG;
  }

  private static int failed(Exception e, Console console) {
    console.complain(Failures.words(e));
    return Cli.USAGE_OR_CONFIG;
  }
}
