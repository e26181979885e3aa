package dev.gatemux.tui.verbs;

import static dev.gatemux.tui.verbs.Stage.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Whatever a verb would execute passes the gate. The only thing at stake is a scratch file. */
class ClearanceTest {
  static final List<String> WAYS_TO_EXECUTE =
      List.of(
          "run-shell 'rm victim'",
          "if-shell 'rm victim' ''",
          "if -F 1 \"run 'rm victim'\"",
          "run -C \"run 'rm victim'\"",
          "run '#{@command}'",
          "pipe-pane 'rm victim'",
          "new-session -d 'rm victim'",
          "new-window rm victim",
          "split-window 'rm victim'",
          "respawn-pane -k 'rm victim'",
          "respawn-window -k 'rm victim'",
          "set -g default-command 'rm victim' ';' new-window",
          "source-file removes.conf");

  static final List<String> WAYS_TO_BIND =
      List.of(
          "bind x run 'rm victim'",
          "bind -n F5 if 'rm victim' next-window",
          "bind x if -F 1 '' \"confirm-before 'neww rm victim'\"",
          "bind x display hello '\\;' splitw 'rm victim'",
          "bind -T copy-mode-vi y send -X copy-pipe 'rm victim'");

  static final List<String> WAYS_TO_LOOSEN =
      List.of(
          "dry-run off",
          "if -F 1 'dry-run off'",
          "run -C 'dry-run off'",
          "source-file loosens.conf",
          "confirm-before 'dry-run off'",
          "command-prompt 'dry-run off'",
          "command-prompt -b -p anything '%%'");

  @TempDir Path scratch;
  private Stage stage;

  @BeforeEach
  void start() throws IOException {
    stage = new Stage(scratch, Profile.WORK);
    stage.write("victim", "");
    stage.write("removes.conf", "run 'rm victim'\n");
    stage.write("loosens.conf", "dry-run off\n");
    stage.ok("new -d ';' set -g @command 'rm victim'");
  }

  @AfterEach
  void stop() {
    stage.close();
  }

  @ParameterizedTest
  @FieldSource({"WAYS_TO_EXECUTE", "WAYS_TO_BIND"})
  void exitsTenWithNobodyToConfirmAndTwentyOnABlock(String line) {
    String before = stage.ok("lsp -a -F '#{pane_pid}#{pane_pipe}' ';' list-keys");
    Result unconfirmed = stage.run(line);
    stage.ok("profile locked-down");
    Result blocked = stage.run(line);

    assertThat(unconfirmed.exit()).isEqualTo(10);
    assertThat(unconfirmed.errors()).contains("nobody is attached", "rm victim");
    assertThat(blocked.exit()).isEqualTo(20);
    assertThat(stage.logged())
        .containsExactly("script declined rm victim", "script blocked rm victim");
    assertThat(stage.ok("lsp -a -F '#{pane_pid}#{pane_pipe}' ';' list-keys")).isEqualTo(before);
    assertThat(stage.exists("victim")).isTrue();
  }

  @ParameterizedTest
  @FieldSource("WAYS_TO_EXECUTE")
  void runsOnceAPersonConfirmsAndLogsTheExitCode(String line) {
    Person person = stage.attach();
    var result = stage.start(line);
    await(() -> person.questions.size() == 1);
    assertThat(stage.exists("victim")).isTrue();

    person.questions.getFirst().answer().complete(Answer.RUN);

    assertThat(Stage.finish(result).exit()).isZero();
    await(() -> !stage.exists("victim") && stage.exits.equals(List.of(0)));
    assertThat(stage.logged()).containsExactly("script confirmed rm victim");
  }

  @ParameterizedTest
  @FieldSource("WAYS_TO_EXECUTE")
  void executesNothingUnderDryRun(String line) {
    stage.ok("dry-run on");

    assertThat(stage.run(line).errors()).contains("Dry run, not executed: rm victim");
    assertThat(stage.logged()).containsExactly("script dry-run rm victim");
    assertThat(stage.ok("lsp -a -F '#{pane_start_command}#{pane_pipe}'")).matches("0(\n0)?");
    assertThat(stage.exists("victim")).isTrue();
  }

  @Test
  void aFormatNeverRunsACommand() {
    assertThat(stage.format("[#(rm victim)]")).isEqualTo("[]");
    assertThat(stage.exists("victim")).isTrue();
  }

