package dev.gatemux.tui.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.testing.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runbooks as a person steps through them, at a real shell in a scratch home, under Work. */
class RunbookViewTest {
  private static final String ENTER = "\r";

  private List<Row> rows;
  @TempDir private Path scratch;
  private Stage stage;
  private Seat seat;

  @BeforeEach
  void attach() throws IOException {
    stage = new Stage(scratch);
    rows = stage.rows();
    seat = stage.attach(120, 36, false);
    seat.sees(Stage.PROMPT, "exact");
  }

  @AfterEach
  void close() {
    stage.close();
  }

  private Path file(String name) {
    return stage.home().resolve(name);
  }

  private void write(String... steps) throws IOException {
    Files.writeString(
        file("a.md"),
        Arrays.stream(steps)
            .map(step -> "Now **this**.\n```sh\n" + step + "\n```\n")
            .collect(Collectors.joining("", "# Title\n", "")));
  }

  private void open(String... steps) throws IOException {
    write(steps);
    stage.run("runbook", "a.md");
    seat.sees("Step 1 of " + steps.length + " ", "Run step");
    seat.loses("judging");
  }

  /** Presses a key once this text has stood on screen for long enough. */
  private void press(String text, String key) {
    seat.sees(text);
    seat.nextFrame();
    stage.pause();
    seat.type(key);
  }

  private void logged(String... expected) {
    Stage.waiting()
        .untilAsserted(
            () ->
                assertThat(rows)
                    .filteredOn(row -> row.author() == Author.RUNBOOK)
                    .map(row -> row.outcome().word() + " " + row.command())
                    .containsExactly(expected));
  }

  @Test
  void listsTheTiersAndThenRunsAndSkipsByKey() throws IOException {
    String size = stage.show("#{pane_width}");
    open("D=made\nmkdir $D", "rm -r $D", "cd $D\ntouch inside", "ls");
    seat.sees("1 ● caution", "2 ● destructive asks", "4 ● safe", "Title", "Now this.");
    assertThat(rows).isEmpty();
    press("Step 1 of", ENTER);
    seat.sees("Step 2 of", "in them: made");
    press("Run step", "s");
    press("Step 3 of", ENTER);
    press("Step 4 of", "q");
    seat.loses("Runbook");
    assertThat(file("made/inside")).exists();
    logged("ran D=made\nmkdir $D", "declined rm -r $D", "ran cd $D\ntouch inside", "declined ls");
    assertThat(stage.show("#{pane_width}")).isEqualTo(size);
  }

  @Test
  void aFailureStopsTheBlockAndTheRunbookUntilItIsRetried() throws IOException {
    open("test -e ready\ntouch after", "touch last");
    press("Run step", ENTER);
    seat.sees("Failed with exit code 1", "Retry", "Step 1 of");
    assertThat(file("after")).doesNotExist();
    seat.type("echo x >ready\r");
    seat.sees("Keys go to the pane");
    stage.until(() -> Files.exists(file("ready")));
    seat.type("\2b");
    press("Retry", ENTER);
    press("Step 2 of", ENTER);
    press("2 done, 0 skipped", ENTER);
    seat.loses("Runbook");
    assertThat(file("after")).exists();
    assertThat(file("last")).exists();
  }

  @Test
  void aRunningStepGetsTheKeysAndAScriptsExitSparesTheShell() throws IOException {
    open("echo $((6*7)); sleep 100", "test -e nothing || exit 3", "read -r word\ntouch $word");
    press("Run step", ENTER);
    seat.sees("Running", "42");
    stage.until(() -> stage.show("#{pane_current_command}").equals("sleep"));
    seat.type("\003");
    press("Failed with exit code 130", "s");
    press("Step 2 of", ENTER);
    press("Failed with exit code 3", "s");
    press("Step 3 of", ENTER);
    seat.sees("Running");
    seat.type("said" + ENTER);
    seat.sees("Finished", "Keys go to the pane");
    assertThat(file("said")).exists();
  }

  @Test
  void onlyADeliberateKeyRunsAStep() throws IOException {
    open("touch one", "touch two");
    seat.type(ENTER);
    seat.sees("ignored");
    stage.pause();
    stage.run("send-keys", "Enter", "echo $((6*7))", "Enter");
    seat.sees("42");
    Seat watcher = stage.attach(120, 36, true);
    watcher.sees("Step 1 of");
    stage.pause();
    watcher.type(ENTER);
    seat.type("\033[200~\r\033[201~");
    seat.sees("Keys go to the pane");
    assertThat(file("one")).doesNotExist();
    seat.type("\003\2b");
    press("Run step", ENTER + ENTER + ENTER);
    seat.sees("Step 2 of", "Keys go to the pane");
    logged("ran touch one");
  }

