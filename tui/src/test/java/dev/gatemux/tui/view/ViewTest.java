package dev.gatemux.tui.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.session.Option;
import dev.gatemux.tui.dialog.Menu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real bash under the Work profile, seen and driven only through a client's terminal. */
class ViewTest {
  private static final String PREFIX = "\002";

  @TempDir private Path scratch;
  private Stage stage;
  private Seat seat;
  private Path victim;

  @BeforeEach
  void attach() throws IOException {
    stage = new Stage(scratch);
    victim = Files.createFile(stage.home().resolve("victim"));
    seat = stage.attach(80, 24, false);
    seat.sees(Stage.PROMPT, "exact");
  }

  @AfterEach
  void close() {
    stage.close();
  }

  @Test
  void theFirstScreenSaysOnlyWhatApplies() {
    assertThat(seat.text())
        .contains("Work", "C-b ? help")
        .doesNotContain("Personal", "Production", "DRY RUN", "Run anyway", "Blocked");
    assertThat("^&{}_~`,QWVYUZ|!".chars().filter(each -> seat.sent().indexOf(each) < 0))
        .hasSizeGreaterThanOrEqualTo(12);
  }

  @Test
  void anEchoIsAFewBytesAndAnIdleFrameIsNone() {
    seat.type("x");
    seat.sees(Stage.PROMPT + " x");
    int before = seat.sent().length();
    seat.type("q");
    seat.sees("xq");
    assertThat(seat.sent().length() - before).isLessThan(24);
    assertThat(seat.nextFrame()).isEmpty();
  }

  @Test
  void typedAheadAndPastedKeysNeverAnswer() {
    askToRemove();
    seat.type("y");
    stage.pause();
    seat.type("\033[200~y\033[201~y");
    stage.start("send-keys", "y");
    seat.sees("ignored");
    assertThat(victim).exists();
    stage.pause();
    seat.type("y");
    stage.until(() -> !Files.exists(victim));
    seat.sees("destructive");
    seat.loses("Run anyway");
  }

