package dev.gatemux.dist.cli;

import dev.gatemux.agents.runbook.Runbook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux runbook --check}, and the help of the verb that steps through one. */
@Command(
    name = "gatemux runbook",
    customSynopsis = {
      "gatemux runbook [-t PANE] FILE",
      "       gatemux runbook --check [OPTIONS] FILE..."
    },
    description = {
      "Shows a Markdown file beside a pane, and steps through its fenced shell blocks: run, skip,"
          + " edit or stop. With --check it only judges them, and needs no server."
    },
    sortOptions = false,
    footer = {
      "",
      "Exit code of --check: 0 run, 10 confirm, 20 block, 2 usage, config or file.",
      "",
      "Example:",
      "  gatemux runbook --check --profile work --host prod-1 docs/failover.md"
    })
final class RunbookCommand implements Callable<Integer> {
  private final Console console;

  @Option(names = "--check", description = "judge every step in order, and run none")
  private boolean check;

  @Option(
      names = "--profile",
      paramLabel = "P",
      description = "personal, work, production or locked-down, in place of the config's")
  private @Nullable String profile;

  @Option(names = "--host", paramLabel = "H", description = "as run inside a session on H")
  private @Nullable String host;

  @Option(names = "--explain", description = "show every finding, with its explanation")
  private boolean explain;

  @Option(names = "--json", description = "print one JSON object for each file")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "print this")
  boolean help;

  @Parameters(paramLabel = "FILE", description = "a Markdown file")
  private List<String> files = new ArrayList<>();

  RunbookCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    if (!check) {
      throw new IllegalArgumentException(
          "these options need --check; in a pane, a runbook has that pane's profile and host");
    }
    if (files.isEmpty()) {
      throw new IllegalArgumentException("there is no file; try: gatemux runbook --check FILE");
    }
    OfflineGate gate = new OfflineGate(console);
    int strictest = 0;
    boolean allRead = true;
    for (String file : files) {
      try {
        Runbook runbook = Runbook.read(console.folder().resolve(file), file);
        var report = RunbookReport.of(runbook, gate.forecast(profile, host), explain);
        if (json) {
          report.writeJson(console, gate.dryRun());
        } else {
          report.print(console);
        }
        strictest = Math.max(strictest, CheckCommand.exitCode(report.whole().verdict()));
      } catch (Runbook.Unfit e) {
        console.complain(String.valueOf(e.getMessage()));
        allRead = false;
      }
    }
    return allRead ? strictest : Cli.USAGE_OR_CONFIG;
  }
}
