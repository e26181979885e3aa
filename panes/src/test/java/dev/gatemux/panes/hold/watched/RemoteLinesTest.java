package dev.gatemux.panes.hold.watched;

import static dev.gatemux.panes.pane.Desk.ESCAPE;
import static dev.gatemux.panes.pane.Desk.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.hold.HoldState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The matrix: each far side, on a fast and a slow link, typed at a person's pace and in a burst.
 */
@Execution(ExecutionMode.CONCURRENT)
class RemoteLinesTest {
  private static final String PADDING = "no-such-file-".repeat(7);

  static Stream<Arguments> matrix() {
    List<Arguments> cases = new ArrayList<>();
    for (Far far : Far.values()) {
      for (int roundTrip : new int[] {0, 300}) {
        cases.add(Arguments.of(far, roundTrip, true));
        cases.add(Arguments.of(far, roundTrip, false));
      }
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}, {1} ms, burst {2}")
  @MethodSource("matrix")
  void everyLineIsJudgedAsItWouldRun(Far far, int roundTrip, boolean burst, @TempDir Path scratch)
      throws Exception {
    try (Trip trip = new Trip(scratch, far, "test-host").connect().slow(roundTrip, burst)) {
      refuse(trip, "rm victim\r", "rm victim");
      refuse(trip, "rm vixx\u007f\u007fctim\r", "rm victim");
      refuse(trip, "rm \\\rvictim\r", "rm \\\nvictim");
      refuse(trip, "echo a\rrm victim\r", "rm victim");
      trip.desk.keys("rm -f " + PADDING);
      refuse(trip, " victim\r", "rm -f " + PADDING + " victim");
      if (far != Far.DASH) {
        refuse(trip, "m victim\u0001r\r", "rm victim");
        trip.desk.keys("m -f " + PADDING);
        refuse(trip, " victim\u0001r\r", "rm -f " + PADDING + " victim");
        refuse(trip, "rm vic\t\r", "rm victim");
        trip.desk.paste("echo b\nrm victim");
        refuse(trip, far.stripsPastes() ? "" : "\r", "echo b\nrm victim");
      }

      trip.keys("rm victim\r").answer(Answer.RUN);
      trip.desk.await("the victim to go", () -> !trip.exists("victim")).awaitPrompt(far.prompt);
      trip.write("victim");
      if (far != Far.DASH) {
        refuse(trip, UP + "\r", "rm victim");
      }
      if (far != Far.DASH && far != Far.FISH) {
        refuse(trip, "\u0012m vic\r", "rm victim");
        trip.keys("!!\r").answer(Answer.CANCEL);
      }
      trip.desk.settle();
      assertThat(trip.exists("victim")).isTrue();
      assertThat(trip.desk.logged("echo a")).as("%s", trip.desk).containsExactly("ran echo a");
    }
  }

  @ParameterizedTest(name = "{0}, {1} ms, burst {2}")
  @MethodSource("matrix")
  void editorsPagersPasswordsAndQuestionsAreLeftAlone(
      Far far, int roundTrip, boolean burst, @TempDir Path scratch) throws Exception {
    try (Trip trip = new Trip(scratch, far, "prod-1").connect().slow(roundTrip, burst)) {
      trip.start("vim -u NONE -N notes").awaitText("~").awaitState(HoldState.OFF);
      trip.keys("i$ touch x\r" + far.prompt + " rm victim\rrm -r a\r" + ESCAPE + ":wq\r");
      trip.desk.awaitState(HoldState.WATCHED).awaitPrompt(far.prompt);
      assertThat(trip.read("notes")).contains("$ touch x\n", " rm victim\nrm -r a\n");

      // A far tmux may draw less before the line, and what was never echoed gets no row.
      trip.keys("less notes\r").awaitText("(END)");
      trip.keys("/rm victim\r");
      assertThat(trip.keys("qrm victim\r").answer(Answer.CANCEL).command()).isEqualTo("rm victim");

      trip.start("sh ask").awaitPrompt("Kennwort:");
      trip.keys("hunter2 'x\r").awaitPrompt("Kennwort 2:");
      trip.keys("echo hunter3\r").awaitPrompt("Continue? [Y/n]");
      trip.keys("y\r").awaitText("thanks").awaitPrompt(far.prompt).settle();
      assertThat(trip.read("answers")).isEqualTo("hunter2 'x echo hunter3 y\n");
      assertThat(trip.desk.logged("hunter")).isEmpty();
      assertThat(trip.desk.questions.stream().map(question -> question.decision().command()))
          .as("%s", trip.desk)
          .isSubsetOf("vim -u NONE -N notes", "rm victim", "sh ask");
      assertThat(trip.desk.logged("victim")).containsExactly("declined rm victim");
      assertThat(trip.exists("victim")).isTrue();
    }
  }

  private static void refuse(Trip trip, String keys, String line) {
    Decision decision = trip.keys(keys).answer(Answer.CANCEL);
    assertThat(decision.command().strip()).as("%s", trip.desk).isEqualTo(line);
    assertThat(decision.host()).isEqualTo("test-host");
    trip.desk.awaitPrompt(trip.far.prompt);
    assertThat(trip.exists("victim")).as("%s", trip.desk).isTrue();
  }
}
