package dev.gatemux.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditLogTest {
  @TempDir Path scratch;

  static Row row(String command) {
    return row(command, Instant.parse("2026-03-04T05:06:00Z"));
  }

  private static Row row(String command, Instant time) {
    return new Row(
        Row.Kind.COMMAND,
        time,
        command,
        Tier.CAUTION,
        Outcome.RAN,
        Author.TYPED,
        null,
        "/srv",
        Profile.WORK,
        "profile",
        List.of("files.make"),
        null);
  }

  private LogFolder folder() {
    return new LogFolder(scratch.resolve("state/gatemux"));
  }

  private void write(String... commands) throws IOException {
    try (AuditLog log = new AuditLog(folder().folder())) {
      for (String command : commands) {
        log.append(row(command), false);
      }
    }
  }

  private List<LoggedRow> rows() throws IOException {
    List<LoggedRow> rows = new ArrayList<>();
    try (Snapshot log = Snapshot.of(folder())) {
      Rows.read(log, rows::add);
    }
    return rows;
  }

  private List<String> commands() throws IOException {
    return rows().stream().map(LoggedRow::command).toList();
  }

  private Verification verify() throws IOException {
    try (Snapshot log = Snapshot.of(folder())) {
      return Verification.of(log);
    }
  }

  private void edit(Consumer<List<String>> change) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(folder().current()));
    change.accept(lines);
    Files.write(folder().current(), lines);
  }

  @Test
  void theFirstVersionOfTheFormatNeverChanges() throws IOException {
    write("mkdir a");
    assertThat(Files.readString(folder().current()))
        .startsWith(
            """
            {"v":1,"seq":1,"prev":"%s","kind":"command","time":"2026-03-04T05:06:00.000Z",\
            "command":"mkdir a","tier":"caution","outcome":"ran","author":"typed","host":null,\
            "folder":"/srv","profile":"work","decidedBy":"profile","rules":["files.make"],"hash":\""""
                .formatted("0".repeat(64)))
        .endsWith("\"}\n");
  }

  @Test
  void sha256sumAgreesWithEveryHash() throws Exception {
    Programs.require("sha256sum");
    write("echo 'é 日本 😀'", "a\nb \\ \" ,\"hash\":\"");
    String script =
        """
        while IFS= read -r line; do printf %s "${line%,\\"hash\\":*}" | sha256sum; done < "$1"
        """;
    Process sh = new ProcessBuilder("sh", "-c", script, "sh", "" + folder().current()).start();
    List<String> sums = sh.inputReader().lines().map(line -> line.substring(0, 64)).toList();
    List<String> lines = Files.readAllLines(folder().current());
    assertThat(lines.get(0)).endsWith(sums.get(0) + "\"}");
    assertThat(lines.get(1)).contains("\"prev\":\"" + sums.get(0)).endsWith(sums.get(1) + "\"}");
  }

  @Test
  void anExitCodeJoinsItsRowAndIsNeverGuessed() throws IOException {
    try (AuditLog log = new AuditLog(folder().folder())) {
      long first = log.append(row("false"), false);
      log.append(row("sleep 9"), true);
      log.appendExit(first, Instant.EPOCH, 1);
    }
    assertThat(rows()).extracting(LoggedRow::exit).containsExactly(1, null);
  }

  @Test
  void textSurvivesButCannotSteerATerminal() throws IOException {
    String command = "echo \033[2J \u009b \u202e \u007f é 😀 \ud800";
    write(command);
    assertThat(commands()).containsExactly(command);
    assertThat(Files.readString(folder().current()))
        .contains("é")
        .doesNotContain("\033", "\u009b", "\u202e", "\u007f");
  }

  @Test
  void aClockThatJumpsChangesNoOrderAndHidesNoRowFromAnExport() throws IOException {
    Instant now = Instant.parse("2026-03-04T05:06:00Z");
    List<String> days = List.of("-9", "1", "-400", "400", "0", "-20000");
    try (AuditLog log = new AuditLog(folder().folder(), 600, AuditLog::write)) {
      for (String day : days) {
        log.append(row(day, now.plus(Duration.ofDays(Long.parseLong(day)))), false);
      }
    }
    assertThat(commands()).isEqualTo(days);
    assertThat(verify().fault()).isNull();

    Path file = scratch.resolve("transcript");
    Export.write(folder(), Range.of(Period.ALWAYS.since("1d", now)), file, now);
    assertThat(Transcript.verify(file, null).fault()).isNull();
    assertThat(file).content().contains("\"1\"", "\"400\"", "\"0\"").doesNotContain("\"-9\"");
  }

  @Test
  void aCommandThatCannotBeMaskedIsWithheldAndHoldsUpNoOther() throws IOException {
    write(null, "ls");
    assertThat(commands()).hasSize(2).endsWith("ls").first().asString().contains("withheld");
  }

  @Test
  void secretsNeverReachTheFile() throws IOException {
    write("mysql -phunter2");
    assertThat(Files.readString(folder().current()))
        .contains("mysql -p***")
        .doesNotContain("hunter2");
  }

  @Test
  void isPrivateEvenInAFolderThatWasNot() throws IOException {
    Files.createDirectories(folder().folder());
    Files.setPosixFilePermissions(folder().folder(), PosixFilePermissions.fromString("rwxr-xr-x"));
    write("ls");
    assertThat(Files.getPosixFilePermissions(folder().folder()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(Files.getPosixFilePermissions(folder().current()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aLogThatWasNeverWrittenIsEmptyAndIntact() throws IOException {
    assertThat(rows()).isEmpty();
    assertThat(verify().fault()).isNull();
  }

  @Test
  void namesTheFirstBadRow() throws IOException {
    Map<String, Consumer<List<String>>> tamperings =
        Map.of(
            ":2: row 2 was changed", lines -> lines.set(1, lines.get(1).replace("two", "TWO")),
            ":3: row 3 was changed", lines -> lines.set(2, lines.get(2).replace("ran", "run")),
            ":1: row 2 stands where row 1", lines -> lines.remove(0),
            ":2: row 3 stands where row 2", lines -> Collections.swap(lines, 1, 2),
            ":4: row 3 stands where row 4", lines -> lines.add(lines.get(2)),
            ":2: this line is not a row", lines -> lines.add(1, "{}"),
            ":4: this line is not a row", lines -> lines.add("{}"));
    for (var tampering : tamperings.entrySet()) {
      Files.deleteIfExists(folder().current());
      write("one", "two", "three");
      edit(tampering.getValue());
      assertThat(verify().fault()).contains("audit.jsonl" + tampering.getKey());
    }
  }

  @Test
  void aLaterWriterDoesNotLaunderAnEditedLastRow() throws IOException {
    write("one", "two");
    edit(lines -> lines.set(1, lines.get(1).replace("two", "TWO")));
    write("three");
    assertThat(verify().fault()).contains("row 2 was changed");
  }

  @Test
  void rowsCutFromUnderARunningWriterLeaveAGap() throws IOException {
    try (AuditLog log = new AuditLog(folder().folder())) {
      log.append(row("one"), false);
      log.append(row("two"), false);
      edit(List::removeLast);
      log.append(row("three"), false);
    }
    assertThat(verify().fault()).contains("row 3 stands where row 2 belongs");
  }

  @Test
  void aTornLastRowIsReportedAndKept() throws IOException {
    write("one");
    Files.writeString(folder().current(), "{\"v\":1,\"seq\":2,\"pr", StandardOpenOption.APPEND);
    assertThat(verify().torn()).singleElement().asString().endsWith("audit.jsonl:2");
    write("two");
    assertThat(verify().fault()).isNull();
    assertThat(verify().torn()).hasSize(1);
    assertThat(commands()).containsExactly("one", "two");
    edit(lines -> lines.set(1, lines.get(1) + "x"));
    assertThat(verify().fault()).contains(":2: this line is not a row");
  }

  @Test
  void aWriteCutShortAtAnyByteLosesNoRowThatWasWritten() throws IOException {
    Random random = new Random(11);
    AuditLog.Disk failing =
        (file, bytes, _) -> {
          boolean cut = random.nextBoolean();
          int[] places = {
            random.nextInt(bytes.limit()), bytes.limit() - 1, Tail.TORN_MARK.length() + 1, 0
          };
          AuditLog.write(file, cut ? bytes.limit(places[random.nextInt(4)]) : bytes, false);
          if (cut) {
            throw new IOException("No space left on device");
          }
        };
    List<String> written = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      try (AuditLog log = new AuditLog(folder().folder(), 30_000, failing)) {
        log.append(row("command " + i), false);
        written.add("command " + i);
      } catch (IOException e) {
        assertThat(e).hasMessageEndingWith("audit.jsonl: No space left on device");
      }
      assertThat(verify().fault()).as("after write %d", i).isNull();
    }
    assertThat(commands()).containsSubsequence(written);
  }

  @Test
  void rotationKeepsTheChainAndEachFileVerifiesAlone() throws IOException {
    try (AuditLog log = new AuditLog(folder().folder(), 2000, AuditLog::write)) {
      for (int i = 0; i < 30; i++) {
        log.appendExit(log.append(row("n" + i), false), Instant.EPOCH, i);
      }
    }
    assertThat(folder().rotated()).hasSizeGreaterThan(3);
    assertThat(verify().fault()).isNull();
    assertThat(rows()).hasSize(30).allMatch(row -> row.command().equals("n" + row.exit()));
    for (Path file : folder().rotated()) {
      try (Snapshot one = Snapshot.ofFile(file)) {
        assertThat(Verification.of(one).fault()).isNull();
      }
    }
    Files.delete(folder().rotated().get(1));
    assertThat(verify().fault()).contains("rows are missing");
  }

  @Test
  void goesOnAfterARowLongerThanAnyBuffer() throws IOException {
    write("x".repeat(300_000));
    write("ls");
    assertThat(verify().records()).isEqualTo(2);
    assertThat(commands().getFirst()).hasSize(300_000);
  }

  @Test
  void severalProcessesWriteOneChain() throws Exception {
    List<Process> writers = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      writers.add(BusyWriter.start(folder().folder(), name, 400));
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }
    assertThat(verify().fault()).isNull();
    assertThat(rows()).hasSize(1200).allMatch(row -> row.command().endsWith("-" + row.exit()));
  }
}
