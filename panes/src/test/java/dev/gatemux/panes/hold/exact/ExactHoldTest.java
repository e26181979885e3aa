package dev.gatemux.panes.hold.exact;

import static dev.gatemux.panes.pane.Desk.CTRL_C;
import static dev.gatemux.panes.pane.Desk.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import dev.gatemux.panes.pane.Desk;
import dev.gatemux.panes.pane.Pane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.IntStream;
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

@Execution(ExecutionMode.CONCURRENT)
class ExactHoldTest {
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

  @InEachShell
  void reportsExitCodesAndKeepsTheShellsOwn(String shell) {
    desk.shell(shell).run("sh -c 'exit 7' last");
    desk.run(shell.equals("fish") ? "echo [$status last]" : "echo \"[$? $_]\"")
        .awaitText("[7 last]");
    assertThat(desk.awaitExit("sh -c 'exit 7' last")).isEqualTo(7);
    assertThat(desk.run("exit 3").awaitExit("exit 3")).isEqualTo(3);
  }

  @InEachShell
  void aCommandOfSeveralLinesIsOneRow(String shell) {
    boolean fish = shell.equals("fish");
    desk.shell(shell).keys(fish ? "if true\recho a\rend\r" : "if true\rthen echo a\rfi\r").settle();
    desk.paste("echo b\necho c").keys("\r").settle();
    assertThat(desk.logged("echo a"))
        .containsExactly(fish ? "ran if true\necho a\nend" : "ran if true\nthen echo a\nfi");
    assertThat(desk.logged("echo b")).containsExactly("ran echo b\necho c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo \"a\nb\"", "echo a \\\nb", "cat <<E\na\nE", "echo 'a\n\nb'"})
  void bashTakesALineThatGoesOnInsideAWordOrADocument(String command) {
    desk.shell("bash").keys(command.replace('\n', '\r') + "\r").settle();
    assertThat(desk.screen()).doesNotContain("syntax error");
    assertThat(desk.awaitExit(command)).isZero();
  }

