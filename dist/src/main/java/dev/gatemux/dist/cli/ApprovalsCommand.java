package dev.gatemux.dist.cli;

import dev.gatemux.audit.Approvals;
import dev.gatemux.audit.LogFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code gatemux approvals}. */
@Command(
    name = "gatemux approvals",
    description = {
      "What agents were allowed and refused in a project, from the audit log.",
      "A line has the time, APPROVED or REJECTED, the tool, its subject, and how.",
      "gatemux approvals clear forgets what was trusted and what was rejected."
    },
    footer = {"", "Example:", "  gatemux approvals | grep REJECTED"})
final class ApprovalsCommand extends CommandGroup {
  @Option(
      names = "--project",
      paramLabel = "FOLDER",
      description = "a folder in the project, instead of this one")
  private String project = "";

  @Option(names = "--all", description = "every project")
  private boolean all;

  private boolean printed;

  ApprovalsCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() throws IOException {
    Path given = console.folder().resolve(project);
    // The lines of a project that is gone can still be asked for.
    Path folder = Files.exists(given) ? given.toRealPath() : given.normalize();
    long unreadable =
        Approvals.read(new LogFolder(console.folders().state()), all ? null : folder, this::print);
    RowListing.reportDamage(unreadable, console);
    if (!printed) {
      console.complain(
          all ? "no approvals" : "no approvals in " + folder + "; --all shows every project");
    }
    return 0;
  }

  /** Alone, the word goes to the server as a verb; this gives it help and a place in the manual. */
  @Command(
      name = "clear",
      description = "Forgets what agents were trusted with, and this project's rejections.",
      footer = {"", "Example:", "  gatemux approvals clear"})
  int clear() {
    console.complain("approvals clear takes no options");
    return Cli.USAGE_OR_CONFIG;
  }

  private void print(String line) {
    printed = true;
    console.out().println(line);
  }
}
