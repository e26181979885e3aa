package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.audit.LogFolder;
import dev.gatemux.audit.LoggedRow;
import dev.gatemux.audit.Rows;
import dev.gatemux.audit.Snapshot;
import dev.gatemux.audit.Verification;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Words;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux audit}. It reads no settings, so a broken config never hides the log. */
@Command(
    name = "gatemux audit",
    description = "Prints the audit log, oldest row first. Times are UTC.",
    footer = {"", "Example:", "  gatemux audit --json | grep '\"outcome\":\"blocked\"'"})
final class AuditCommand extends CommandGroup {
  private static final int NOT_INTACT = 1;
  private static final int ROWS_BETWEEN_LOOKS = 4096;

  @Option(names = "--json", description = "print one JSON object a row")
  private boolean json;

  AuditCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() throws IOException {
    try (Snapshot log = Snapshot.of(log());
        JsonGenerator out = console.json()) {
      long unreadable = Rows.read(log, row -> print(row, out));
      if (unreadable > 0) {
        console.complain(
            "torn or damaged lines left out: " + unreadable + "; see gatemux audit verify");
      }
    }
    return 0;
  }

  /** Returns whether anyone still reads. */
  private boolean print(LoggedRow row, JsonGenerator out) throws IOException {
    if (json) {
      row.write(out);
      out.writeRaw('\n');
    } else {
      console.line(text(row));
    }
    return row.seq() % ROWS_BETWEEN_LOOKS > 1 || !console.readerLeft();
  }

  private static String text(LoggedRow row) {
    String outcome =
        Words.find(Outcome.values(), row.outcome()).map(Outcome::title).orElse(row.outcome());
    return "%.19s  %-12s  %-21s  %3s  %-7s  %s%s%s"
        .formatted(
            row.time().replace('T', ' '),
            row.kind().equals("command") ? row.tier() : row.kind(),
            outcome,
            row.exit() == null ? "" : row.exit().toString(),
            row.author(),
            row.host() == null ? "" : "[" + row.host() + "] ",
            row.command(),
            row.author().equals(Author.AGENT.word()) ? " · AI" : "");
  }

  @Command(name = "path", description = "Prints the path of the log's current file.")
  int path() {
    return console.print(log().current() + "\n");
  }

  @Command(
      name = "verify",
      description = "Checks the hash chain, and exits 1 at the first bad row.")
  int verify(
      @Parameters(arity = "0..1", paramLabel = "FILE", description = "one file, not the whole log")
          @Nullable String file)
      throws IOException {
    Verification found;
    try (Snapshot log =
        file == null ? Snapshot.of(log()) : Snapshot.ofFile(console.folder().resolve(file))) {
      found = Verification.of(log);
    }
    for (String where : found.torn()) {
      console.line(where + ": a torn row, from a write that was cut short; it is kept");
    }
    if (found.fault() != null) {
      console.line("FAILED: " + found.fault());
      return NOT_INTACT;
    }
    long last = found.first() + found.records() - 1;
    console.line(
        found.records() == 0
            ? "intact: the log has no rows"
            : "intact: rows " + found.first() + " to " + last + ", ending in " + found.head());
    return 0;
  }

  private LogFolder log() {
    return new LogFolder(console.folders().state());
  }
}
