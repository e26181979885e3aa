package dev.gatemux.panes.hold.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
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

/** bash's DEBUG trap and PROMPT_COMMAND, on which preexec hooks and timers are built. */
@Execution(ExecutionMode.CONCURRENT)
class DebugTrapTest {
  /** The scheme of bash-preexec: the prompt arms the trap, and the next command disarms it. */
  private static final String PREEXEC =
      """
      before() {
        [[ $armed && $BASH_COMMAND != after ]] || return 0
        armed=
        echo "before $(history 1 | cut -c8-), status $1, last word $2" >> ~/calls
      }
      after() { echo "after $?" >> ~/calls; armed=; }
      """;

  private static final String LIQUID_PROMPT = "/usr/share/liquidprompt/liquidprompt";
  private static final String TRAP = "trap 'before $? \"$_\"' DEBUG";
  private static final String ARM = "PROMPT_COMMAND='after; armed=1'; ";

  private Desk desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new Desk(scratch);
    desk.write("victim", "precious");
  }

  @AfterEach
  void getUp() {
    desk.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ARM + TRAP,
        ARM + "trap 'before $? \"$_\" # a comment' DEBUG",
        ARM + "set -u -o vi; armed=; " + TRAP,
        ARM + "shopt -s extdebug; " + TRAP,
        // As bash-preexec does it: at the first prompt, with the arming in a slot of its own.
        "install() { PROMPT_COMMAND=after; PROMPT_COMMAND+=(armed=1); "
            + TRAP
            + "; }; "
            + "PROMPT_COMMAND=install"
      })
  void preexecAndPrecmdFireOnceWithTheUsersCommandAndStatus(String rc) {
    desk.rc("bash", PREEXEC + rc).shell("bash").run("true").run("true word").awaitPrompt();
    desk.write("calls", "");
    desk.run("false again").keys("rm victim\r").answer(Answer.CANCEL);
    desk.awaitPrompt().keys("rm victim\r").answer(Answer.RUN);
    desk.awaitGone("victim").awaitExit("rm victim");
    assertThat(desk.read("calls").lines())
        .containsExactly(
            "before false again, status 0, last word word",
            "after 1",
            "before rm victim, status 1, last word again",
            "after 0");
  }

  @Test
  void aTrapSeesNoCommandOfTheHooks() {
    desk.rc("bash", "trap 'echo \"$BASH_COMMAND\" >> ~/traced' DEBUG").shell("bash");
    desk.write("traced", "");
    desk.run("true one").run("true two");
    assertThat(desk.read("traced")).isEqualTo("true one\ntrue two\n");
  }

  @Test
  void liquidPromptStartsItsClockAtTheCommand() {
    desk.rc("bash", "LP_PS1_POSTFIX='here$ '\n" + AddOn.source(LIQUID_PROMPT));
    // It counts in SECONDS, so this second prompt stands for a long pause in the typing.
    desk.rc("bash", "PS2='${none[SECONDS += 500]}more> '").shell("bash").run("true");
    desk.keys("true \\\r").awaitPrompt("more>").keys("slowly\r").awaitPrompt();
    assertThat(desk.screen()).doesNotContainPattern("8m ?\\d+s");
    desk.run("((SECONDS += 500))").awaitScreen(s -> s.matches("(?s).*8m ?\\d+s.*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"readonly PROMPT_COMMAND='history -a'", "BLE_VERSION=0.4"})
  void aShellWithNoRoomForTheHookIsWatched(String rc) {
    desk.rc("bash", rc).shell("bash").awaitState(HoldState.WATCHED);
    desk.keys("rm victim\r").answer(Answer.CANCEL);
    assertThat(desk.settle().exists("victim")).isTrue();
    assertThat(desk.get(Pane::holdState)).isEqualTo(HoldState.WATCHED);
    assertThat(desk.screen()).doesNotContain("bash:");
  }
}
