package dev.gatemux.panes.hold.watched;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.pane.Desk;
import dev.gatemux.panes.pane.Pane;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class WhichHostTest {
  private Trip trip;
  private Desk desk;

  @BeforeEach
  void prepare(@TempDir Path scratch) throws Exception {
    trip = new Trip(scratch, Far.BASH, "prod-1");
    desk = trip.desk;
  }

  @AfterEach
  void end() throws IOException {
    trip.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit", "kill -9", "dropped link", "escape"})
  void theFloorLiftsHoweverTheSessionEnds(String how) throws IOException {
    trip.connect();
    awaitLabel("prod-1 PROD");
    desk.keys("touch x\r");
    assertThat(desk.answer(Answer.CANCEL).profile()).isEqualTo(Profile.PRODUCTION);
    desk.awaitPrompt("far$");
    switch (how) {
      case "exit" -> desk.keys("exit\r");
      case "dropped link" -> trip.server.dropLinks();
      case "escape" -> desk.keys("\r~.");
      default ->
          ProcessHandle.of(desk.get(Pane::pid))
              .orElseThrow()
              .children()
              .forEach(ProcessHandle::destroyForcibly);
    }
    awaitLabel("");
    desk.awaitState(HoldState.EXACT).run("touch x");
  }

  @Test
  void aSuspendedSessionHasNoFloorUntilItIsResumed() throws IOException {
    trip.connect().keys("\r~\u001a").awaitState(HoldState.EXACT);
    awaitLabel("");
    desk.keys("fg\r");
    awaitLabel("prod-1 PROD");
    desk.keys("touch x\r").answer(Answer.CANCEL);
  }

  @Test
  void findsSshBehindAScriptAndLetsGoWhileTheScriptGoesOn() {
    desk.write("go", "sleep 0.3\n" + trip.ssh("prod-1") + "\nsleep 600\n");
    desk.shell("bash").keys("sh go\r");
    desk.await("a verdict", () -> desk.get(Pane::question).isPresent() || !desk.rows().isEmpty());
    desk.act(pane -> pane.question().ifPresent(question -> question.answer(Answer.RUN)));
    awaitLabel("prod-1 PROD");
    desk.awaitPrompt("far$").keys("exit\r");
    awaitLabel("");
    desk.await("sleep", () -> desk.get(Pane::holdState) == HoldState.OFF);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcloud compute ssh prod-3",
        "aws ssm start-session --target prod-3",
        "tsh ssh me@prod-3"
      })
  void aCloudWrappersHostIsReadFromItsLine(String line) {
    Path standIn =
        desk.write("bin/" + line.split(" ")[0], "#!/bin/sh\nPS1='cloud$ ' exec dash -i\n");
    assertThat(standIn.toFile().setExecutable(true)).isTrue();
    desk.environment.merge("PATH", standIn.getParent().toString(), (path, bin) -> bin + ":" + path);
    desk.shell("bash");
    trip.start(line).awaitPrompt("cloud$");
    awaitLabel("prod-3 PROD");
    assertThat(desk.keys("touch x\r").answer(Answer.CANCEL).host()).isEqualTo("prod-3");
    desk.awaitPrompt("cloud$").keys("exit\r");
    awaitLabel("");
  }

  @Test
  void aScriptCalledSshShowsItsHostThroughSuspension() {
    Path standIn = desk.write("bin/ssh", "#!/bin/sh\necho up$((1+1))\nsleep 600\n");
    assertThat(standIn.toFile().setExecutable(true)).isTrue();
    desk.shell("bash").keys("true; " + standIn + " me@prod-3\r").awaitText("up2");
    awaitLabel("prod-3 PROD");
    desk.keys("\u001a");
    awaitLabel("");
    desk.awaitPrompt().keys("fg\r");
    awaitLabel("prod-3 PROD");
    desk.keys(Desk.CTRL_C);
    awaitLabel("");
  }

  @Test
  void aPaneThatStartsWithSshIsWatched() {
    desk.open(trip.ssh("other")).keys("rm victim\r");
    assertThat(desk.answer(Answer.CANCEL).host()).isEqualTo("other");
    awaitLabel("other");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 300})
  void linesTypedAheadOfALoginAreJudgedForItsHost(int roundTrip) {
    trip.slow(roundTrip, true);
    desk.shell("bash").keys(trip.ssh("prod-1") + "\rtouch x\r");
    assertThat(desk.answer(Answer.CANCEL).host()).isEqualTo("prod-1");
    assertThat(desk.awaitPrompt("far$").settle().exists("x") || trip.exists("x")).isFalse();
  }

  @Test
  void aLoginThatWasItselfTypedAheadTakesNothingWithIt() {
    desk.write("wait", "until [ -e go ]; do sleep 0.05; done");
    desk.shell("bash").keys("sh wait\r").awaitState(HoldState.OFF);
    desk.keys(trip.ssh("test-host") + "\rrm victim\r").awaitText("rm victim").write("go", "");
    assertThat(desk.answer(Answer.CANCEL).host()).isEqualTo("test-host");
    assertThat(trip.exists("victim")).isTrue();
  }

  @Test
  void linesForALoginThatFailsDoNotRunHere() {
    desk.shell("bash").keys(trip.ssh("-o HostKeyAlias=unknown test-host") + "\rtouch x\r");
    desk.await("a notice", () -> !desk.notices.isEmpty()).awaitState(HoldState.EXACT).settle();
    assertThat(desk.exists("x")).isFalse();
  }

  @Test
  void aQuestionEndsWithItsSession() throws IOException {
    trip.connect().keys("rm victim\r").awaitQuestion();
    trip.server.dropLinks();
    desk.await("the question to go", () -> desk.get(Pane::question).isEmpty())
        .awaitRow("rm victim");
    assertThat(desk.logged("victim")).containsExactly("declined rm victim");
  }

  @Test
  void anOnwardHopLastsUntilTheEarlierPromptReturns() throws IOException {
    desk.shell("bash").keys(trip.ssh("bastion") + "\r").awaitPrompt("far$");
    trip.write(".bashrc", "PS1='inner$ '");
    desk.keys(trip.ssh("prod-2") + "\r").awaitPrompt("inner$");
    awaitLabel("prod-2 PROD");
    desk.keys("echo Connection to prod-2 closed.\r").settle().keys("touch x\r");
    assertThat(desk.answer(Answer.CANCEL).host()).isEqualTo("prod-2");
    desk.awaitPrompt("inner$").keys("\u0004");
    awaitLabel("bastion");
  }

  @Test
  void aHopWithTheSamePromptKeepsItsFloorUntilAPersonClearsIt() {
    desk.shell("bash").keys(trip.ssh("bastion") + "\r").awaitPrompt("far$");
    desk.keys(trip.ssh("prod-2") + "\r");
    awaitLabel("prod-2 PROD?");
    desk.keys("touch x\r").answer(Answer.CANCEL);
    desk.awaitPrompt("far$").keys("exit\r").awaitText("exit\nexit").awaitPrompt("far$");
    assertThat(label()).isEqualTo("prod-2 PROD?");
    desk.act(Pane::clearUnsureHost);
    awaitLabel("bastion");
  }

  @Test
  void aHopThatFailsIsDropped() {
    desk.shell("bash").keys(trip.ssh("bastion") + "\r").awaitPrompt("far$");
    desk.keys(trip.ssh("-o HostKeyAlias=unknown prod-2") + "\r").awaitText("verification failed");
    awaitLabel("bastion");
  }

  @Test
  void theStrictestFloorOnTheWayHolds() throws IOException {
    trip.connect().write(".bashrc", "PS1='inner$ '");
    trip.start(trip.ssh("dev")).awaitPrompt("inner$");
    awaitLabel("dev PROD");
    desk.keys("touch x\r").answer(Answer.CANCEL);
  }

  private void awaitLabel(String label) {
    desk.await("the label '" + label + "'", () -> label().equals(label));
  }

  private String label() {
    return desk.get(
        pane ->
            (pane.host().orElse("") + " " + pane.hostProfile().map(HostProfile::label).orElse(""))
                    .strip()
                + (pane.hostUnsure() ? "?" : ""));
  }
}