  @Test
  void anEditAndAFilledBlankAreJudgedAgain() throws IOException {
    Files.writeString(file("kept"), "x");
    open("cp <from> <to>", "ls");
    press("To fill in: <from> <to>", ENTER);
    seat.sees("Edit step 1");
    seat.type("kept\tcopy\ntouch more" + ENTER);
    press("caution edited", ENTER);
    press("Step 2 of", "e");
    seat.sees("Edit step 2");
    seat.type("\025rm kept" + ENTER);
    press("Step 2 of 2 ● destructive asks", ENTER);
    seat.sees("Run anyway");
    assertThat(seat.text()).doesNotContain("Back up");
    seat.type("\003");
    press("Declined, so it did not run", "s");
    seat.sees("1 done, 1 skipped");
    logged("ran cp kept copy\ntouch more", "declined rm kept");
    assertThat(file("copy")).hasContent("x");
    assertThat(file("kept")).exists();
  }

  @Test
  void underDryRunAStepWaitsForAnotherKey() throws IOException {
    open("touch one");
    stage.run("dry-run", "on");
    press("Dry Run is on", ENTER);
    logged("dry-run touch one");
    seat.sees("Run step");
    stage.gate().controls().setDryRun(false);
    seat.sees("it has not run");
    assertThat(file("one")).doesNotExist();
    press("Run step", ENTER);
    seat.sees("Finished");
    logged("dry-run touch one", "ran touch one");
  }

  @Test
  void hiddenCharactersAreShownAndControlsNeverSent() throws IOException {
    open("echo \u202esafe\u0015touch hidden");
    press("echo <U+202E>safe^Utouch hidden", ENTER);
    seat.sees("Edit this step first");
    assertThat(rows).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kill-pane",
        "kill-window",
        "kill-session",
        "respawn-pane -k",
        "runbook a.md",
        "workspace open -d ./w.toml"
      })
  void aWaitingStepThatIsOvertakenIsDeclinedOnce(String verb) throws IOException {
    Files.writeString(file("w.toml"), "version = 1\n[[window]]\n");
    open("touch one");
    stage.run(verb.split(" "));
    logged("declined touch one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"kill-pane", "runbook a.md"})
  void soIsOneWhoseQuestionStands(String verb) throws IOException {
    Files.writeString(file("kept"), "x");
    open("rm kept");
    press("Run step", ENTER);
    seat.sees("Run anyway");
    stage.run(verb.split(" "));
    seat.loses("Run anyway");
    logged("declined rm kept");
    assertThat(file("kept")).exists();
  }

  @Test
  void aLongRunbookScrollsAndWorksByMouse() throws IOException {
    seat.resize(80, 24);
    open("touch one,".repeat(30).split(","));
    seat.sees("● caution ×30", "$ touch one");
    seat.type("\033[F");
    seat.sees("Step 30 ");
    stage.pause();
    seat.click("Run step");
    seat.sees("Step 2 of 30", "Now this.");
    for (int size = 1; size < 40; size += 3) {
      seat.resize(size * 2, size);
      seat.nextFrame();
    }
    seat.sees("Step 2 of 30");
  }

  @Test
  void stepsFollowThePaneToAHostAndBack() throws Exception {
    try (SshServer server = new SshServer(Files.createDirectory(scratch.resolve("far")))) {
      String ssh = String.join(" ", server.ssh("prod-1"));
      open(ssh + "\ntouch there", "test -e nothing", "exit\ntouch here");
      press("Step 1 of 3 ● destructive asks", ENTER);
      press("Run anyway", "y");
      press("Step 2 of 3 ● safe on prod-1", ENTER);
      press("Failed with exit code 1", "s");
      press("Step 3 of 3", ENTER);
      seat.sees("Finished");
      assertThat(server.home().resolve("there")).exists();
      assertThat(file("there")).doesNotExist();
      assertThat(file("here")).exists();
    }
  }

  @Test
  void aRunbookThatIsOpenedOnAHostIsJudgedForItUntilTheSessionEnds() throws Exception {
    try (SshServer server = new SshServer(Files.createDirectory(scratch.resolve("far")))) {
      seat.type(String.join(" ", server.ssh("prod-1")) + ENTER);
      seat.sees("far$", "PROD");
      write("mkdir x");
      seat.type("\2:runbook " + file("a.md") + ENTER);
      seat.sees("● destructive asks on prod-1");
      seat.type("exit" + ENTER);
      seat.sees("The pane has left prod-1", "Step 1 of 1 ● caution ─");
    }
  }
}
