package dev.gatemux.panes.pane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.hold.line.Fate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An exception on a line's way refuses that line, and the pane goes on. */
@Execution(ExecutionMode.CONCURRENT)
class FaultsTest {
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
    "bash, floor",
    "zsh, floor",
    "fish, floor",
    "dash, floor",
    "bash, attended",
    "dash, attended"
  })
  void beforeTheQuestionItMeansNo(String shell, String call) throws Exception {
    desk.shell(shell).failIn(call);

    assertThat(desk.script("rm victim\rtouch queued\r")).isEqualTo(Fate.DECLINED);

    assertThat(desk.mend()).isNotEmpty();
    desk.keys("\u0015").settle();
    assertThat(desk.exists("victim") && !desk.exists("queued")).isTrue();
    desk.keys("rm victim\r").answer(Answer.RUN);
    desk.awaitGone("victim");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void inWhatShowsThePaneItChangesNoOutcome(String shell) {
    desk.shell(shell).failIn("changed", "notice");

    desk.keys("rm victim\rtouch queued\r").answer(Answer.CANCEL);
    desk.awaitRow("rm victim");
    desk.settle().keys("rm victim\r").answer(Answer.RUN);

    desk.awaitGone("victim");
    assertThat(desk.mend()).isNotEmpty();
    assertThat(desk.logged("victim")).containsExactly("declined rm victim", "confirmed rm victim");
  }

  @Test
  void inTheTerminalItResetsTheScreen() {
    desk.shell("bash").failIn("bell");

    desk.keys("printf '\\a'\r").await("a notice", () -> !desk.notices.isEmpty());

    assertThat(desk.mend()).hasSize(1);
    assertThat(desk.notices.getFirst()).contains("was reset");
    desk.keys("rm victim\r").answer(Answer.RUN);
    desk.awaitGone("victim");
  }

  @Test
  void inAProgramsLastOutputItLeavesNoZombie() {
    desk.failIn("output").open("sh", "-c", "seq 5000; exit 3");

    desk.await("its end", () -> desk.get(Pane::exitStatus).isPresent());

    assertThat(desk.mend()).isNotEmpty();
    assertThat(desk.get(Pane::exitStatus)).hasValue(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void aShellWhoseHookCannotBeWrittenIsStillHeld(String shell) throws IOException {
    Files.createFile(Files.createDirectories(desk.sockets).resolve("hooks"));

    desk.shell(shell).awaitState(HoldState.WATCHED).keys("rm victim\r").answer(Answer.CANCEL);

    assertThat(desk.settle().exists("victim")).isTrue();
  }

  @Test
  void aHookThatACrashLeftEmptyIsWrittenAgain() throws IOException {
    desk.shell("bash").act(Pane::close);
    try (Stream<Path> files = Files.walk(desk.sockets)) {
      Files.writeString(files.filter(Files::isRegularFile).findFirst().orElseThrow(), "");
    }

    desk.shell("bash").awaitState(HoldState.EXACT);
  }
}
