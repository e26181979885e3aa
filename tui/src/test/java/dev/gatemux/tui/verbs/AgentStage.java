package dev.gatemux.tui.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.run.RunStatus;
import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Pending;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.ServerLink;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.session.Tile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of agents' runs share: a stage with bash, a project, and links to it. */
abstract class AgentStage {
  static final Duration LONG = Duration.ofMinutes(1);

  Stage stage;
  Path project;

  @BeforeEach
  final void openStage(@TempDir Path scratch) throws IOException {
    stage = new Stage(scratch, Profile.PERSONAL);
    project = Files.createDirectories(stage.home.resolve("project"));
    stage.ok("set -g default-shell " + Programs.require("bash"));
  }

  @AfterEach
  final void closeStage() {
    stage.close();
  }

  Person attend() {
    stage.ok("new -d -s main");
    return stage.attach();
  }

  AgentLink mcp(Mode mode) throws IOException {
    return link(0, Opening.Kind.MCP, "", mode, LONG);
  }

  AgentLink hook(String session, Mode mode) throws IOException {
    return link(0, Opening.Kind.HOOK, session, mode, LONG);
  }

  AgentLink link(int process, Opening.Kind kind, String session, Mode mode, Duration patience)
      throws IOException {
    var opening =
        new Opening(
            kind,
            "tester",
            session,
            mode,
            project,
            stage.environment,
            patience,
            kind == Opening.Kind.HOOK);
    return ServerLink.open(new LocalLine(stage, process), opening);
  }

  static <T> T done(CompletableFuture<T> call) {
    return call.copy().orTimeout(25, TimeUnit.SECONDS).join();
  }

  static Pending<Reply.Ruling> write(AgentLink link, String file) {
    return link.step(ToolUse.of("write_file", ToolUse.Kind.WRITE, file), "", List.of());
  }

  List<Tile> tiles() {
    return stage.loop.get(stage.sessions::tiles);
  }

  List<RunStatus> runs() {
    return stage.loop.get(stage.verbs::runs);
  }

  List<Tile> asking() {
    return stage.loop.get(
        () ->
            stage.sessions.tiles().stream()
                .filter(tile -> tile.pane().question().filter(it -> !it.blocked()).isPresent())
                .toList());
  }

  Tile awaitQuestion() {
    Stage.await(() -> !asking().isEmpty());
    return asking().getFirst();
  }

  void answer(Answer answer) {
    Tile tile = awaitQuestion();
    stage.loop.run(() -> tile.pane().question().orElseThrow().answer(answer));
  }

  /** Waits for a row, given as {@code author outcome command}, and checks that it is alone. */
  Row awaitRow(String wanted) {
    Stage.await(() -> !rows(wanted).isEmpty());
    assertThat(rows(wanted)).hasSize(1);
    return rows(wanted).getFirst();
  }

  private List<Row> rows(String wanted) {
    return stage.rows.stream()
        .filter(
            row ->
                wanted.equals(
                    row.author().word() + " " + row.outcome().word() + " " + row.command()))
        .toList();
  }
}
