package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.checkpoint.Checkpoints;
import dev.gatemux.audit.AuditLog;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.ToolClass;
import dev.gatemux.gate.risk.Tier;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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

/** {@code review} and {@code approvals}, with no server. */
class ReviewCommandTest {
  @TempDir Path home;
  @TempDir Path project;
  private Folders folders;
  private Path here;
  private String said;
  private String typed = "";

  @BeforeEach
  void anAgentEditsTwoFiles() throws IOException {
    folders = Folders.of(Map.of("HOME", home.toString())).withSystem(home.resolve("etc"), 0);
    here = project;
    Files.writeString(project.resolve("a"), "old\n");
    for (String name : List.of("a", "package.json")) {
      Path file = project.resolve(name);
      try (var _ =
          new Checkpoints(folders.state()).of("1", "bot\033[2J", project).beforeWrite(file)) {
        Files.writeString(file, "new\033[2J\n");
      }
    }
  }

  @Test
  void sumsUpAndShowsDiffsAsText() {
    assertThat(run("review")).isZero();
    assertThat(said)
        .contains("bot^[[2J", "2 files changed, +2 -1", "edited  a  +1 -1", "(Dependency file)");
    assertThat(run("review diff a")).isZero();
    assertThat(said).endsWith("-old\n+new^[[2J\n").doesNotContain("package.json");
  }

  @Test
  void undoesByFileAndThenAllEachWithItsRow() {
    assertThat(run("review undo a")).isZero();
    assertThat(project.resolve("a")).hasContent("old");
    assertThat(project.resolve("package.json")).exists();
    assertThat(run("review undo --all")).isZero();
    assertThat(project.resolve("package.json")).doesNotExist();
    run("audit --json");
    assertThat(said.lines())
        .hasSize(2)
        .allMatch(row -> row.contains("gatemux review undo") && row.contains("\"exit\":0"));
  }

  @ParameterizedTest
  @CsvSource({
    "dry-run = true,10,dry-run",
    "never = [\"review undo\"],20,blocked",
    "profile = \"production\",10,declined"
  })
  void theGateCanStopAnUndo(String setting, int code, String outcome) throws IOException {
    Files.createDirectories(folders.config());
    Files.writeString(folders.configFile(), setting);
    assertThat(run("review undo --all")).isEqualTo(code);
    assertThat(project.resolve("package.json")).exists();
    run("audit --json");
    assertThat(said).contains("\"outcome\":\"" + outcome + "\"");
  }

  @Test
  void laterWorkIsLeftOrElseBackedUp() throws IOException {
    Files.writeString(project.resolve("a"), "mine\n");
    assertThat(run("review undo a")).isEqualTo(10);
    assertThat(project.resolve("a")).hasContent("mine");
    assertThat(run("review undo --replace a")).isZero();
    assertThat(project.resolve("a")).hasContent("old");
    assertThat(run("undo restore last --replace")).isZero();
    assertThat(project.resolve("a")).hasContent("mine");
  }

  @Test
  void anotherProjectIsUndoneOnlyByName() {
    here = home;
    assertThat(run("review undo --all")).isEqualTo(1);
    assertThat(project.resolve("package.json")).exists();
    run("review list");
    assertThat(run("review undo --all --session " + said.split(" ")[0])).isZero();
    assertThat(project.resolve("package.json")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "review undo,2,either files or --all",
    "review undo a other,1,no session has a change left",
    "review --session ../x,1,there is no session ../x",
    "review prune --session ..,1,there is no session ..",
    "review prune --all,10,Declined"
  })
  void answersClearly(String line, int code, String text) {
    assertThat(run(line)).isEqualTo(code);
    assertThat(said).contains(text);
    assertThat(project.resolve("a")).content().startsWith("new");
  }

  @Test
  void prunesAfterAYes() {
    typed = "y\n";
    assertThat(run("review prune --all")).isZero();
    assertThat(folders.state().resolve("checkpoints")).isEmptyDirectory();
  }

  @Test
  void printsThisProjectsApprovalsALineEach() throws IOException {
    log(project, "run_command", "npm i\nAPPROVED", Outcome.CONFIRMED, "enter");
    log(project, "delete_file", "delete_file a", Outcome.DECLINED, "reject");
    log(project, "write_file", "write_file b", Outcome.DRY_RUN, "yes");
    log(home, "read_file", "read_file c", Outcome.RAN, "auto");
    here = Files.createDirectory(project.resolve("src"));
    assertThat(run("approvals")).isZero();
    assertThat(said.lines())
        .containsExactly(
            "2020-05-01 09:00:00  APPROVED  run_command   npm i^JAPPROVED  (enter)",
            "2020-05-01 09:00:00  REJECTED  delete_file   a  (reject)",
            "2020-05-01 09:00:00  REJECTED  write_file    b  (dry-run)");
    run("approvals --all");
    assertThat(said.lines()).hasSize(4);
  }

  private void log(Path in, String tool, String command, Outcome outcome, String how)
      throws IOException {
    Instant at = Instant.parse("2020-05-01T09:00:00Z");
    Row.Agent agent = new Row.Agent("bot", tool, ToolClass.READ, in.toString(), how);
    try (AuditLog log = new AuditLog(folders.state())) {
      log.append(
          new Row(
              Row.Kind.COMMAND,
              at,
              command,
              Tier.SAFE,
              outcome,
              Author.AGENT,
              null,
              in.toString(),
              Profile.WORK,
              "mode",
              List.of(),
              agent),
          false);
    }
  }

  private int run(String line) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Map<String, String> environment = Map.of("HOME", home.toString());
    int code =
        Cli.run(
            line.split(" "),
            new Console(
                environment,
                () -> folders,
                here,
                new ByteArrayInputStream(typed.getBytes(UTF_8)),
                out,
                out));
    said = out.toString(UTF_8);
    return code;
  }
}
