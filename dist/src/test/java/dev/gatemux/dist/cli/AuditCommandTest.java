package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gatemux.audit.AuditLog;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Tier;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditCommandTest {
  @TempDir Path home;

  private record Result(int code, String text) {}

  @BeforeEach
  void writeFourRows() throws IOException {
    write("01T09:00:00", "ls", Tier.SAFE, Outcome.RAN, Author.TYPED, null);
    write("01T23:59:59", "rm Old", Tier.DESTRUCTIVE, Outcome.CONFIRMED, Author.TYPED, "prod-1");
    write("02T00:00:00", "rm new", Tier.DESTRUCTIVE, Outcome.BLOCKED, Author.AGENT, "me@Prod-2");
    write("03T12:30:30", "make", Tier.CAUTION, Outcome.DRY_RUN, Author.SCRIPT, "dev");
  }

  private void write(
      String time, String command, Tier tier, Outcome outcome, Author author, String host)
      throws IOException {
    Instant at = Instant.parse("2020-05-" + time + ".500Z");
    try (AuditLog log = new AuditLog(home.resolve(".local/state/gatemux"))) {
      log.append(
          new Row(
              Row.Kind.COMMAND,
              at,
              command,
              tier,
              outcome,
              author,
              host,
              "/srv",
              Profile.WORK,
              "profile",
              List.of(),
              null),
          false);
    }
  }

  private void write(String command) throws IOException {
    write("04T00:00:00", command, Tier.SAFE, Outcome.RAN, Author.TYPED, null);
  }

  private int run(String words, OutputStream out) {
    String[] args = ("audit " + words).split(" ");
    return Cli.run(
        args, Map.of("HOME", home.toString()), home, InputStream.nullInputStream(), out, out);
  }

  private Result run(String words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    return new Result(run(words, out), out.toString(UTF_8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --text RM                                | 2 3
          --text rm --text old                     | 2
          --tier safe,caution                      | 1 4
          --outcome blocked --outcome dry-run      | 3 4
          --author agent                           | 3
          --host prod-*                            | 2 3
          --host local,dev                         | 1 4
          --until 2020-05-01                       | 1 2
          --since 2020-05-02                       | 3 4
          --since 2020-05-02T02:00+02:00           | 3 4
          --since 2020-05-03 --until 2020-05-03T12:30 | 4
          --until 2020-05-03T12:30:29Z             | 1 2 3
          --since 2h                               | ''
          --tier destructive --author typed        | 2
          -n 3                                     | 2 3 4
          -n 1 --text rm                           | 3
          """)
  void filtersKeepTheseRows(String flags, String rows) {
    List<String> found =
        run(flags).text().lines().skip(1).map(row -> row.substring(0, 7).strip()).toList();
    assertThat(String.join(" ", found)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --tier bad                   | use safe, caution, destructive or irreversible
          --since 2020-13-01           | is not a time
          --until 99999999999999d      | is not a time
          --host [a                    | is not a glob
          --json --csv                 | choose one
          export missing/t             | missing/t: no such file or folder
          export .                     | is not a transcript
          export t --from 9            | no rows lie in that range
          --tier safe export t         | has no gaps
          verify --key k               | needs a transcript
          verify t                     | no such file
          """)
  void badInputIsNamed(String flags, String cause) {
    assertThat(run(flags).code()).isEqualTo(2);
    assertThat(run(flags).text()).contains(cause);
  }

  @Test
  void theTableIsAlignedAndMarksAnAgent() {
    assertThat(run("--author agent").text())
        .isEqualTo(
            """
                ROW  TIME (UTC)           TIER          OUTCOME                EXIT  AUTHOR   COMMAND
                  3  2020-05-02 00:00:00  destructive   Blocked                      agent    [me@Prod-2] rm new · AI
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          =1+1        | '=1+1
          @SUM(A1)    | '@SUM(A1)
          -2          | '-2
          ` +2`       | "' +2"
          a;=1        | "a;'=1"
          say "a,b"   | "say ""a,b\"""
          """)
  void csvCellsStayText(String command, String cell) throws IOException {
    write(command);
    assertThat(run("--csv -n 1").text())
        .startsWith("time,command,")
        .contains("Z," + cell + ",safe,");
  }

  @Test
  void csvKeepsARowOnOneLine() throws IOException {
    write("\t=1\r\n=2\u001b[2J");
    assertThat(run("--csv").text().lines())
        .hasSize(6)
        .noneMatch(line -> line.matches(".*\\p{Cntrl}.*"));
  }

  @Test
  void followPrintsEachNewMatchOnce() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Thread follower = Thread.ofPlatform().start(() -> run("--follow --json --text rm", out));
    try {
      await().until(() -> out.toString(UTF_8).contains("rm new"));
      write("pwd");
      write("rm later");
      await().until(() -> out.toString(UTF_8).contains("rm later"));
      write("rm last");
      await().until(() -> out.toString(UTF_8).contains("rm last"));
    } finally {
      follower.interrupt();
      follower.join();
    }
    assertThat(out.toString(UTF_8).lines()).hasSize(4);
  }

  @Test
  void aTranscriptOfARangeVerifiesAgainstThePublishedKey() throws IOException {
    String key = run("key").text();
    Files.writeString(home.resolve("signer.pem"), key);
    assertThat(run("export t --since 2020-05-01T10:00 --until 2020-05-02").code()).isZero();
    Result good = run("verify t --key signer.pem");
    assertThat(good.code()).isZero();
    assertThat(good.text()).contains("intact: rows 2 to 3", key.lines().toList().getFirst());

    Files.writeString(
        home.resolve("t"), Files.readString(home.resolve("t")).replace("rm new", "ls"));
    assertThat(run("verify t"))
        .isEqualTo(
            new Result(1, "FAILED: " + home + "/t:3: row 3 was changed after it was written\n"));
  }

  @Test
  void aTranscriptStrippedOfItsSignatureDoesNotPassAsALog() throws IOException {
    run("export audit.jsonl");
    Path file = home.resolve("audit.jsonl");
    Files.write(file, Files.readAllLines(file).subList(1, 3));
    assertThat(run("verify audit.jsonl").code()).isEqualTo(1);
    assertThat(run("verify audit.jsonl --unsigned").code()).isZero();
    assertThat(run("verify .local/state/gatemux/audit.jsonl").code()).isZero();
  }
}