  @InEachShell
  void aCommandRightBehindCtrlCArrivesWhole(String shell) {
    desk.shell(shell).settle().keys(Desk.CTRL_C + "touch first\r");
    assertThat(desk.awaitExit("touch first")).isZero();
    desk.keys("rm victim\r").awaitQuestion();
    desk.act(
        pane -> {
          pane.question().orElseThrow().answer(Answer.CANCEL);
          var _ = pane.input(Keys.bytes(Desk.CTRL_C + "touch second\r"), Author.TYPED);
        });
    assertThat(desk.awaitExit("touch second")).isZero();
    assertThat(desk.exists("victim")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cat | sh", "cat - | bash", "tee log | sh"})
  void aShellThatIsFedTheKeysThroughAPipeIsWatched(String line) {
    desk.shell("bash").keys(line + "\r").awaitState(HoldState.WATCHED);
    assertThat(desk.keys("rm victim\r").answer(Answer.CANCEL).command()).isEqualTo("rm victim");
    desk.keys(Desk.CTRL_C).awaitState(HoldState.EXACT);
    assertThat(desk.exists("victim")).isTrue();
  }

  @InEachShell
  void judgesInTheShellsOwnFolder(String shell) {
    desk.write("sub/only-here", "x");
    desk.shell(shell).run("echo a > only-here").run("cd sub").keys("echo a > only-here\r");
    assertThat(desk.awaitQuestion().folder()).endsWith("/sub");
    assertThat(desk.get(Pane::folder)).endsWithRaw(Path.of("sub"));
  }

  @InEachShell
  void aRefusedLineIsOneUpAwayAndWhatFollowedIsDropped(String shell) {
    desk.shell(shell).keys("rm victim\rtouch trace\r").answer(Answer.CANCEL);
    desk.await("a notice", () -> !desk.notices.isEmpty()).awaitPrompt();
    desk.keys(UP).awaitPrompt("rm victim").keys("\r").answer(Answer.RUN);
    desk.awaitGone("victim").settle();
    assertThat(desk.exists("trace")).isFalse();
    assertThat(desk.notices).containsExactly("The input behind that line was dropped");
  }

  @InEachShell
  void whatWasTypedAheadBehindARefusalIsDroppedToo(String shell) {
    desk.shell(shell);
    desk.write("wait", "until [ -e go ]; do sleep 0.05; done");
    desk.keys("sh wait\r").awaitState(HoldState.OFF);
    desk.keys("rm victim\rtouch trace\rtouch tr").awaitText("touch trace").write("go", "");
    desk.answer(Answer.CANCEL);
    desk.settle();
    assertThat(desk.logged("touch")).isEmpty();
    assertThat(desk.notices).isNotEmpty();
  }

  @InEachShell
  void keysSentRightAfterAnAnswerAreKept(String shell) {
    desk.shell(shell).keys("rm victim\r").awaitQuestion();
    desk.act(
        pane -> {
          pane.question().orElseThrow().answer(Answer.CANCEL);
          pane.place("echo safer");
        });
    desk.awaitPrompt("here$ echo safer");
    assertThat(desk.logged("safer")).isEmpty();
  }

  @InEachShell
  void placesSeveralLinesWithoutRunningThem(String shell) {
    desk.environment.put("SHELL", Programs.require(shell).toString());
    desk.open().act(pane -> pane.place("touch a\ntouch b"));
    desk.awaitPrompt("touch b");
    assertThat(desk.rows()).isEmpty();
    desk.keys("\r").await("both to run", () -> desk.exists("a") && desk.exists("b"));
  }

  @InEachShell
  void dryRunLogsEveryLineAndRunsNone(String shell) {
    desk.shell(shell).gate.controls().setDryRun(true);
    desk.keys("touch trace\rrm victim\r").awaitRow("rm victim");
    desk.gate.controls().setDryRun(false);
    desk.settle();
    assertThat(desk.logged("r")).startsWith("dry-run touch trace", "dry-run rm victim");
    assertThat(desk.exists("trace")).isFalse();
    assertThat(desk.exists("victim")).isTrue();
    desk.assertNeverAsked();
  }

  @InEachShell
  void aBlockLeavesANoticeThatHoldsNothing(String shell) {
    desk.shell(shell).gate.controls().setProfile(Profile.LOCKED_DOWN);
    desk.keys("rm victim\r").awaitQuestion();
    assertThat(desk.get(Pane::question).orElseThrow().blocked()).isTrue();
    desk.settle();
    assertThat(desk.logged("victim")).containsExactly("blocked rm victim");
  }

  @InEachShell
  void ctrlCAndAResizeWhileWaiting(String shell) {
    desk.shell(shell).keys("rm victim\r").awaitQuestion();
    desk.keys(CTRL_C).settle().keys("rm victim\r").awaitQuestion();
    desk.act(pane -> pane.resize(60, 20));
    desk.act(pane -> pane.resize(70, 22));
    desk.answer(Answer.RUN);
    desk.awaitGone("victim");
    assertThat(desk.logged("victim")).containsExactly("declined rm victim", "confirmed rm victim");
  }

  @InEachShell
  void aScriptLearnsTheFateOfItsLines(String shell) throws Exception {
    desk.environment.put("SHELL", Programs.require(shell).toString());
    desk.rc(shell, "sleep 0.3").detach();
    assertThat(desk.open().script("rm victim\r")).isEqualTo(Fate.DECLINED);
    assertThat(desk.script("touch made\r")).isEqualTo(Fate.SENT);
    assertThat(desk.awaitRow("touch made").author()).isEqualTo(Author.SCRIPT);
    desk.settle().gate.controls().setProfile(Profile.LOCKED_DOWN);
    assertThat(desk.script("rm victim\r")).isEqualTo(Fate.BLOCKED);
    desk.settle().assertNeverAsked();
    assertThat(desk.exists("victim")).isTrue();
  }

  @InEachShell
  void linesSentToABusyPaneKeepTheirAuthors(String shell) throws Exception {
    desk.write("wait", "until [ -e go ]; do sleep 0.05; done");
    desk.shell(shell).run("echo $FISH_VERSION > version");
    // fish 4 reads all waiting input at once, so its lines share the last Enter's author.
    Author second = desk.read("version").matches("(?s)[4-9].*") ? Author.TYPED : Author.SCRIPT;
    desk.keys("sh wait\r").awaitState(HoldState.OFF).keys("echo one\r");
    assertThat(desk.script("echo two\r")).isEqualTo(Fate.SENT);
    desk.keys("echo three\r").awaitText("echo three").write("go", "");
    assertThat(Stream.of("three", "two", "one").map(word -> desk.awaitRow("echo " + word).author()))
        .containsExactly(Author.TYPED, second, Author.TYPED);
  }

  @Test
  void aScriptNeitherWaitsForAPersonNorAnswersForOne() throws Exception {
    assertThat(desk.shell("bash").script("rm victim\r")).isEqualTo(Fate.WAITING);
    assertThat(desk.script("y\r")).isEqualTo(Fate.WAITING);
    assertThat(desk.answer(Answer.CANCEL).author()).isEqualTo(Author.SCRIPT);
    assertThat(desk.settle().exists("victim")).isTrue();
  }

  @InEachShell
  void aQuestionIsDeclinedWhenItsPaneCloses(String shell) {
    desk.rc(shell, shell.equals("fish") ? "" : "trap '' HUP");
    desk.shell(shell).keys("rm victim\r").awaitQuestion();
    desk.act(Pane::close);
    assertThat(desk.awaitRow("rm victim").outcome()).isEqualTo(Outcome.DECLINED);
    desk.await("the shell to end", () -> desk.get(Pane::exitStatus).isPresent());
    assertThat(desk.exists("victim")).isTrue();
  }

  @InEachShell
  void aServerThatIsGoneMeansNo(String shell) {
    String lose = shell.equals("fish") ? "set __gatemux_requests gone" : "__gatemux_requests=gone";
    desk.shell(shell).keys(lose + "\r").awaitRow(lose);
    desk.awaitScreen(screen -> screen.split("here\\$").length > 2).keys("touch trace\r");
    desk.awaitScreen(screen -> screen.split("here\\$").length > 3);
    assertThat(desk.exists("trace")).isFalse();
  }

  @InEachShell
  void outlivesACleanerOfTheSocketFolder(String shell) throws IOException {
    desk.shell(shell);
    try (Stream<Path> files = Files.walk(desk.sockets)) {
      files.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    }
    desk.keys("rm victim\r").answer(Answer.RUN);
    desk.awaitGone("victim").act(Pane::close);
    desk.shell(shell).awaitState(HoldState.EXACT);
  }

  @ParameterizedTest
  @CsvSource({
    "bash, .bash_profile, shopt -q login_shell && [[ ! -o posix && $HISTFILE == ~/.bash_history ]]",
    "zsh, .zprofile, [[ -o login ]]",
    "fish, .config/fish/conf.d/login.fish, status is-login"
  })
  void aLoginShellReadsItsProfileAndIsHeld(String shell, String profile, String isLogin) {
    Programs.require(shell);
    desk.write(profile, (shell.equals("bash") ? ". ~/.bashrc\n" : "") + "touch profiled\n");
    desk.open(shell + " -l").awaitPrompt().awaitState(HoldState.EXACT);
    assertThat(desk.run(isLogin).awaitExit(isLogin)).isZero();
    assertThat(desk.exists("profiled")).isTrue();
    desk.keys("rm victim\r").answer(Answer.CANCEL);
  }

  @InEachShell
  void leavesNothingInTheEnvironmentOrDescriptors(String shell) throws IOException {
    desk.shell(shell).run("env > env").run("ls /proc/self/fd > fds");
    assertThat(desk.read("env")).doesNotContainIgnoringCase("gatemux_").doesNotContain("ZDOTDIR");
    assertThat(desk.read("fds").lines()).containsExactly("0", "1", "2", "3");
  }

  @Test
  void zshKeepsTheUsersOwnFolderOfDotFiles() {
    desk.write("dots/.zshenv", "from=dots");
    desk.write("dots/.zshrc", "PS1='here$ '");
    desk.environment.put("ZDOTDIR", desk.home + "/dots");
    desk.shell("zsh").run("echo $from-${ZDOTDIR:t}").awaitText("dots-dots");
  }

  @InEachShell
  void marksPromptsAndOutput(String shell) {
    desk.shell(shell).run("echo out").awaitText("\nout\nhere$");
    String marks =
        desk.get(
            pane ->
                IntStream.range(0, 3)
                    .mapToObj(pane.terminal()::row)
                    .map(row -> row.promptColumn() == 0 ? "A" : row.startsOutput() ? "C" : "-")
                    .reduce("", String::concat));
    assertThat(marks).isEqualTo("ACA");
  }

  @ParameterizedTest
  @CsvSource({
    "bash, read -e -p 'name? ' x",
    "zsh, vared -p 'name? ' -c x",
    "fish, read -P 'name? ' x"
  })
  void anAnswerToTheShellsOwnReadIsNoCommand(String shell, String read) {
    desk.shell(shell).keys(read + "\r").awaitScreen(screen -> screen.contains("\nname?"));
    desk.keys("rm victim\r").awaitExit(read);
    desk.run("echo \"<$x>\"").awaitText("<rm victim>").assertNeverAsked();
  }

  @Test
  void bashKeepsTheUsersTrapsAndPromptCommand() throws IOException {
    desk.rc("bash", "trap 'echo mine' INT; PROMPT_COMMAND='echo $? >> codes'");
    desk.shell("bash").run("false").keys("rm \\\rvictim\r").answer(Answer.CANCEL);
    desk.settle().run("trap -p INT").awaitText("trap -- 'echo mine' SIGINT");
    assertThat(desk.read("codes")).startsWith("0\n1\n");
  }

  @Test
  void zshKeepsTheUsersTrapAndHooks() {
    desk.rc(
        "zsh", "TRAPINT() { return 130 }; note() { echo $? >> codes }; precmd_functions+=(note)");
    desk.shell("zsh").run("false").keys("rm victim\r").answer(Answer.CANCEL);
    assertThat(desk.run("functions TRAPINT").awaitExit("functions TRAPINT")).isZero();
    assertThat(desk.read("codes")).startsWith("0\n1\n");
  }

  @Test
  void bashHidesTheHookFromADebugTrapAndATrace() {
    desk.rc("bash", "trap '[[ -t 1 ]] && echo \"$BASH_COMMAND\" >> ~/traced' DEBUG").shell("bash");
    desk.run("set -x").run("true one").run("true two");
    assertThat(desk.read("traced")).endsWith("set -x\ntrue one\ntrue two\n");
    assertThat(desk.screen()).contains("+ true two").doesNotContain("gatemux");
  }

  @InEachShell
  void aContextFloorFollowsTheShellsVariables(String shell) {
    ContextFloor floor =
        new ContextFloor(null, new Glob("live"), Profile.PRODUCTION, Tint.RED, "LIVE");

    desk.guard(floor).shell(shell).run("export AWS_PROFILE=live");
    desk.await("the floor", () -> desk.get(Pane::contextFloor).isPresent());
    assertThat(desk.keys("./aws s3 mb s3://x\r").answer(Answer.CANCEL).profile())
        .isEqualTo(Profile.PRODUCTION);
    desk.run("export AWS_PROFILE=test")
        .await("no floor", () -> desk.get(Pane::contextFloor).isEmpty());
  }

  @Test
  void bashAsksAboutEachPartOfAPasteThatItHadToExpand() {
    desk.rc("bash", "HISTCONTROL=ignorespace").shell("bash").run("echo a");
    desk.paste("echo !$\n rm victim\ntouch trace").keys("\r").answer(Answer.CANCEL);
    desk.settle();
    assertThat(desk.exists("victim")).isTrue();
    assertThat(desk.exists("trace")).isFalse();
  }

  @Test
  void fishTakesAPagersSelectionWithoutRunningIt() {
    desk.write("victim2", "");
    desk.shell("fish").keys("rm victim\t").awaitText("victim2").keys("\t\t").awaitPrompt("victim2");
    desk.keys("\r").awaitScreen(screen -> screen.strip().equals("here$ rm victim2"));
    desk.assertNeverAsked();
    assertThat(desk.keys("\r").awaitQuestion().command().strip()).isEqualTo("rm victim2");
  }

  @ParameterizedTest
  @CsvSource({
    "bash, exec bash",
    "bash, exec dash",
    "bash, shopt -u promptvars",
    "bash, set +o emacs",
    "bash, unset PROMPT_COMMAND",
    "bash, zsh",
    "zsh, exec zsh",
    "zsh, bash",
    "fish, exec fish",
    "fish, fish"
  })
  void aShellThatTheHookDoesNotCoverIsWatched(String shell, String line) {
    desk.shell(shell).awaitState(HoldState.EXACT).keys(line + "\r").awaitState(HoldState.WATCHED);
    desk.keys("rm victim\r").answer(Answer.CANCEL);
    assertThat(desk.settle().exists("victim")).isTrue();
    desk.keys("rm victim\r").answer(Answer.RUN);
    desk.awaitGone("victim").settle();
    assertThat(desk.logged("victim"))
        .as("%s", desk)
        .containsExactly("declined rm victim", "confirmed rm victim");
  }

  @InEachShell
  void isOffWhileAnotherProgramHasTheKeys(String shell) {
    desk.shell(shell).keys("cat > notes\r").awaitState(HoldState.OFF);
    desk.await("cat", () -> desk.get(Pane::currentCommand).equals("cat"));
    desk.keys("rm victim\r\u0004").awaitState(HoldState.EXACT).assertNeverAsked();
    assertThat(desk.home.resolve("notes")).hasContent("rm victim");
  }
}
