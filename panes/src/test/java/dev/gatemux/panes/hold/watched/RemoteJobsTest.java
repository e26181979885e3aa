package dev.gatemux.panes.hold.watched;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.hold.steps.Job;
import dev.gatemux.panes.hold.steps.Result;
import dev.gatemux.panes.hold.steps.Result.Ending;
import dev.gatemux.panes.hold.steps.Samples;
import dev.gatemux.panes.hold.steps.Step;
import dev.gatemux.panes.pane.Desk;
import dev.gatemux.panes.pane.Pane;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class RemoteJobsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource(names = {"BASH", "ZSH", "FISH", "DASH"})
  void jobsComeOutAsTheyDoHere(Far far) throws Exception {
    try (Trip trip = new Trip(scratch, far, "test-host").connect()) {
      Samples.check(trip.desk);
      Samples.checkRandomTexts(trip.desk, new Random(far.ordinal()));
      assertThat(trip.desk.rows().getLast().host()).isEqualTo("test-host");
      assertThat(block(trip, "mkdir sub\ncd sub\nexport KEPT=yes").succeeded()).isTrue();
      assertThat(block(trip, "echo $KEPT > kept\nfalse\ntouch after").exitCode()).hasValue(1);
      assertThat(trip.read("sub/kept")).isEqualTo("yes\n");
      assertThat(trip.exists("sub/after")).isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TMUX", "SCREEN", "MOSH"})
  void aRedrawnScreenGivesWhatItShows(Far far) throws Exception {
    try (Trip trip = new Trip(scratch, far, "test-host").connect()) {
      Result small = ran(trip, "echo one\nsh -c 'echo two; exit 5'");
      assertThat(small.output()).as(trip.desk.toString()).isEqualTo("one\ntwo\n");
      assertThat(small.exitCode()).hasValue(5);
      Result large = ran(trip, "seq 500");
      assertThat(large.output()).startsWith("[output trimmed").endsWith("499\n500\n");
      assertThat(ran(trip, "printf three").output()).as(trip.desk.toString()).isEqualTo("three");
    }
  }

  @Test
  void jobsLogInAndOutUnderTheHostsFloor() throws Exception {
    try (Trip trip = new Trip(scratch, Far.BASH, "prod-db")) {
      trip.slow(100, true).desk.shell("bash");
      assertThat(block(trip, trip.ssh("prod-db")).ending()).isEqualTo(Ending.NEW_PROMPT);
      Step<Result> step = trip.desk.agent("touch made");
      assertThat(trip.desk.answer(Answer.RUN).host()).isEqualTo("prod-db");
      assertThat(trip.desk.end(step).exitCode()).hasValue(0);
      assertThat(trip.exists("made")).isTrue();
      assertThat(block(trip, "exit").ending()).isEqualTo(Ending.NEW_PROMPT);
      assertThat(ran(trip, "pwd").output()).isEqualTo(trip.desk.home + "\n");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BASH", "DASH"})
  void theLongestCommandAndHugeOutputCrossTheLink(Far far) throws Exception {
    try (Trip trip = new Trip(scratch, far, "test-host").connect()) {
      String text = "it's one line of many!\n".repeat(5000);
      Result result = ran(trip, "cat > long <<'EOF'\n" + text + "EOF\nseq 100000");
      assertThat(trip.read("long").equals(text)).isTrue();
      assertThat(result.output())
          .startsWith("1\n2\n")
          .contains("[output trimmed: ")
          .endsWith("\n100000\n");
    }
  }

  @Test
  void viCommandModeIsLeftBeforeAnythingIsTyped() throws Exception {
    try (Trip trip = new Trip(scratch, Far.BASH, "test-host").connect()) {
      ran(trip, "set -o vi");
      trip.desk.awaitPrompt("far$").keys("touch killed" + Desk.ESCAPE + "dd");
      assertThat(ran(trip, "echo hi").output()).as(trip.desk.toString()).isEqualTo("hi\n");
      assertThat(trip.exists("killed") || trip.exists("ran")).isFalse();
    }
  }

  @Test
  void aStepThatOutlivesItsSessionDoesNotRunHere() throws Exception {
    try (Trip trip = new Trip(scratch, Far.BASH, "test-host").connect()) {
      Desk desk = trip.desk;
      desk.write("victim", "precious");
      Step<Result> step = desk.agent("rm victim");
      Step<Result> queued = desk.agent("touch queued");
      desk.awaitQuestion();
      ProcessHandle.of(desk.get(Pane::pid))
          .orElseThrow()
          .children()
          .forEach(ProcessHandle::destroy);
      assertThat(desk.end(step).passage().answer()).contains(Answer.CLOSED);
      assertThat(desk.end(queued).passage().answer()).contains(Answer.CLOSED);
      assertThat(desk.settle().exists("victim")).isTrue();
      assertThat(desk.exists("queued")).isFalse();
    }
  }

  @Test
  void aProgramThatIgnoresInterruptsIsStopped() throws Exception {
    try (Trip trip = new Trip(scratch, Far.BASH, "test-host").connect()) {
      trip.write("deaf", "trap '' INT; ulimit -c 0; echo begun; sleep 600");
      Step<Result> step = trip.desk.agent("sh deaf");
      trip.desk.awaitText("begun").act(_ -> step.cancel(Answer.WITHDRAWN));
      assertThat(trip.desk.end(step).ending()).isEqualTo(Ending.CANCELLED);
      assertThat(ran(trip, "echo on").output()).isEqualTo("on\n");
    }
  }

  @Test
  void aStrayAnswerIsCancelledAtAShellsPromptAndAtNoOther() throws Exception {
    try (Trip trip = new Trip(scratch, Far.BASH, "test-host").connect()) {
      trip.desk.keys("y");
      assertThat(ran(trip, "echo on").output()).isEqualTo("on\n");

      trip.start(Programs.require("sqlite3").toString()).awaitPrompt("sqlite>").keys("sel");
      trip.desk.agent("echo never");
      trip.desk.await("a notice", () -> trip.desk.notices.toString().contains("A step waits"));
      trip.desk.keys("ect 6 * 7000;\r").awaitText("42000");
    }
  }

  @Test
  void noTextOfAJobGoesToAQuestionAHalfTypedLineOrAMimic() throws Exception {
    try (Trip trip = new Trip(scratch, Far.BASH, "test-host").connect()) {
      Desk desk = trip.desk;
      trip.write("mimic", "printf 'ready\\nfar$ '; cat > heard");
      trip.start("sh ask").awaitPrompt("Kennwort:");
      assertBusy(desk);
      desk.keys("a\r").awaitPrompt("Kennwort 2:").keys("b\r").awaitPrompt("[Y/n]");
      desk.keys("n\r").awaitPrompt("far$").keys("sh mim");
      assertBusy(desk);
      desk.keys("ic\r").awaitText("ready");
      assertBusy(desk);
      desk.keys("\u0004");
      assertThat(ran(trip, "cat answers heard").output())
          .startsWith("a b n\n")
          .doesNotContain("secret");
    }
  }

  private static void assertBusy(Desk desk) {
    Duration brief = Duration.ofMillis(800);
    Job job = Job.ofAgent("echo secret", () -> Desk.UNASKED, brief, brief);
    assertThat(desk.end(desk.start(job)).ending()).as(desk.toString()).isEqualTo(Ending.BUSY);
  }

  private static Result ran(Trip trip, String command) {
    return trip.desk.end(trip.desk.agent(command));
  }

  private static Result block(Trip trip, String text) {
    return trip.desk.end(trip.desk.start(Job.ofBlock(text)));
  }
}
