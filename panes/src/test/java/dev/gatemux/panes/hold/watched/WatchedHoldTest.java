package dev.gatemux.panes.hold.watched;

import static dev.gatemux.panes.pane.Desk.CTRL_C;
import static dev.gatemux.panes.pane.Desk.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.pane.Desk;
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

/** The harder cases of one far bash. */
@Execution(ExecutionMode.CONCURRENT)
class WatchedHoldTest {
  private Trip trip;
  private Desk desk;

  @BeforeEach
  void prepare(@TempDir Path scratch) throws Exception {
    trip = new Trip(scratch, Far.BASH, "test-host");
    desk = trip.desk;
  }

  @AfterEach
  void end() throws IOException {
    trip.close();
  }

  @Test
  void aSafeLineGoesAheadOfItsEchoAndIsLoggedOnceThatComes() throws Exception {
    trip.connect().slow(2000, true);
    assertThat(desk.script("echo ahead\r")).isEqualTo(Fate.SENT);
    assertThat(desk.screen()).doesNotContain("ahead");
    assertThat(desk.logged("ahead")).isEmpty();
    assertThat(desk.awaitRow("echo ahead").host()).isEqualTo("test-host");
  }

  @Test
  void aRoutineLineRunsRaisedAndAScriptLearnsItsFate() throws Exception {
    trip.connect().desk.detach();
    assertThat(desk.script("mkdir x\r")).isEqualTo(Fate.SENT);
    assertThat(desk.awaitRow("mkdir x").tier()).isEqualTo(Tier.DESTRUCTIVE);
    assertThat(desk.script("rm victim\r")).isEqualTo(Fate.DECLINED);
    assertThat(desk.awaitRow("rm victim").author()).isEqualTo(Author.SCRIPT);
    desk.settle().assertNeverAsked();
    assertThat(trip.exists("x") && trip.exists("victim")).isTrue();
  }

  @Test
  void aRefusedLineIsOneUpAwayAndWhatFollowedIsDropped() throws IOException {
    trip.connect().slow(300, true).keys("rm victim\rtouch trace\r").answer(Answer.CANCEL);
    desk.keys(UP + "\r");
    assertThat(desk.answer(Answer.RUN).command()).isEqualTo("rm victim");
    desk.settle();
    assertThat(trip.exists("victim") || trip.exists("trace")).isFalse();
    assertThat(desk.notices).containsExactly("The input behind that line was dropped");
  }

  @Test
  void dryRunHoldsEvenSafeLines() throws IOException {
    trip.connect().slow(300, true).desk.gate.controls().setDryRun(true);
    desk.keys("echo o''ut\rtouch trace\r").awaitRow("touch trace");
    desk.gate.controls().setDryRun(false);
    assertThat(desk.settle().screen()).doesNotContain("out");
    assertThat(trip.exists("trace")).isFalse();
    assertThat(desk.logged("ut")).containsExactly("dry-run echo o''ut");
  }

  @Test
  void aSlowCompletionIsWaitedFor() throws IOException {
    trip.write(
        ".bashrc", "PS1='far$ '; slow() { sleep 1; COMPREPLY=(-delete); }; complete -F slow find");
    trip.connect().keys("find victim -\t\r");
    assertThat(desk.answer(Answer.RUN).command()).isEqualTo("find victim -delete");
    assertThat(desk.settle().screen()).doesNotContain("%");
    assertThat(trip.exists("victim")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"rm victim\r", "text\rmore\rrm victim\r", "rm \\\rvictim\r", UP + UP + "\r"})
  void whatIsTypedAheadOfABusyShellStillAsks(String keys) throws IOException {
    trip.write("wait", "echo busy; until [ -e go ]; do sleep 0.05; done");
    trip.write(".bashrc", "PS1='far$ '; history -s 'rm victim'");
    trip.connect()
        .start("cat victim | tee copy; sh wait")
        .awaitText("busy\n")
        .keys(keys)
        .answer(Answer.CANCEL);
    trip.write("go");
    desk.awaitScreen(screen -> screen.split("far\\$").length > 2).keys("\r").settle();
    assertThat(trip.exists("victim")).isTrue();
  }

