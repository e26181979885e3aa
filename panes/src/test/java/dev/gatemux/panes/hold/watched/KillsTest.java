package dev.gatemux.panes.hold.watched;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.panes.hold.steps.Result;
import dev.gatemux.panes.hold.steps.Step;
import dev.gatemux.panes.pane.Desk;
import dev.gatemux.panes.pane.Pane;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A shell, its terminal, ssh or its link ends at a seeded moment on a line's way. */
@Execution(ExecutionMode.CONCURRENT)
class KillsTest {
  private static final String LINE = "rm victim";
  private static final long SEED = 10;
  private static final long LONGEST_DELAY = Duration.ofMillis(8).toNanos();

  enum Moment {
    TYPING,
    DECIDING,
    ASKING,
    BACKING_UP,
    STEP_WAITING
  }

  @TempDir Path scratch;
  private Step<Result> step;

  static Stream<Arguments> here() {
    return atEachMoment("bash", "zsh", "fish", "dash", "bash ignoring a hang-up");
  }

  static Stream<Arguments> far() {
    return atEachMoment("ssh", "link");
  }

  private static Stream<Arguments> atEachMoment(String... victims) {
    Random random = new Random(SEED);
    return Stream.of(victims)
        .flatMap(
            victim ->
                Stream.of(Moment.values())
                    .map(moment -> Arguments.of(victim, moment, random.nextLong(LONGEST_DELAY))));
  }

  @ParameterizedTest
  @MethodSource
  void here(String shell, Moment moment, long delay) throws Exception {
    boolean hangsUp = shell.contains(" ");
    try (Desk desk = new Desk(scratch)) {
      desk.write("victim", "precious");
      desk.rc("bash", "trap '' HUP").shell(hangsUp ? "bash" : shell);
      ProcessHandle process = ProcessHandle.of(desk.get(Pane::pid)).orElseThrow();

      reach(desk, moment, delay);
      if (hangsUp) {
        desk.act(Pane::close);
      } else {
        process.destroyForcibly();
      }

      desk.await("the shell's end", () -> desk.get(Pane::exitStatus).isPresent());
      assertNothingSlipped(desk, moment, desk::exists);
    }
  }

  @ParameterizedTest
  @MethodSource
  void far(String victim, Moment moment, long delay) throws Exception {
    try (Trip trip = new Trip(scratch, Far.BASH, "test-host")) {
      Desk desk = trip.connect().desk;
      desk.write("victim", "precious");
      List<ProcessHandle> ssh =
          ProcessHandle.of(desk.get(Pane::pid)).orElseThrow().children().toList();
      assertThat(ssh).hasSize(1);

      reach(desk, moment, delay);
      if (victim.equals("ssh")) {
        ssh.getFirst().destroyForcibly();
      } else {
        trip.server.dropLinks();
      }

      // Keys that ssh had not read fall to the shell here, where they have to ask again.
      desk.await("the host to go", () -> desk.get(Pane::host).isEmpty());
      desk.await(
          "a prompt that works",
          () -> {
            desk.act(pane -> pane.question().ifPresent(asked -> asked.answer(Answer.CANCEL)));
            if (desk.beforeCursor().contains(Desk.PROMPT)) {
              var _ = desk.script("\u0015echo back$((6*7))\r");
            }
            return desk.screen().contains("back42");
          });
      assertThat(desk.exists("victim")).as("the file of the same name here").isTrue();
      assertNothingSlipped(desk, moment, trip::exists);
    }
  }

  private void reach(Desk desk, Moment moment, long delay) {
    switch (moment) {
      case TYPING -> desk.keys(LINE).awaitText(LINE);
      case DECIDING -> desk.keys("touch first\r" + LINE + "\r");
      case ASKING -> desk.keys(LINE + "\rtouch queued\r").awaitQuestion();
      case BACKING_UP -> {
        desk.keys(LINE + "\r").awaitQuestion();
        desk.act(pane -> pane.question().orElseThrow().backUp().orElseThrow().choose().run());
      }
      case STEP_WAITING -> {
        step = desk.agent(LINE);
        desk.awaitQuestion();
      }
    }
    LockSupport.parkNanos(delay);
  }

  private void assertNothingSlipped(Desk desk, Moment moment, Predicate<String> exists) {
    if (step != null) {
      assertThat(desk.end(step).succeeded()).isFalse();
    }
    if (!desk.questions.isEmpty()) {
      desk.awaitRow(LINE);
    }
    assertThat(desk.get(Pane::question)).as(desk.toString()).isEmpty();
    List<String> released =
        desk.rows().stream().filter(row -> row.outcome().released()).map(Row::command).toList();
    if (moment != Moment.BACKING_UP) {
      assertThat(released).doesNotContain(LINE);
    }
    assertThat(exists.test("victim") || released.contains(LINE)).as(desk.toString()).isTrue();
    assertThat(!exists.test("first") || released.contains("touch first")).isTrue();
    assertThat(!exists.test("queued") || released.contains("touch queued")).isTrue();
  }
}
