package dev.gatemux.tui.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatemux.agents.run.Proposal;
import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Pending;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.Reply.Ruling.Result;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.panes.session.Tile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentRunTest extends AgentStage {
  @Test
  void worksInTheProjectInAPaneThatDoesNotTakeTheFocus() throws IOException {
    attend();
    AgentLink link = mcp(Mode.DEFAULT);
    assertThat(tiles()).hasSize(1);

    Reply.Ran ran = done(link.run("pwd; false", LONG, null));

    assertThat(ran.output().strip()).isEqualTo(project.toString());
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(stage.format("#{pane_id} of #{window_panes}")).isEqualTo("%0 of 2");
    awaitRow("agent ran pwd; false");
  }

  @Test
  void opensAClosedWorkPaneAgain() throws IOException {
    attend();
    AgentLink link = mcp(Mode.DEFAULT);
    String first = done(link.run("true", LONG, null)).pane();
    stage.ok("kill-pane -t " + first);

    Reply.Ran again = done(link.run("echo again", LONG, null));

    assertThat(again.output()).contains("again");
    assertThat(again.pane()).isNotEqualTo(first);
  }

  @Test
  void aFinishedRunsPaneIsTakenByTheNextUnlessAPersonWentIn() throws IOException {
    attend();
    String first;
    try (AgentLink link = mcp(Mode.DEFAULT)) {
      first = done(link.run("cd /", LONG, null)).pane();
    }
    try (AgentLink link = mcp(Mode.DEFAULT)) {
      Reply.Ran ran = done(link.run("pwd", LONG, null));
      assertThat(ran.pane()).isEqualTo(first);
      assertThat(ran.output()).contains(project.toString());
    }
    stage.ok("select-pane -t " + first);
    assertThat(done(mcp(Mode.DEFAULT).run("true", LONG, null)).pane()).isNotEqualTo(first);
  }

  @Test
  void withNobodyAttachedAStepWaitsUntilItTimesOut() throws IOException {
    AgentLink link = link(0, Opening.Kind.MCP, "", Mode.DEFAULT, Duration.ofMillis(100));
    var stages = new CopyOnWriteArrayList<Pending.Stage>();
    Pending<Reply.Ran> call = link.run("mkdir made", LONG, null);
    call.onStage(stages::add);

    Reply.Ruling ruling = done(call).ruling();

    assertThat(ruling.result()).isEqualTo(Result.DECLINED);
    assertThat(ruling.explanation()).contains("timed out", "Agent mode");
    assertThat(stages).containsExactly(Pending.Stage.WAITING);
    assertThat(project.resolve("made")).doesNotExist();
    awaitRow("agent declined mkdir made");
    link.close();
    assertThat(tiles()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "disconnect, true",
    "disconnect, false",
    "cancel, true",
    "cancel, false",
    "kill-pane -t %1, true",
    "kill-pane -t %1, false",
    "kill-window, true",
    "kill-session, false",
    "respawn-pane -kt %1, true",
    "agent stop, true",
    "agent stop, false",
    "share-pane -ut %1, true",
    "workspace open -d ./other.toml, true",
    "another run, true",
    "another run, false",
    "other work, false"
  })
  void everyWayThatAWaitEndsLeavesOneDeclinedRow(String way, boolean shell) throws IOException {
    attend();
    stage.write("other.toml", "[[window]]\n");
    AgentLink link = mcp(Mode.DEFAULT);
    Pending<?> call = shell ? link.run("mkdir made", LONG, null) : write(link, "made");
    Tile tile = awaitQuestion();
    assertThat(runs().getFirst().waiting()).isEqualTo(1);

    switch (way) {
      case "disconnect" -> link.close();
      case "cancel" -> call.cancel(false);
      case "another run" -> mcp(Mode.DEFAULT);
      case "other work" -> stage.loop.run(() -> tile.pane().steps().begin(() -> {}));
      default -> stage.ok(way);
    }

    awaitRow("agent declined " + (shell ? "mkdir made" : "write_file made"));
    Stage.await(() -> call.isDone() && runs().stream().allMatch(run -> run.waiting() == 0));
    assertThat(asking()).isEmpty();
    assertThat(project.resolve("made")).doesNotExist();
  }

  @Test
  void aStoppedRunIsInterruptedAndTakesNoMoreCalls() throws IOException {
    attend();
    AgentLink link = mcp(Mode.BYPASS_PERMISSIONS);
    var sleeping = link.run("touch begun; sleep 600", LONG, null);
    Stage.await(() -> stage.exists("project/begun"));

    stage.ok("agent stop");

    assertThat(done(sleeping).ending()).isEqualTo(Reply.Ran.Ending.CANCELLED);
    assertThatThrownBy(() -> done(link.run("ls", LONG, null))).hasMessageContaining("was stopped");
    assertThat(runs()).isEmpty();
    awaitRow("script ran agent stopped: tester");
  }

  @Test
  void trustReachesQueuedStepsAndLastsForTheRun() throws IOException {
    attend();
    AgentLink link = mcp(Mode.DEFAULT);
    var first = link.run("mkdir one", LONG, null);
    var queued = link.run("mkdir two", LONG, null);
    answer(Answer.ALWAYS);

    assertThat(done(first).ruling().result()).isEqualTo(Result.APPROVED);
    assertThat(done(queued).ruling().result()).isEqualTo(Result.ALLOWED);

    link.close();
    var later = mcp(Mode.DEFAULT).run("mkdir three", LONG, null);
    answer(Answer.SKIP);
    assertThat(done(later).ruling().explanation()).contains("skipped");
  }

  @Test
  void aRejectionOutlastsItsRunUntilApprovalsAreCleared() throws IOException {
    Person person = attend();
    try (AgentLink link = mcp(Mode.DEFAULT)) {
      var call = write(link, "notes");
      answer(Answer.REJECT);
      assertThat(done(call).result()).isEqualTo(Result.DECLINED);
    }
    AgentLink link = mcp(Mode.BYPASS_PERMISSIONS);
    assertThat(done(write(link, "notes")).result()).isEqualTo(Result.BLOCKED);
    assertThat(done(write(link, "other")).result()).isEqualTo(Result.ALLOWED);

    stage.enter(person, "approvals clear");

    assertThat(done(write(link, "notes")).result()).isEqualTo(Result.ALLOWED);
    assertThat(done(write(mcp(Mode.AUTO), "notes")).result()).isEqualTo(Result.ALLOWED);
    assertThat(project).isEmptyDirectory();
  }

  @Test
  void rejectionsOfANewerFormatRefuseTheRun() throws IOException {
    attend();
    var call = write(mcp(Mode.DEFAULT), "notes");
    answer(Answer.REJECT);
    done(call);
    mcp(Mode.DEFAULT).close();
    try (Stream<Path> files = Files.list(stage.verbs.folders().state().resolve("rejections"))) {
      Files.writeString(files.findFirst().orElseThrow(), "gatemux rejections 2\n");
    }
    assertThatThrownBy(() -> mcp(Mode.AUTO)).hasMessageContaining("newer gatemux");
  }

  @Test
  void aReleasedStepsRowGetsItsExitCode() throws IOException {
    var call = write(mcp(Mode.AUTO), "notes");
    assertThat(done(call).released()).isTrue();
    call.exited(1);
    Stage.await(() -> stage.exits.equals(List.of(1)));
  }

  @Test
  void writesAreBlockedUntilAPlanIsAccepted() throws IOException {
    Person person = attend();
    AgentLink link = mcp(Mode.PLAN);
    assertThat(done(write(link, "notes")).explanation()).contains("Blocked", "Agent mode");

    var first = link.propose("Rewrite it all");
    Proposal draft = runs().getFirst().plan();
    stage.press(person, "C-b", "a");
    assertThat(stage.format("#{pane_id}")).isEqualTo("%" + draft.tile().id());
    stage.loop.run(() -> draft.revise("less"));
    assertThat(done(first)).isEqualTo(new Reply.Plan(Reply.Plan.Choice.REVISE, "less"));
    assertThat(done(write(link, "notes")).result()).isEqualTo(Result.BLOCKED);

    var second = link.propose("Write notes\n1. one");
    stage.loop.run(runs().getFirst().plan()::accept);
    assertThat(done(second).choice()).isEqualTo(Reply.Plan.Choice.ACCEPTED);
    var write = write(link, "notes");
    answer(Answer.RUN);
    assertThat(done(write).released()).isTrue();
    awaitRow("agent declined plan: Rewrite it all");
    awaitRow("agent confirmed plan: Write notes");
  }

  @Test
  void aPlanGoesWithItsPaneOrWithANewerPlan() throws IOException {
    attend();
    AgentLink link = mcp(Mode.PLAN);
    var older = link.propose("one");
    var newer = link.propose("two");
    assertThat(done(older).note()).contains("newer plan");
    assertThat(runs().getFirst().plan().text()).isEqualTo("two");

    stage.ok("kill-pane -t %1");

    assertThat(done(newer).choice()).isEqualTo(Reply.Plan.Choice.CANCELLED);
    assertThat(runs().getFirst().plan()).isNull();
  }

  @Test
  void aLaxerModeTakesAKeyPressAndEachChangeIsARow() throws IOException {
    stage.ok("new -d");
    assertThat(stage.run("auto on").errors()).contains("No agent is running");
    AgentLink link = mcp(Mode.AUTO);
    assertThat(stage.run("auto full").exit()).isEqualTo(10);
    stage.ok("auto off");
    assertThat(stage.ok("auto")).isEqualTo("default");

    Person person = stage.attach();
    var asked = stage.start("auto on");
    assertThat(runs().getFirst().mode()).isEqualTo(Mode.DEFAULT);
    stage.loop.run(() -> stage.gate.controls().waiting().orElseThrow().approve());
    assertThat(Stage.finish(asked).exit()).isZero();
    stage.enter(person, "auto full");

    assertThat(done(link.run("mkdir made", LONG, null)).exit()).isZero();
    awaitRow("script declined mode: bypassPermissions (tester)");
    awaitRow("script ran mode: default (tester)");
    awaitRow("script confirmed mode: auto (tester)");
    awaitRow("typed ran mode: bypassPermissions (tester)");
  }

  @Test
  void anAgentSeesAPaneOnlyWhileItIsHandedOver() throws IOException {
    Person person = attend();
    AgentLink link = mcp(Mode.DEFAULT);
    assertThat(done(link.panes()).panes()).isEmpty();
    assertThatThrownBy(() -> done(link.read("%0", 10))).hasMessageContaining("not shared");
    assertThatThrownBy(() -> done(link.run("ls", LONG, "%0"))).hasMessageContaining("not shared");

    stage.press(person, "C-b", "G");

    assertThat(done(link.panes()).panes())
        .singleElement()
        .matches(pane -> pane.id().equals("%0") && !pane.own());
    assertThat(done(link.run("echo $((6 * 7))", LONG, "%0")).output()).contains("42");
    assertThat(done(link.read("%0", 10)).text()).contains("42");

    stage.press(person, "C-b", "G");

    assertThatThrownBy(() -> done(link.read("%0", 10))).hasMessageContaining("not shared");
    awaitRow("typed ran pane handed over: %0 (tester)");
    awaitRow("typed ran pane taken back: %0 (tester)");
  }

  @Test
  void aScriptCannotHandAPaneOverUnseen() throws IOException {
    stage.ok("new -d");
    AgentLink link = mcp(Mode.DEFAULT);
    assertThat(stage.run("share-pane -t %0").exit()).isEqualTo(10);
    assertThat(done(link.panes()).panes()).isEmpty();
  }

  @Test
  void aHookWithNobodyAttachedIsToldSoAndOpensNoPane() throws IOException {
    AgentLink link = hook("s", Mode.DEFAULT);
    assertThat(done(link.judge("ls")).result()).isEqualTo(Result.ALLOWED);
    assertThat(done(link.judge("mkdir made")).result()).isEqualTo(Result.NOBODY_TO_ASK);
    assertThat(tiles()).isEmpty();
  }

  @Test
  void aHooksCallDisturbsNeitherAnotherAgentsStepNorARunbook() throws IOException {
    attend();
    stage.write("steps.md", "```sh\ntouch step\n```\n");
    var waiting = write(mcp(Mode.DEFAULT), "made");
    awaitQuestion();
    done(hook("one", Mode.DEFAULT).judge("ls"));
    answer(Answer.RUN);
    assertThat(done(waiting).result()).isEqualTo(Result.APPROVED);

    stage.ok("runbook -t %0 steps.md");
    done(hook("two", Mode.DEFAULT).judge("pwd"));
    assertThat(stage.rows).map(Row::command).endsWith("pwd").doesNotContain("touch step");
    mcp(Mode.DEFAULT);
    awaitRow("runbook declined touch step");
  }

  @Test
  void aHookIsLeftToItsAgentWhenThePersonDetaches() throws IOException {
    Person person = attend();
    var call = hook("s", Mode.DEFAULT).judge("mkdir made");
    awaitQuestion();
    stage.loop.run(() -> stage.verbs.detach(person));
    assertThat(done(call).result()).isEqualTo(Result.NOBODY_TO_ASK);
  }

  @Test
  void hookCallsOfOneSessionShareTrust() throws IOException {
    attend();
    try (AgentLink link = hook("one", Mode.DEFAULT)) {
      var call = link.judge("mkdir made");
      answer(Answer.ALWAYS);
      assertThat(done(call).result()).isEqualTo(Result.APPROVED);
    }
    assertThat(done(hook("one", Mode.DEFAULT).judge("mkdir more")).result())
        .isEqualTo(Result.ALLOWED);

    var stranger = hook("two", Mode.DEFAULT).judge("mkdir more");
    answer(Answer.CANCEL);
    assertThat(done(stranger).result()).isEqualTo(Result.DECLINED);
    assertThat(project).isEmptyDirectory();
    assertThat(tiles()).hasSize(1);
  }

  @Test
  void aHookFollowsItsAgentsModeOnlyWhenThatChanges() throws IOException {
    Person person = attend();
    hook("s", Mode.DEFAULT).close();
    stage.enter(person, "auto on");
    assertThat(hook("s", Mode.DEFAULT).welcome().mode()).isEqualTo(Mode.AUTO);
    assertThat(hook("s", Mode.PLAN).welcome().mode()).isEqualTo(Mode.PLAN);
  }
}
