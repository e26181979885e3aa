package dev.gatemux.panes.hold.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.pane.Desk;
import dev.gatemux.panes.pane.Pane;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
class WaitingStepsTest {
  private static final Duration LONG = Duration.ofSeconds(30);

  private Desk desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new Desk(scratch);
    desk.write("victim", "precious");
  }

  @AfterEach
  void leave() {
    desk.close();
  }

  @ParameterizedTest
  @CsvSource({
    "bash, close, closed", "bash, begin, closed", "bash, end, closed", "bash, cancel, withdrawn",
    "dash, close, closed", "dash, begin, closed", "zsh, cancel, withdrawn", "fish, end, closed"
  })
  void everyEndOfAWaitLeavesADeclinedRow(String shell, String way, String how) {
    Steps.Work work = desk.shell(shell).get(pane -> pane.steps().begin(() -> {}));
    List<Step<?>> steps =
        List.of(desk.agent("rm victim"), desk.agent("touch queued"), write("file", LONG));
    desk.await("two questions", () -> desk.get(Pane::unanswered) == 2);
    desk.act(
        pane -> {
          switch (way) {
            case "close" -> pane.close();
            case "begin" -> pane.steps().begin(() -> {});
            case "end" -> work.end();
            default -> steps.forEach(step -> step.cancel(Answer.WITHDRAWN));
          }
        });
    steps.forEach(desk::end);
    assertThat(desk.rows())
        .map(row -> row.outcome().word() + " " + row.agent().how())
        .containsExactly("declined " + how, "declined " + how, "declined " + how);
    assertThat(desk.get(Pane::question)).isEmpty();
    if (!way.equals("close")) {
      assertThat(desk.end(desk.agent("ls")).output()).contains("victim").doesNotContain("queued");
    }
  }

  @Test
  void aQuestionThatNobodyAnswersTimesOut() {
    desk.shell("bash").detach();
    Duration brief = Duration.ofMillis(50);
    Step<Result> job = desk.start(Job.ofAgent("rm victim", () -> Desk.UNASKED, LONG, brief));
    assertThat(desk.end(job).passage().answer()).contains(Answer.TIMED_OUT);
    assertThat(desk.end(write("file", brief)).answer()).contains(Answer.TIMED_OUT);
    assertThat(desk.rows()).map(Row::outcome).containsExactly(Outcome.DECLINED, Outcome.DECLINED);
  }

  @Test
  void questionsQueueAndWaitForNoCommand() {
    Step<Result> running = desk.shell("bash").agent("sleep 600");
    desk.await("its start", running.started()::isDone);
    Step<Passage> first = write("first", LONG);
    Step<Passage> second = write("second", LONG);
    desk.await("two questions", () -> desk.get(Pane::unanswered) == 2);
    Question shown = desk.get(Pane::question).orElseThrow();
    assertThat(shown.details().orElseThrow().diff()).isEqualTo("+first");
    assertThat(shown.editable()).isFalse();
    desk.answer(Answer.ALWAYS);
    assertThat(desk.answer(Answer.REJECT).command()).contains("second");
    assertThat(List.of(desk.end(first).outcome(), desk.end(second).outcome()))
        .containsExactly(Outcome.CONFIRMED, Outcome.DECLINED);
    assertThat(running.ended()).isNotDone();
  }

  @Test
  void aScriptsKeysNeitherAnswerAStepNorJoinIt() throws Exception {
    Step<Result> step = desk.shell("dash").agent("rm victim");
    desk.awaitQuestion();
    desk.script("echo y > later\r");
    assertThat(desk.get(Pane::unanswered)).isOne();
    desk.answer(Answer.CANCEL);
    assertThat(desk.end(step).succeeded()).isFalse();
    assertThat(desk.end(desk.agent("cat victim later")).output()).isEqualTo("preciousy\n");
  }

  @Test
  void noBackupIsOfferedWhileWorkIsInProgress() {
    AtomicBoolean replaced = new AtomicBoolean();
    desk.shell("bash").act(pane -> pane.steps().begin(() -> replaced.set(true)));
    Steps.Work work = desk.get(pane -> pane.steps().begin(() -> {}));
    assertThat(replaced).isTrue();
    desk.keys("rm victim\r").answer(Answer.CANCEL);
    desk.act(_ -> work.end());
    desk.keys("rm victim\r").await("another question", () -> desk.questions.size() == 2);
    assertThat(desk.questions).map(q -> q.backUp().isPresent()).containsExactly(false, true);
  }

  private Step<Passage> write(String file, Duration patience) {
    String home = desk.home.toString();
    Request request =
        Request.of(
            ToolUse.of("write_file", ToolUse.Kind.WRITE, home + "/" + file),
            Standing.of("tester", Mode.DEFAULT, home),
            Surroundings.local(home, Variables.atLeast(Map.of())));
    var details = new Question.Details("+" + file, List.of());
    return desk.get(pane -> pane.steps().ask(request, details, patience));
  }
}
