package dev.gatemux.dist.cli;

import dev.gatemux.audit.Export;
import dev.gatemux.audit.Filter;
import dev.gatemux.audit.LogFolder;
import dev.gatemux.audit.Range;
import dev.gatemux.audit.Signer;
import dev.gatemux.audit.SigningKey;
import dev.gatemux.audit.Snapshot;
import dev.gatemux.audit.Transcript;
import dev.gatemux.audit.Verification;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux audit}. It reads no settings, so a broken config never hides the log. */
@Command(
    name = "gatemux audit",
    sortOptions = false,
    description = "Prints the audit log, oldest row first. Times are UTC.",
    footer = {
      "",
      "A TIME is 2027-01-31, 2027-01-31T14:30, today, or an age: 90m, 2h, 7d.",
      "",
      "Examples:",
      "  gatemux audit --outcome blocked,declined --host 'prod-*' --since 7d",
      "  gatemux audit export --since today today.jsonl"
    })
final class AuditCommand extends CommandGroup {
  private static final int NOT_INTACT = 1;

  private final List<Filter.Term> terms = new ArrayList<>();

  @Option(names = "--json", description = "print one JSON object a row")
  private boolean json;

  @Option(names = "--csv", description = "print CSV that is safe to open in a spreadsheet")
  private boolean csv;

  @Option(
      names = {"-f", "--follow"},
      description = "go on printing rows as they are written")
  private boolean follow;

  @Option(
      names = {"-n", "--last"},
      paramLabel = "N",
      description = "only the newest N rows that match")
  private @Nullable Integer last;

  @Option(
      names = "--text",
      paramLabel = "TEXT",
      description = "the command holds this, in any case")
  private List<String> texts = new ArrayList<>();

  @Option(
      names = "--tier",
      paramLabel = "TIER",
      description = "safe, caution, destructive or irreversible")
  private List<String> tiers = new ArrayList<>();

  @Option(
      names = "--outcome",
      paramLabel = "OUTCOME",
      description = "ran, confirmed, blocked, dry-run, declined, allowed or unanswered")
  private List<String> outcomes = new ArrayList<>();

  @Option(
      names = "--host",
      paramLabel = "GLOB",
      description = "such as 'prod-*'; local is this machine")
  private List<String> hosts = new ArrayList<>();

  @Option(
      names = "--author",
      paramLabel = "AUTHOR",
      description = "typed, script, runbook or agent")
  private List<String> authors = new ArrayList<>();

  @Option(names = "--since", paramLabel = "TIME", description = "at or after this time")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "at or before this time")
  private @Nullable String until;

  AuditCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() throws IOException {
    if (json && csv) {
      throw new IllegalArgumentException("choose one of --json and --csv");
    }
    if (last != null && last < 0) {
      throw new IllegalArgumentException("--last takes a number of rows, 0 or more");
    }
    RowFormat format = json ? RowFormat.JSON : csv ? RowFormat.CSV : RowFormat.tableFor(console);
    RowListing listing = new RowListing(console, log(), filter(), format);
    listing.print(last);
    if (follow) {
      listing.follow();
    }
    return 0;
  }

  private Filter filter() {
    texts.forEach(text -> add("text", text));
    tiers.forEach(tier -> add("tier", tier));
    outcomes.forEach(outcome -> add("outcome", outcome));
    hosts.forEach(host -> add("host", host));
    authors.forEach(author -> add("author", author));
    add("since", since);
    add("until", until);
    return new Filter(terms, Instant.now());
  }

  private void add(String kind, @Nullable String value) {
    if (value != null) {
      terms.add(new Filter.Term(kind, value));
    }
  }

  @Command(
      name = "path",
      description = "Prints the path of the log's current file.",
      footer = {"", "Example:", "  gatemux audit path"})
  int path() {
    return console.print(log().current() + "\n");
  }

  @Command(
      name = "key",
      description = "Prints the public key that signs your transcripts.",
      footer = {"", "Example:", "  gatemux audit key > mine.pem"})
  int key() throws IOException {
    Signer signer = SigningKey.of(log()).signer();
    return console.print("fingerprint " + signer.fingerprint() + "\n" + signer.pem());
  }

  @Command(
      name = "export",
      sortOptions = false,
      description = "Writes a signed transcript of the log, or of a range of it.",
      footer = {"", "Example:", "  gatemux audit export --since 7d week.jsonl"})
  int export(
      @Parameters(paramLabel = "FILE", description = "a new file, or an older transcript")
          String file,
      @Option(names = "--since", paramLabel = "TIME", description = "start at this time")
          @Nullable String start,
      @Option(names = "--until", paramLabel = "TIME", description = "end at this time")
          @Nullable String end,
      @Option(
              names = "--from",
              paramLabel = "ROW",
              defaultValue = "1",
              description = "start at this row")
          long from,
      @Option(
              names = "--to",
              paramLabel = "ROW",
              defaultValue = "" + Long.MAX_VALUE,
              description = "end at this row")
          long to)
      throws IOException {
    if (!List.of(texts, tiers, outcomes, hosts, authors).stream().allMatch(List::isEmpty)) {
      throw new IllegalArgumentException(
          "a transcript has no gaps, so it takes only --since, --until, --from and --to");
    }
    since = start == null ? since : start;
    until = end == null ? until : end;
    Range range = new Range(from, to, filter().period());
    Verification found = Export.write(log(), range, console.folder().resolve(file), Instant.now());
    int code = report(found, "wrote " + file);
    if (code != 0) {
      console.line("Nothing was signed. --from and --to can export the rows on either side.");
    }
    return code;
  }

  @Command(
      name = "verify",
      description = "Checks the log or a transcript, and exits 1 at the first bad row.",
      footer = {"", "Example:", "  gatemux audit verify week.jsonl --key mine.pem"})
  int verify(
      @Parameters(
              arity = "0..1",
              paramLabel = "FILE",
              description = "a transcript, or one file of the log")
          @Nullable String name,
      @Option(
              names = {"--key", "--public-key"},
              paramLabel = "PEM",
              description = "insist that this public key signed it")
          @Nullable String key,
      @Option(names = "--unsigned", description = "FILE is a copy of a file of the log")
          boolean unsigned)
      throws IOException {
    if (key != null && (name == null || unsigned)) {
      throw new IllegalArgumentException("--key needs a transcript; the log itself is not signed");
    }
    Path file = name == null ? null : console.folder().resolve(name);
    // Where the file lies decides, not what it holds: a stripped transcript looks like a log.
    if (file != null && !unsigned && (key != null || !log().owns(file))) {
      Signer required = key == null ? null : Signer.read(console.folder().resolve(key));
      return report(Transcript.verify(file, required), "intact");
    }
    try (Snapshot log = file == null ? Snapshot.of(log()) : Snapshot.ofFile(file)) {
      return report(Verification.of(log), "intact");
    }
  }

  private int report(Verification found, String success) {
    for (String where : found.torn()) {
      console.line(where + ": a torn row, from a write that was cut short; it is kept");
    }
    if (found.fault() != null) {
      console.line("FAILED: " + found.fault());
      return NOT_INTACT;
    }
    console.line(
        success
            + ": "
            + found.extent()
            + (found.records() == 0 ? "" : ", ending in " + found.head()));
    if (found.signer() != null) {
      console.line("signed by the key with fingerprint " + found.signer().fingerprint());
    }
    return 0;
  }

  private LogFolder log() {
    return new LogFolder(console.folders().state());
  }
}