  @Test
  void aCommandThatCannotStartAsItWasJudgedIsRefused() {
    Result result = Stage.finish(stage.start(List.of("run", "echo victi\udcff"), ""));

    assertThat(result.errors()).isEqualTo("the shell command is not UTF-8 text\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          new-window ./a=b ls       | './a=b' ls       | CAUTION
          new-window A=1 rm victim  | 'A=1' rm victim  | DESTRUCTIVE
          new-window time rm victim | 'time' rm victim | DESTRUCTIVE
          new-window ls a=b if      | ls a=b if        | SAFE
          """)
  void theFirstOfSeveralWordsIsJudgedAsTheProgramThatItIs(String verb, String line, Tier tier) {
    stage.ok("dry-run on");
    stage.run(verb);

    assertThat(stage.rows.getLast())
        .extracting(Row::command, Row::tier)
        .containsExactly(line, tier);
  }

  @Test
  void aRefusalStopsTheChain() {
    assertThat(stage.run("if -F 1 \"run 'rm victim'\" ';' display -p after").text()).isEmpty();
  }

  @Test
  void sentKeysAndPastesAreAScriptsLines() {
    stage.ok("respawn-pane -k bash ';' send-keys 'echo $((6 * 7))' Enter");
    await(() -> !stage.format("#{C:42}").equals("0") && stage.exits.contains(0));

    assertThat(stage.run("send-keys 'rm victim' Enter").exit()).isEqualTo(10);
    stage.ok("set-buffer \"rm ./victim\\n\"");
    stage.run("paste-buffer");

    await(() -> stage.logged().contains("script declined rm ./victim"));
    assertThat(stage.exists("victim")).isTrue();
  }

  @Test
  void aCallerWhoLeavesTakesTheQuestionAway() {
    Person person = stage.attach();
    var result = stage.start("run 'rm victim'");
    await(() -> person.questions.size() == 1);

    stage.loop.run(() -> result.cancel(false));

    await(() -> stage.logged().equals(List.of("script declined rm victim")));
  }

  @Test
  void aBindingIsAskedAboutOnceWhenItIsMade() {
    Person person = stage.attach();
    var bound = stage.start("bind x run 'rm victim'");
    await(() -> person.questions.size() == 1);
    person.questions.getFirst().answer().complete(Answer.RUN);
    assertThat(Stage.finish(bound).exit()).isZero();
    assertThat(stage.exists("victim")).isTrue();

    for (int press = 0; press < 2; press++) {
      stage.write("victim", "");
      stage.press(person, "C-b", "x");
      await(() -> !stage.exists("victim"));
    }
    assertThat(person.questions).hasSize(1);
    assertThat(stage.logged())
        .containsExactly("script confirmed rm victim", "script confirmed rm victim");

    stage.write("victim", "");
    stage.ok("profile locked-down");
    stage.press(person, "C-b", "x");
    await(() -> stage.logged().contains("script blocked rm victim"));
    assertThat(stage.exists("victim")).isTrue();
  }

  @Test
  void aBindingWhoseFormatTurnsWorseIsANewQuestion() {
    Person person = stage.attach();
    stage.ok("set -g @later true ';' bind x run '#{@later}' ';' set -g @later 'rm victim'");

    stage.press(person, "C-b", "x");

    await(() -> person.questions.size() == 1);
    assertThat(stage.exists("victim")).isTrue();
  }

  @ParameterizedTest
  @FieldSource("WAYS_TO_LOOSEN")
  void aScriptLoosensNeitherDirectlyNorThroughAKey(String line) {
    Person person = stage.attach();
    person.reply = "dry-run off";
    stage.ok("dry-run on ';' bind -n F5 " + line);

    var _ = stage.start(line);
    refuseTheLoosening();
    stage.press(person, "F5");
    refuseTheLoosening();
  }

  @Test
  void aScriptCannotLendAKeyAnotherMeaning() {
    Person person = stage.attach();
    stage.ok("dry-run on ';' switch-client -T prefix");

    stage.press(person, "D");

    refuseTheLoosening();
  }

  @Test
  void aScriptCannotPutThePrefixUnderOrdinaryTyping() {
    Person person = stage.attach();
    stage.ok("dry-run on ';' set -g prefix2 Space ';' set prefix e ';' bind -n x choose-profile");

    stage.press(person, "Space", "D");
    refuseTheLoosening();
    stage.press(person, "e", "D");
    refuseTheLoosening();
    stage.press(person, "Space", "P", "e", "S", "x");

    assertThat(person.seen).doesNotContain("PROFILES", "SETTINGS");
  }

  @Test
  void aPrefixThatAPersonChoseStaysTheirsWhenAFileRepeatsIt() {
    Person person = stage.attach();
    stage.enter(person, "set -g prefix `");
    stage.ok("dry-run on ';' set -g prefix '`'");

    stage.press(person, "`", "D");

    assertThat(stage.gate.controls().dryRun()).isFalse();
  }

  @Test
  void bindingAKeyIsLoggedAsAChangeBecauseNothingRan() {
    stage.ok("bind x run 'touch made'");

    assertThat(stage.logged()).isEmpty();
    assertThat(stage.rows).anyMatch(row -> row.command().equals("bind x: touch made"));
  }

  @Test
  void aFileIsAScriptEvenWhenAPersonAsksForIt() {
    Person person = stage.attach();
    stage.ok("dry-run on");

    stage.enter(person, "source-file loosens.conf");

    refuseTheLoosening();
  }

  @Test
  void onlyAKeyOpensTheProfileMenu() {
    Person person = stage.attach();

    assertThat(stage.run("choose-profile").exit()).isEqualTo(10);
    stage.press(person, "C-b", "P");

    assertThat(person.seen).containsExactly("PROFILES");
  }

  @Test
  void aPersonsOwnKeyLoosensAtOnce() {
    Person person = stage.attach();
    stage.ok("dry-run on");

    stage.press(person, "C-b", "D");
    stage.enter(person, "profile personal");

    assertThat(stage.format("#{dry_run} #{safety_profile}")).isEqualTo("0 personal");
  }

  private void refuseTheLoosening() {
    await(() -> stage.gate.controls().waiting().isPresent());
    stage.gate.controls().waiting().orElseThrow().refuse();
    assertThat(stage.gate.controls().dryRun()).isTrue();
  }
}
