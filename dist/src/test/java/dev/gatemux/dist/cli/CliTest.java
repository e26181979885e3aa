package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.audit.AuditLog;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The offline commands, in this process. No command that is checked here is ever run. */
class CliTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Result(int code, String out, String err) {
    List<JsonNode> rows() throws IOException {
      List<JsonNode> rows = new ArrayList<>();
      for (String line : out.lines().toList()) {
        rows.add(JSON.readTree(line));
      }
      return rows;
    }
  }

  @TempDir Path home;

  private Folders folders() {
    try {
      int me = (Integer) Files.getAttribute(home, "unix:uid");
      return Folders.of(Map.of("HOME", home.toString())).withSystem(home.resolve("etc"), me);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Console console(InputStream in, OutputStream out, OutputStream err) {
    return new Console(Map.of("HOME", home.toString()), this::folders, home, in, out, err);
  }

  private Result feed(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(Cli.handles(args)).isTrue();
    int code = Cli.run(args, console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err));
    return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  private Result run(String... args) {
    return feed("", args);
  }

  private void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  @Test
  void leavesVerbsToTheServer() {
    assertThat(Cli.handles(new String[0])).isFalse();
    assertThat(Cli.handles(new String[] {"send-keys", "check"})).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--help", "check --help", "audit -h", "host --help", "host add --help", "-V"})
  void helpAndVersionSucceed(String line) {
    Result result = run(line.split(" ", -1));
    assertThat(result.code()).isZero();
    assertThat(result.out()).contains("gatemux");
  }

  @ParameterizedTest
  @CsvSource({
    "check -- ls, 0",
    "check rm -r a, 0",
    "check --profile Work -- rm -r a, 10",
    "check --profile locked-down -- rm -r a, 20",
    "check --host me@web1 -- rm a, 10",
    "check --author agent --mode plan -- mkdir a, 20",
    "check --profile lax -- ls, 2",
    "check --mode wild --batch, 2",
    "check --jsno -- ls, 2",
    "check --batch ls, 2",
    "check, 2",
    "audit verfy, 2",
    "audit verify missing, 2",
    "host add, 2",
    "host remove absent, 1"
  })
  void exitsWithTheVerdictOrTheMisuse(String line, int code) {
    Result result = run(line.split(" ", -1));
    assertThat(result.code()).isEqualTo(code);
    assertThat(result.err().startsWith("gatemux: ")).isEqualTo(code == 1 || code == 2);
    assertThat(result.err()).doesNotContain("Exception");
  }

  @Test
  void printsTheDocumentedKeysInUtf8() throws IOException {
    JsonNode result =
        run("check", "--json", "--profile=work", "--", "rm -r größe").rows().getFirst();
    assertThat(
            Stream.of("tier", "verdict", "never", "decidedBy").map(key -> result.get(key).asText()))
        .containsExactly("destructive", "confirm", "false", "profile");
    assertThat(result.at("/findings/0/rule").asText()).isNotEmpty();
    assertThat(result.at("/findings/0/message").asText()).contains("größe");
  }

  @Test
  void aQuotedWordAmongSeveralStaysOneWord() {
    assertThat(run("check", "--profile", "work", "--", "echo", "a; rm -r b").code()).isZero();
  }

  @Test
  void explainShowsEachCheckAndMarksTheOneThatDecides() {
    String out = run("check", "--explain", "--profile", "work", "--", "rm '\033[2J'").out();
    assertThat(out)
        .containsSubsequence(
            "High blast radius", "Never allowed", "Profile", "<- decides", "Always ask", "Dry Run")
        .doesNotContain("\033");
  }

  @Test
  void theFlagReplacesTheConfigsProfileButNotAPacksFloor() throws IOException {
    write(folders().configFile(), "profile = 'locked-down'");
    assertThat(run("check", "rm a").code()).isEqualTo(20);
    assertThat(run("check", "--profile", "personal", "rm a").code()).isZero();
    write(folders().packs().resolve("p.toml"), "name = 'p'\nfloor = 'work'");
    assertThat(run("check", "--profile", "personal", "rm a").code()).isEqualTo(10);
  }

  @Test
  void aBrokenConfigStopsCheckButNotAudit() throws IOException {
    write(folders().configFile(), "\nprefix = 'Hyper-x'");
    Result result = run("check", "ls");
    assertThat(result.code()).isEqualTo(2);
    assertThat(result.err()).startsWith("gatemux: " + folders().configFile() + ":2: prefix: ");
    assertThat(run("audit", "--json")).isEqualTo(new Result(0, "", ""));
  }

  @Test
  void aBadBatchLineGetsAnErrorInItsPlace() throws IOException {
    String input =
        """
        \uFEFF{"command": "rm a", "other": {"command": 1}, "host": null}\r
        {"command": "ls"
        ["ls"]

        {"command": 7}
        {"command": "ls", "author": "cat"}
        {"cmd": "ls"}
        {"command": "ls"} {"command": "rm a"}
          {"Command": "rm a", "Profile": " Personal "}
        \n""";
    List<JsonNode> rows = feed(input, "check", "--batch", "--profile", "work").rows();
    assertThat(
            rows.stream()
                .map(row -> (row.has("error") ? row.get("line") : row.get("verdict")).asText()))
        .containsExactly("confirm", "2", "3", "4", "5", "6", "7", "8", "run");
  }

  @Test
  void anAgentsLineShowsItsClass() throws IOException {
    String input =
        """
        {"command": "npm install"}
        {"command": "cat .env", "mode": "dontAsk"}
        {"command": "npm install", "author": "typed"}
        """;
    assertThat(
            feed(input, "check", "--batch", "--author", "agent", "--mode", "auto").rows().stream()
                .map(row -> row.get("verdict").asText() + " " + row.path("class").asText()))
        .containsExactly("confirm shell-medium", "block sensitive-read", "run ");
    assertThat(run("check", "--author", "agent", "--explain", "--", "curl example.com").out())
        .contains("Class: network", "Agent mode");
  }

  @Test
  void aBatchAnswersBeforeItsInputEnds() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (PipedOutputStream questions = new PipedOutputStream()) {
      Console console = console(new PipedInputStream(questions), out, out);
      Thread.ofPlatform().daemon().start(() -> Cli.run(new String[] {"check", "--batch"}, console));
      questions.write("{\"command\":\"ls\"}\n".getBytes(UTF_8));
      questions.flush();
      await().until(() -> out.toString(UTF_8).endsWith("}\n"));
    }
    assertThat(out.toString(UTF_8)).contains("\"safe\"");
  }

  @Test
  void auditPrintsAndVerifiesWhatTheGateWrote() throws IOException {
    try (AuditLog log = new AuditLog(folders().state());
        Gate gate = new Gate(Settings.defaults(), HostNames.LITERAL, log)) {
      Request line =
          Request.of("TOKEN=abc ls é", Language.BASH, Author.TYPED, Surroundings.UNKNOWN);
      gate.submit(line, _ -> new CompletableFuture<>()).join().exited(2);
      gate.controls().setDryRun(true);
    }
    List<JsonNode> rows = run("audit", "--json").rows();
    assertThat(rows.getFirst().toString())
        .contains(
            """
            "command":"TOKEN=*** ls é","tier":"safe","outcome":"ran","exit":2,"author":"typed","host":null""");
    assertThat(rows.getLast().get("command").asText()).isEqualTo("dry-run: on");
    assertThat(rows.getLast().get("exit").isNull()).isTrue();
    assertThat(run("audit").out().lines()).hasSize(3);
    assertThat(run("audit", "verify").out()).startsWith("intact: rows 1 to 3");

    Path file = Path.of(run("audit", "path").out().strip());
    Files.writeString(file, Files.readString(file).replace("\"exit\":2", "\"exit\":0"));
    assertThat(run("audit", "verify"))
        .isEqualTo(
            new Result(1, "FAILED: " + file + ":2: row 2 was changed after it was written\n", ""));
  }

  @Test
  void neverEntriesAreAddedAndRemovedAroundTheUsersOwnText() throws IOException {
    String original = "# mine\nprofile = 'personal' # lax\n\n[[host]]\npattern = 'a'\n";
    write(folders().configFile(), original);
    assertThat(run("never", "add", "acme purge").code()).isZero();
    assertThat(run("never", "add", "acme", "wipe").code()).isZero();
    assertThat(run("check", "acme purge").code()).isEqualTo(20);
    assertThat(run("never", "remove", "ACME  purge").code()).isZero();
    assertThat(run("never", "remove", "disks").err()).contains("sudo gatemux never lift disks");
    assertThat(run("never", "list").out()).contains("disks", "acme wipe").doesNotContain("purge");
    assertThat(folders().configFile())
        .hasContent(original.replace("lax\n", "lax\nnever = [\"acme wipe\"]\n"));
    assertThat(run("audit", "--json").rows())
        .hasSize(3)
        .allMatch(row -> row.get("kind").asText().equals("change"));
  }

  @Test
  void theCommandThatABlockNamesLiftsIt() throws IOException {
    assertThat(run("check", "userdel ada").out()).contains("block", "gatemux never lift accounts");
    assertThat(run("never", "lift", "accounts").code()).isZero();
    assertThat(run("never", "lift", "disks").code()).isZero();
    assertThat(run("check", "userdel ada").code()).isEqualTo(10);
    assertThat(folders().systemPolicy())
        .hasContent("version = 1\nlift-never = [\"accounts\", \"disks\"]\n");
    assertThat(run("never", "lift", "disks").code()).isZero();
    assertThat(run("audit", "--json").rows())
        .extracting(row -> row.get("command").asText())
        .containsExactly("never lift accounts", "never lift disks");
  }

  @Test
  void hostProfilesAreAddedExplainedAndRemoved() throws IOException {
    write(home.resolve(".ssh/config"), "Host db\n HostName prod-db\n");
    assertThat(run("host", "add-template").code()).isZero();
    assertThat(run("host", "add", "*-db", "--floor", "Locked Down", "--tint", "purple").code())
        .isZero();
    assertThat(run("host", "list").out())
        .containsSubsequence("prod-*", "production", "PROD", "*-db");
    assertThat(run("host", "check", "me@db").out())
        .containsSubsequence("prod-db", "HostName", "prod-*", "In force: *-db (floor locked-down");
    assertThat(run("check", "--host", "db", "rm a").code()).isEqualTo(20);
    assertThat(run("host", "remove", "*-db").code()).isZero();
    assertThat(run("check", "--host", "db", "rm a").code()).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource({
    "host add web[ , web[",
    "host add web --tint plaid, plaid",
    "host add web --floor personal, personal"
  })
  void aBadProfileIsRefusedByNameAndChangesNothing(String line, String name) {
    Result result = run(line.split(" ", -1));
    assertThat(result.code()).isEqualTo(2);
    assertThat(result.err()).contains('"' + name + '"');
    assertThat(folders().configFile()).doesNotExist();
  }
}