  @Test
  void aFloorHoldsForCommandsTypedAheadButNotForText() throws IOException {
    trip.write("wait", "echo busy; until [ -e go ]; do sleep 0.05; done");
    desk.shell("bash").keys(trip.ssh("prod-1") + "\r").awaitPrompt("far$");
    trip.start("echo go; cat > notes")
        .awaitText("\ngo\n")
        .keys("touch x\r\u0004")
        .awaitText("touch x\nfar$");
    trip.start("sh wait").awaitText("busy\n").keys("y\rsome words\rtouch y\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("touch y");
    assertThat(desk.logged("touch")).doesNotContain("ran touch x", "confirmed touch x");
    assertThat(trip.read("notes")).isEqualTo("touch x\n");
  }

  @Test
  void aLongPasteIntoCatTakesNoRoundTripForEachLine() throws IOException {
    String text = "some text\n" + "it's a line; rm victim\n".repeat(20_000);
    trip.connect().start("stty -echo; echo go; cat > notes; stty echo").awaitText("\ngo\n");
    trip.slow(100, true).desk.paste(text).keys("\u0004").awaitPrompt("far$").assertNeverAsked();
    assertThat(trip.read("notes")).isEqualTo(text);
    desk.keys("rm victim\r").answer(Answer.CANCEL);
  }

  @Test
  void historyExpansionIsResolvedOrAskedAbout() throws IOException {
    trip.connect().start("echo victim").settle();
    trip.start("ls victim").awaitText("victim\nvictim\nfar$").keys("rm !$\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
    desk.keys("^ls^rm\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
    desk.keys("!ec\r");
    assertThat(desk.answer(Answer.CANCEL).reason()).contains("history");
  }

  @Test
  void aMatchThatASearchLeavesAtThePromptIsJudgedOnce() throws IOException {
    Programs.require("fzf");
    String picker =
        "pick() { READLINE_LINE=$(echo rm victim | fzf --height 8); }; bind -x '\"\\C-t\": pick'";
    trip.write(
        ".bashrc", "PS1='far$ '; set -o vi; history -s 'rm victim' ; history -s true\n" + picker);
    trip.connect().slow(300, true).keys(Desk.ESCAPE + "/vic\r\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
    desk.awaitPrompt("far$").keys("\u0014").awaitText("1/1").keys("\r\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
    assertThat(desk.settle().questions).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"# Password: ", "❯ Passwort: ", "me@box's password: ", "[sudo] mot de passe : "})
  void aQuestionThatStartsLikeAPromptIsStillAQuestion(String question) throws IOException {
    trip.write(
        "ask",
        "read -rsp \"%s\" a; echo; read -rp '$ Go on? ' b; echo $a $b > answers"
            .formatted(question));
    desk.shell("bash").keys(trip.ssh("prod-1") + "\r").awaitPrompt("far$");
    trip.slow(0, false).start("bash ask").awaitPrompt(question.strip());
    trip.keys("hunter2\r").awaitPrompt("Go on?");
    trip.keys("y\r").awaitPrompt("far$");
    assertThat(trip.read("answers")).isEqualTo("hunter2 y\n");
    assertThat(desk.rows()).hasSize(2);
  }

  @Test
  void aRecalledCommandOfSeveralLinesIsReadWholeInABurst() throws IOException {
    trip.write(".bashrc", "PS1='far$ '; history -s $'rm victim\\necho done'");
    trip.connect().slow(300, true).keys("true\r" + UP + UP + "\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim\necho done");
  }

  @Test
  void arrowsInAProgramsMenuAreLeftAlone() throws IOException {
    trip.write("menu", "printf 'rm victim\\nkeep it'; read -rs; echo; echo chosen");
    desk.shell("bash").keys(trip.ssh("prod-1") + "\r").awaitPrompt("far$");
    trip.start("bash menu").awaitText("keep it").keys(UP + "\r").awaitText("chosen");
    assertThat(desk.rows()).hasSize(2);
  }

  @Test
  void aLineFetchedByCtrlOIsJudged() throws IOException {
    trip.write(".bashrc", "PS1='far$ '; history -s 'echo a'; history -s 'rm victim'");
    trip.connect().slow(300, true).keys(UP + UP + "\u000f\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
  }

  @Test
  void withTheEchoOffOnlyADestructiveLineIsShown() throws IOException {
    trip.connect().start("read -rsp 'far$ ' x; echo got").awaitText("got\nfar$");
    desk.keys("touch hunter2\r").awaitText("far$ got").awaitPrompt("far$");
    trip.start("stty -echo").awaitText("-echo\nfar$").keys("rm victim\r");
    assertThat(desk.answer(Answer.CANCEL).reason()).contains("not echoed");
    assertThat(desk.logged("hunter2")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"READY ", "[me] ", "> ", "λ ", "me@box:~/a b$", "\\nline one\\n❯ ", "\\t \\# % "})
  void learnsAPromptOfAnyShape(String prompt) throws IOException {
    trip.write(".bashrc", "PS1='" + prompt + "'");
    desk.shell("bash").keys(trip.ssh("prod-1") + "\r").awaitState(HoldState.WATCHED);
    desk.await(
        "a prompt", () -> desk.beforeCursor().endsWith(prompt.substring(prompt.length() - 2)));
    assertThat(desk.keys("touch x\r").answer(Answer.RUN).command()).isEqualTo("touch x");
    desk.await("x", () -> trip.exists("x")).keys(UP + "y\r");
    assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("touch xy");
  }

  @Test
  void standsAsideForAProgramOfAnotherLanguage() throws IOException {
    trip.connect()
        .start(Programs.require("python3") + " -q")
        .awaitPrompt(">>>")
        .awaitState(HoldState.OFF);
    desk.keys("rm = 1\rrm -1 +41\rls = 2\r").awaitText("\n41").keys("\u0004");
    desk.awaitState(HoldState.WATCHED).assertNeverAsked();
    assertThat(desk.logged("= ")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm victim\r~.", "\r~.", CTRL_C + "\r~."})
  void theEscapeGetsThroughADeadLink(String keys) throws IOException {
    trip.connect().slow(20_000, false).keys(keys).awaitState(HoldState.EXACT).assertNeverAsked();
  }

  @Test
  void aFarTmuxsOwnPromptsAndModesAreLeftAlone(@TempDir Path scratch) throws Exception {
    try (Trip tmux = new Trip(scratch, Far.TMUX, "prod-1").connect()) {
      Desk there = tmux.keys("rm victim\r");
      there.answer(Answer.CANCEL);
      there.awaitPrompt(Far.TMUX.prompt).keys("\u0002,").awaitText("(rename-window)");
      there.keys("\u0015rm -r x\r").awaitText("0:rm -r x");
      there.keys("\u0002[").awaitText("[0/0]").keys(UP + "\u0005\r").keys("q\u0015");
      there.awaitScreen(screen -> !screen.contains("[0/0]")).keys("\u0002crm victim\r");
      assertThat(there.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
      assertThat(there.questions).as("%s", there).hasSize(2);
    }
  }

  @Test
  void aFarSuggestionIsNoPartOfTheLine(@TempDir Path scratch) throws Exception {
    try (Trip fish = new Trip(scratch, Far.FISH, "test-host").connect()) {
      fish.keys("echo a; rm -f nothing\r").answer(Answer.RUN);
      fish.desk
          .settle()
          .keys("cho a\u0001e\u0005\u007fa")
          .awaitText("far> echo a; rm -f nothing\n");
      fish.desk.keys("\r").awaitRow("echo a");
      assertThat(fish.desk.questions).hasSize(1);
    }
  }
}
