package dev.gatemux.panes.hold.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.panes.hold.steps.Result.Ending;
import dev.gatemux.panes.pane.Desk;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs in the pane's own shell. dash has no hook, and no line editor. */
@Execution(ExecutionMode.CONCURRENT)
class JobsTest {
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish", "dash"})
  @interface InEachShell {}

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

  @InEachShell
  void returnsOutputAndExitCodeWithOneRowEach(String shell) {
    desk.shell(shell);
    Samples.check(desk);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh"})
  void needsNoBracketedPaste(String shell) {
    desk.rc("bash", "bind 'set enable-bracketed-paste off'")
        .rc("zsh", "unset zle_bracketed_paste")
        .shell(shell);
    Samples.check(desk);
  }

  @InEachShell
  void anyTextArrivesAsItWasGiven(String shell) {
    desk.shell(shell);
    Samples.checkRandomTexts(desk, new Random(shell.hashCode()));
  }

  @InEachShell
  void theLongestCommandArrivesWhole(String shell) {
    String text = "word ".repeat((Wording.LONGEST - 30) / 5);
    assertThat(ran(desk.shell(shell), "echo '" + text + "' > long").exitCode()).hasValue(0);
    assertThat(desk.read("long").equals(text + "\n")).isTrue();
  }

  @InEachShell
  void hugeOutputKeepsItsHeadAndTail(String shell) {
    Result result = ran(desk.shell(shell), "seq 200000");
    assertThat(result.trimmed()).isTrue();
    assertThat(result.output())
        .startsWith("1\n2\n")
        .contains("\n[output trimmed: ")
        .endsWith("\n199999\n200000\n")
        .hasSizeLessThan(33_000);
  }

  @InEachShell
  void aBlockStopsAtItsFirstFailureAndKeepsItsState(String shell) {
    desk.shell(shell);
    assertThat(block("mkdir sub\n# a comment\ncd sub; export KEPT=yes\n").succeeded()).isTrue();
    Result failed = block("echo $KEPT > kept\nsh -c 'exit 3'\ntouch after");
    assertThat(failed.exitCode()).hasValue(3);
    assertThat(block("false; touch after").exitCode()).hasValue(1);
    assertThat(block("cat <<EOF >note; false\nbody\nEOF\ntouch after").exitCode()).hasValue(1);
    assertThat(desk.read("sub/kept") + desk.read("sub/note")).isEqualTo("yes\nbody\n");
    assertThat(desk.exists("sub/after")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "dash"})
  void errexitStopsAJobButNotTheShell(String shell) {
    assertThat(ran(desk.shell(shell), "set -e\nfalse\ntouch after").exitCode()).hasValue(1);
    assertThat(block("set -eu\nkept=yes\nfalse\ntouch after").exitCode()).hasValue(1);
    assertThat(block("set -e\nfor n in 1 2; do last=$n; done").exitCode()).hasValue(0);
    assertThat(ran(desk, "false").exitCode()).hasValue(1);
    assertThat(ran(desk, "echo $kept $last").output()).isEqualTo("yes 2\n");
    assertThat(desk.exists("after")).isFalse();
  }

  @InEachShell
  void badInputIsNamedAndNothingRuns(String shell) {
    desk.shell(shell);
    List<String> bad =
        List.of(" \n", "touch a\rb", "touch a\u001b[201~", "touch a\u009b", "touch a; echo 'b");
    for (String command : bad) {
      Result result = ran(desk, command);
      assertThat(result.ending()).as(command).isEqualTo(Ending.BAD_INPUT);
      assertThat(result.remark()).matches("The command (is empty|holds|is unfinished)[ -~]+");
    }
    assertThat(ran(desk, "x".repeat(Wording.LONGEST + 1)).remark()).contains("longer than");
    assertThat(desk.rows()).isEmpty();
    assertThat(desk.exists("a")).isFalse();
  }

  @InEachShell
  void aSyntaxErrorAsksAndLeavesThePaneUsable(String shell) {
    Step<Result> step = desk.shell(shell).agent("echo )");
    desk.answer(Answer.RUN);
    assertThat(desk.end(step).succeeded()).isFalse();
    assertThat(desk.end(step).output()).containsIgnoringCase(")");
    assertThat(ran(desk, "echo on").output()).isEqualTo("on\n");
  }

  /** The gate's parser reads this line, and fish refuses it before its hook would ask. */
  @Test
  void aLineThatTheShellRejectsIsCleared() {
    assertThat(ran(desk.shell("fish"), "echo a | exec true").ending()).isEqualTo(Ending.BAD_INPUT);
    assertThat(ran(desk, "echo on").output()).isEqualTo("on\n");
    assertThat(desk.logged("exec")).containsExactly("declined echo a | exec true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh"})
  void aPromptInViCommandModeTakesAJobAsText(String shell) {
    desk.rc("bash", "set -o vi").rc("zsh", "bindkey -v").shell(shell).keys(Desk.ESCAPE);
    assertThat(ran(desk, "echo hi").output()).as(desk.toString()).isEqualTo("hi\n");
  }

  @Test
  void aJobWaitsForANewShell() {
    desk.rc("bash", "until [ -e go ]; do sleep 0.02; done").environment.put("SHELL", "/bin/bash");
    Step<Result> step = desk.open().agent("echo hi");
    desk.write("go", "");
    assertThat(desk.end(step).output()).isEqualTo("hi\n");
  }

  @InEachShell
  void aQuestionShowsTheCommandAsGiven(String shell) {
    String command = "echo 'hi!'\nrm victim";
    Step<Result> declined = desk.shell(shell).agent(command);
    assertThat(desk.answer(Answer.SKIP).command()).isEqualTo(command);
    assertThat(desk.end(declined).passage().answer()).contains(Answer.SKIP);
    assertThat(desk.exists("victim")).isTrue();
    Step<Result> approved = desk.agent(command);
    desk.answer(Answer.RUN);
    assertThat(desk.end(approved).output()).isEqualTo("hi!\n");
    assertThat(desk.logged("")).containsExactly("declined " + command, "confirmed " + command);
    assertThat(desk.exists("victim")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void theShellsAliasesAreSeenThrough(String shell) {
    Step<Result> step = desk.rc(shell, "alias tidy='rm victim'").shell(shell).agent("true\ntidy");
    desk.answer(Answer.CANCEL);
    assertThat(desk.end(step).ending()).isEqualTo(Ending.REFUSED);
    assertThat(desk.exists("victim")).isTrue();
  }

  @Test
  void whatFishMakesOfAnAbbreviationIsJudged() {
    Step<Result> step = desk.rc("fish", "abbr -a tidy rm victim").shell("fish").agent("tidy");
    assertThat(desk.awaitQuestion().author()).isEqualTo(Author.AGENT);
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
    assertThat(desk.end(step).ending()).isEqualTo(Ending.REFUSED);
  }

  @InEachShell
  void anEditedStepIsThePersons(String shell) {
    Step<Result> step = desk.shell(shell).agent("rm victim");
    desk.awaitQuestion();
    desk.act(pane -> pane.question().orElseThrow().edit("rm victim "));
    desk.act(pane -> pane.question().orElseThrow().edit("cat victim"));
    assertThat(desk.end(step).output()).isEqualTo("precious");
    assertThat(desk.rows())
        .map(row -> row.outcome().word() + " " + row.author().word() + " " + row.command())
        .containsExactly("declined agent rm victim", "ran typed cat victim");
  }

  @InEachShell
  void aHalfTypedLineIsWaitedFor(String shell) {
    desk.shell(shell).keys("echo mine > ");
    Step<Result> step = desk.agent("echo theirs");
    desk.await("a notice", () -> desk.notices.toString().contains("unfinished line"));
    desk.keys("own\r");
    assertThat(desk.end(step).output()).isEqualTo("theirs\n");
    assertThat(desk.read("own")).isEqualTo("mine\n");
  }

  @InEachShell
  void aStrayAnswerAtThePromptDoesNotStallAnAgent(String shell) {
    desk.shell(shell).keys("yy");
    assertThat(desk.end(desk.agent("echo theirs")).output()).isEqualTo("theirs\n");
    assertThat(desk.logged("yy")).isEmpty();
  }

  @InEachShell
  void aLineThatWantsMoreIsWaitedFor(String shell) {
    desk.shell(shell).keys("echo mine \\\r");
    assertThat(desk.end(hurried("touch theirs")).ending()).isEqualTo(Ending.BUSY);
    desk.keys("> own\r").await("the file", () -> desk.exists("own"));
    assertThat(ran(desk, "cat own").output()).isEqualTo("mine\n");
    assertThat(desk.exists("theirs")).isFalse();
  }

  @InEachShell
  void keysTypedDuringAJobAreNotJoinedToTheNext(String shell) {
    Step<Result> first = desk.shell(shell).agent("sh -c 'until [ -e go ]; do sleep 0.02; done'");
    desk.await("its start", first.started()::isDone).keys("echo mine");
    Step<Result> second = hurried("touch theirs");
    desk.write("go", "");
    assertThat(desk.end(second).ending()).as(desk.toString()).isEqualTo(Ending.BUSY);
    desk.keys(" > own\r").await("the file", () -> desk.exists("own"));
    assertThat(ran(desk, "cat own").output()).isEqualTo("mine\n");
  }

  @InEachShell
  void aRunningProgramGetsNoKeysThoughItLooksLikeAPrompt(String shell) {
    desk.write("mimic", "printf 'ready\\nhere$ '; cat > heard");
    desk.shell(shell).keys("sh mimic\r").awaitText("ready");
    Result result = desk.end(hurried("echo secret"));
    assertThat(result.ending()).isEqualTo(Ending.BUSY);
    assertThat(desk.logged("secret")).containsExactly("declined echo secret");
    desk.keys("\r\u0004");
    assertThat(ran(desk, "cat heard").output()).isEqualTo("\n");
  }

  @InEachShell
  void aCancelAndATimeOutInterrupt(String shell) {
    desk.shell(shell).write("slow", "echo begun; sleep 600");
    Step<Result> step = desk.agent("sh slow");
    desk.awaitText("begun").act(_ -> step.cancel(Answer.WITHDRAWN));
    assertThat(desk.end(step).ending()).isEqualTo(Ending.CANCELLED);
    assertThat(desk.end(step).output()).startsWith("begun\n");
    Job slow = Job.ofAgent("sleep 600", () -> Desk.UNASKED, Duration.ofSeconds(1), LONG);
    assertThat(desk.end(desk.start(slow)).ending()).isEqualTo(Ending.TIMED_OUT);
    assertThat(ran(desk, "echo on").output()).isEqualTo("on\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void aFullScreenProgramThatIgnoresInterruptsIsEnded(String shell) {
    desk.shell(shell).write("deaf", "trap '' INT TERM; printf '\\033[?1049hbegun\\n'; sleep 600");
    Step<Result> step = desk.agent("sh deaf");
    desk.awaitText("begun").act(_ -> step.cancel(Answer.WITHDRAWN));
    assertThat(desk.end(step).exitCode()).hasValue(137);
    assertThat(ran(desk, "echo on").output()).isEqualTo("on\n");
  }

  @InEachShell
  void aJobCancelledAtAnyMomentHasOneRowAndLeavesThePaneUsable(String shell) {
    desk.shell(shell);
    for (int turns = 0; turns < 4; turns++) {
      String command = "sleep 60" + turns;
      Step<Result> step = desk.agent(command);
      for (int turn = 0; turn < turns * turns * 3; turn++) {
        desk.screen();
      }
      desk.act(_ -> step.cancel(Answer.WITHDRAWN));
      assertThat(desk.end(step).ending()).isIn(Ending.REFUSED, Ending.CANCELLED);
      assertThat(desk.logged(command)).hasSize(1);
      assertThat(ran(desk, "echo on").output()).as(desk.toString()).isEqualTo("on\n");
    }
  }

  @InEachShell
  void aCommandThatExitsTheShellEndsWithIt(String shell) {
    Step<Result> exit = desk.shell(shell).agent("echo bye; exit 7");
    Step<Result> next = desk.agent("echo next");
    assertThat(desk.end(exit).ending()).isEqualTo(Ending.PANE_ENDED);
    assertThat(desk.end(exit).exitCode()).hasValue(7);
    assertThat(desk.end(exit).output()).startsWith("bye\n");
    assertThat(desk.end(next).passage().answer()).contains(Answer.CLOSED);
  }

  @Test
  void aNestedShellTakesTheNextJobs() {
    assertThat(ran(desk.shell("bash"), "dash").ending()).isEqualTo(Ending.NEW_PROMPT);
    assertThat(ran(desk, "echo $0").output()).isEqualTo("dash\n");
    assertThat(ran(desk, "exit").ending()).isEqualTo(Ending.NEW_PROMPT);
    assertThat(ran(desk, "echo ${BASH_VERSION+bash}").output()).isEqualTo("bash\n");
  }

  @InEachShell
  void jobsTakeTurnsAndEachReadsDryRun(String shell) {
    desk.shell(shell);
    List<Step<Result>> steps = new ArrayList<>();
    for (String command : List.of("echo 1", "rm victim", "touch new")) {
      steps.add(desk.agent(command));
    }
    desk.awaitQuestion();
    desk.gate.controls().setDryRun(true);
    desk.answer(Answer.RUN);
    assertThat(steps)
        .map(step -> desk.end(step).passage().outcome())
        .containsExactly(Outcome.RAN, Outcome.DRY_RUN, Outcome.DRY_RUN);
    assertThat(List.of(desk.exists("victim"), desk.exists("new"))).containsExactly(true, false);
  }

  @InEachShell
  void aBlockedCommandOfAnAgentRaisesNoDialog(String shell) {
    Job job = Job.ofAgent("touch new", () -> Desk.UNASKED.withMode(Mode.PLAN), LONG, LONG);
    Result result = desk.end(desk.shell(shell).start(job));
    assertThat(result.passage().outcome()).isEqualTo(Outcome.BLOCKED);
    assertThat(ran(desk, "ls new").succeeded()).isFalse();
    desk.assertNeverAsked();
  }

  private Step<Result> hurried(String command) {
    return desk.start(Job.ofAgent(command, () -> Desk.UNASKED, Duration.ofSeconds(1), LONG));
  }

  private Result block(String text) {
    return desk.end(desk.start(Job.ofBlock(text)));
  }

  private static Result ran(Desk desk, String command) {
    return desk.end(desk.agent(command));
  }
}