  @Test
  void aLoneEscapeCancelsAtOnce() {
    askToRemove();
    seat.type("\033");
    seat.loses("Run anyway");
    assertThat(victim).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\033", "\003", "\025", "\033\025", "\033\003", "n\003"})
  void aCommandRightBehindACancelReachesTheShellWhole(String cancel) {
    askToRemove();
    stage.pause();
    seat.type(cancel + "echo y$((6*7))\r");
    seat.sees("y42");
    assertThat(victim).exists();
  }

  @Test
  void aCommandTypedAtAQuestionChoosesNothing() {
    askToRemove();
    stage.pause();
    seat.type("history\r");
    seat.loses("Run anyway");
    seat.type("echo y$((6*7))\r");
    seat.sees("y42");
    assertThat(victim).exists();
  }

  @Test
  void aQuestionHoldsOnlyItsPaneAndCanBeFoundAgain() {
    askToRemove();
    seat.type(PREFIX + "c");
    seat.sees("1 waiting · C-b a", "1:bash*", Stage.PROMPT);
    seat.type("echo y$((6*7))\r");
    seat.sees("y42");
    stage.pause();
    seat.type(PREFIX + "a");
    seat.sees("Run anyway");
    seat.type("y");
    seat.sees("ignored");
    assertThat(victim).exists();
  }

  @Test
  void aQuestionElsewhereTakesNoKeys() {
    stage.run("split-window", "-d", "-h");
    stage.start("send-keys", "-t", ":.1", "rm victim", "Enter");
    seat.sees("Run anyway", "1 waiting");
    stage.pause();
    seat.type("yyy");
    seat.sees(Stage.PROMPT + " yyy");
    assertThat(victim).exists();
  }

  @Test
  void everyClientSeesTheQuestionButAWatcherCannotAnswer() {
    Seat watcher = stage.attach(100, 30, true);
    askToRemove();
    watcher.sees("Run anyway", "read-only");
    stage.pause();
    watcher.type("y");
    seat.type("n");
    watcher.loses("Run anyway");
    assertThat(victim).exists();
  }

  @Test
  void aRefusalSaysBlockedUntilItIsClosed() {
    stage.run("profile", "locked-down");
    seat.sees("Locked Down");
    seat.type("rm victim\r");
    seat.sees("Blocked");
    assertThat(seat.text()).doesNotContain("Run anyway");
    seat.type("\003");
    seat.loses("Blocked");
    assertThat(victim).exists();
  }

  @Test
  void keysChangeTheProfileAndDryRun() {
    seat.type(PREFIX + "D");
    seat.sees("DRY RUN");
    seat.type(PREFIX + "D" + PREFIX + "P");
    seat.sees("Safety Profile", "Locked Down");
    seat.type("\033[A\r");
    seat.loses("Safety Profile", "DRY RUN");
    assertThat(stage.gate().controls().profile()).isEqualTo(Profile.PERSONAL);
  }

  @Test
  void dryRunHoldsInEveryPaneAtOnce() {
    stage.run("new-session", "-d", "-s", "other");
    seat.type(PREFIX + "D");
    seat.sees("DRY RUN");
    stage.start("send-keys", "-t", "other", "touch there", "Enter");
    seat.type("touch here\r");
    seat.sees("not executed");
    stage.until(
        () -> stage.rows().stream().filter(row -> row.outcome() == Outcome.DRY_RUN).count() == 2);
    assertThat(stage.home().resolve("here")).doesNotExist();
    assertThat(stage.home().resolve("there")).doesNotExist();
  }

  @Test
  void aLooseningFromOutsideWaitsForADeliberateKey() {
    var approved = stage.gate().controls().requestProfile(Profile.PERSONAL);
    seat.sees("Loosen the gate?");
    seat.type("y");
    assertThat(approved).isNotDone();
    stage.pause();
    seat.type("y");
    assertThat(approved).isCompletedWithValue(true);
  }

  @Test
  void aCommandWithNoPaneAsksTheClient() {
    seat.type(PREFIX + ":split-window 'rm victim'\r");
    seat.sees("Run anyway", "rm victim");
    stage.pause();
    seat.type("y");
    stage.until(() -> !Files.exists(victim));
  }

  @Test
  void thePromptListsCompletesAndRemembers() {
    seat.type(PREFIX + ":rename-w");
    seat.sees("rename-window");
    seat.type("\tnotes\r");
    seat.sees("0:notes");
    seat.type(PREFIX + ":spl");
    seat.sees("split-window", "C-b %");
    seat.type("\033[A");
    seat.sees(": rename-window notes");
  }

  @Test
  void renamesAndConfirmsAsTmuxDoes() {
    seat.type(PREFIX + "c" + PREFIX + ",\025logs\r");
    seat.sees("1:logs*");
    seat.type(PREFIX + "&");
    seat.sees("kill-window logs? (y/n)");
    seat.type("y");
    seat.loses("logs");
  }

  @Test
  void theChooserFiltersPreviewsAndSwitches() {
    stage.run("new-session", "-d", "-s", "other", "-n", "reports", "echo far$((6*7)); cat");
    seat.type(PREFIX + "wrepo");
    seat.sees("0:reports", "far42", "local");
    seat.type("\r");
    seat.loses("Windows");
    seat.sees(" other ", "far42");
  }

  @Test
  void theBufferChooserFiltersAndPastes() {
    stage.addBuffer("first");
    stage.addBuffer("second");
    seat.type(PREFIX + "=");
    seat.sees("Buffers", "first", "second");
    seat.type("fir");
    seat.loses("second");
    seat.type("\r");
    seat.sees(Stage.PROMPT + " first");
  }

  @Test
  void hintsFollowAPauseAndHelpPressesAKey() {
    seat.type(PREFIX);
    seat.sees("New window", "Detach");
    seat.type("?new window\r");
    seat.sees("1:bash*");
    seat.loses("Detach");
  }

  @Test
  void aDigitPicksANumberedPane() {
    stage.set(Option.DISPLAY_PANES_TIME, "0");
    seat.type(PREFIX + "%" + PREFIX + "q");
    seat.sees("38x21");
    seat.type("0");
    seat.loses("38x21");
    assertThat(stage.show("#{pane_index}")).isEqualTo("0");
  }

  @Test
  void aBellInTheBackgroundMarksItsWindow() {
    stage.run("new-window", "-d", "-n", "job", "printf '\\a'; cat");
    seat.sees("1:job!");
  }

  @Test
  void theMouseFocusesResizesAndPresses() {
    seat.type(PREFIX + "%");
    seat.mouse(0, 5, 5, 'M');
    seat.mouse(0, 5, 5, 'm');
    assertThat(stage.show("#{pane_index}")).isEqualTo("0");
    seat.drag(40, 5, 60, 5);
    assertThat(stage.show("#{pane_width}")).isEqualTo("59");
    seat.type(PREFIX + "c");
    seat.sees("1:bash*");
    seat.click("0:bash");
    seat.sees("0:bash*", Stage.PROMPT);
    askToRemove();
    stage.pause();
    seat.click("Run anyway");
    stage.until(() -> !Files.exists(victim));
  }

  @Test
  void theMouseScrollsAndSelects() {
    seat.type("seq 1000 $((1100 - 1))\r");
    seat.sees("1099");
    for (int notch = 0; notch < 10; notch++) {
      seat.mouse(64, 5, 5, 'M');
    }
    seat.sees("1055");
    int row = seat.find("1055").y();
    seat.drag(1, row, 4, row + 1);
    assertThat(stage.newestBuffer()).isEqualTo("1055\n1056");
    seat.sees("1099");
    seat.click("1098");
    seat.click("1098");
    assertThat(stage.newestBuffer()).isEqualTo("1098");
  }

  @Test
  void aProgramThatAsksGetsTheMouseAndTheFocus() {
    String program = "stty raw -echo; printf '\\033[?1000h\\033[?1006h\\033[?1004hon'; cat -v";
    stage.run("split-window", "-h", program);
    seat.sees("│on");
    seat.mouse(0, 43, 3, 'M');
    seat.type(PREFIX + "o");
    seat.sees("^[[<0;3;3M^[[O");
  }

  @Test
  void everySizeAndAnyInputLeavesAWorkingScreen() {
    seat.type(PREFIX + "%" + PREFIX + "\"");
    stage.until(() -> seat.text().split("exact", -1).length == 4);
    Random random = new Random(1);
    List<String> openers = List.of("P", "w", "s", "?", ":", "q", ",", "[", "i");
    for (int round = 0; round < 200; round++) {
      seat.resize(1 + random.nextInt(round % 2 == 0 ? 6 : 50), 1 + random.nextInt(12));
      seat.type(PREFIX + openers.get(random.nextInt(openers.size())));
      seat.nextFrame();
      seat.mouse(65, random.nextInt(60), random.nextInt(20), 'M');
      seat.nextFrame();
      assertThat(seat.text()).doesNotContain("A dialog");
      seat.type("\003");
    }
    seat.resize(80, 24);
    seat.sees("0 bash", "1 bash", "2 bash", "Work");
    assertThat(seat.text()).doesNotContain("failed");
  }

  @Test
  void theSaferAlternativeWaitsAtThePrompt() {
    askToRemove();
    stage.pause();
    seat.type("u");
    seat.sees(Stage.PROMPT + " mv ");
    seat.loses("Run anyway");
    assertThat(victim).exists();
  }

  @Test
  void aDialogThatThrowsIsClosedAndNothingElseIs() {
    seat.open(new Menu("Broken", List.of(), 0));
    seat.sees("A dialog failed");
    assertThat(stage.mend()).hasSize(1);
    seat.type("echo y$((6*7))\r");
    seat.sees("y42");
  }

  @Test
  void settingTheClockNeitherEndsNorLengthensADialogsPause() {
    askToRemove();
    stage.clockError = Duration.ofDays(1);
    seat.type("y");
    seat.sees("ignored");
    assertThat(victim).exists();

    stage.clockError = Duration.ofDays(-1);
    stage.pause();
    seat.type("y");
    stage.until(() -> Files.notExists(victim));
  }

  @Test
  void aQuestionWhoseDialogCannotBeDrawnIsDeclined() {
    stage.breakDialogs();
    stage.start("send-keys", "rm victim", "Enter");
    seat.sees("A dialog failed");

    assertThat(stage.mend()).isNotEmpty();
    seat.type("echo y$((6*7))\r");
    seat.sees("y42");
    assertThat(victim).exists();
  }

  @Test
  void aListenerThatThrowsKeepsNothingFromTheOthers() {
    stage.breakListener();
    stage.run("split-window", ";", "kill-pane", "-t", "0");
    seat.type("echo y$((6*7))\r");
    seat.sees("y42");
    assertThat(stage.show("#{window_panes}")).isEqualTo("1");
    assertThat(stage.mend()).isNotEmpty();
  }

  @Test
  void hidingTheStripGivesItsRowToTheWindow() {
    stage.set(Option.STATUS, "off");
    seat.loses("help");
    assertThat(stage.show("#{pane_height}")).isEqualTo("22");
  }

  @Test
  void aSmallerClientFollowsTheCursor() {
    Seat small = stage.attach(40, 8, true);
    seat.type("seq 1000 $((1100 - 1))\r");
    small.sees("1099", "Work");
    assertThat(stage.show("#{pane_height}")).isEqualTo("21");
  }

  @Test
  void aSynchronizedUpdateThatNeverEndsIsShownAnyway() {
    seat.type("printf '\\e[?2026hy%d' $((6*7)); cat\r");
    seat.sees("y42");
  }

  @Test
  void aContextFloorShowsWhileThatContextIsCurrent() {
    seat.type("export AWS_PROFILE=live-eu\r");
    seat.sees("🔒 LIVE live-eu");
    seat.type("unset AWS_PROFILE\r");
    seat.loses("🔒");
  }

  @Test
  void keysBehindAnAnswerWaitForItsVerb() {
    seat.type(PREFIX + ",\025one\r" + PREFIX + "c" + PREFIX + ",\025two\r" + PREFIX + "p");
    seat.sees("0:one*", "1:two-");
    seat.type(PREFIX + "&y" + PREFIX + "c");
    seat.sees("0:bash*", "1:two");
  }

  private void askToRemove() {
    seat.type("rm victim\r");
    seat.sees("Run anyway", "destructive  Work");
  }
}
