package dev.gatemux.tui.verbs;

import static dev.gatemux.tui.verbs.Stage.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys and verbs at an attached client. */
class ClientVerbsTest {
  @TempDir Path scratch;
  private Stage stage;
  private Person person;

  @BeforeEach
  void start() throws IOException {
    stage = new Stage(scratch, Profile.PERSONAL);
    stage.ok("new -d -s a -n first");
    person = stage.attach();
  }

  @AfterEach
  void stop() {
    stage.close();
  }

  @Test
  void onlyThePrefixIsTakenFromPrograms() {
    assertThat(stage.press(person, "c")).isFalse();
    assertThat(stage.press(person, "C-b", "F12")).isTrue();
    assertThat(stage.press(person, "c")).isFalse();
    assertThat(stage.format("#{session_windows}")).isEqualTo("1");
  }

  @Test
  void thePrefixTwiceSendsIt() {
    stage.ok("respawn-pane -k 'stty raw -echo; echo ready; exec cat -v'");
    await(() -> !stage.format("#{C:ready}").equals("0"));

    stage.press(person, "C-b", "C-b");

    await(() -> !stage.format("#{C:^B}").equals("0"));
  }

  @Test
  void keysInOneBurstActInOrder() {
    person.reply = "named";

    stage.press(person, "C-b", "c", "C-b", ",", "C-b", "%", "C-b", "x", "C-b", "p");

    assertThat(stage.ok("lsw -F '#W#F#{window_panes}'").lines())
        .containsExactly("first*1", "named-1");
  }

  @Test
  void aNameStaysText() {
    person.reply = "a\"; kill-server; '$HOME ~";

    stage.press(person, "C-b", ",");

    assertThat(stage.format("#W")).isEqualTo(person.reply);
  }

  @Test
  void aNameCannotSteerATerminal() {
    stage.ok("rename-window \"a\\e[2J\" ';' select-pane -T \"b\\e[2J\" ';' rename \"c\\e[2J\"");

    assertThat(stage.format("#W #T #S")).doesNotContain("\033").matches("a.+2J b.+2J c.+2J");
  }

  @Test
  void aNewPaneFindsItsCommandOnTheCallersPath() {
    stage.ok("set-environment -g PATH /nothing ';' new-window 'touch found'");

    await(() -> stage.exists("found"));
  }

  @Test
  void aWindowShrunkToOneCellComesBackAsItWas() {
    stage.ok("splitw -h -l 17 ';' splitw -l 5 ';' splitw -fb -l 3");
    String before = stage.format("#{window_layout}");

    stage.ok("resize-window -x 1 -y 1 ';' resize-window -x 80 -y 24");

    assertThat(stage.format("#{window_layout}")).isEqualTo(before);
  }

  @Test
  void aRepeatingKeyEndsAtTheFirstOtherKey() {
    stage.ok("set -g repeat-time 100000 ';' splitw -h");

    stage.press(person, "C-b", "C-Left", "C-Left", "C-Left");

    assertThat(stage.format("#{pane_width}")).isEqualTo("42");
    assertThat(stage.press(person, "c")).isFalse();
    assertThat(stage.press(person, "C-Left")).isFalse();
  }

  @Test
  void theRepeatTimeIsNotThatOfTheClock() {
    stage.ok("set -g repeat-time 100000 ';' splitw -h");
    stage.press(person, "C-b", "C-Left");
    stage.clockError = Duration.ofDays(1);
    assertThat(stage.press(person, "C-Left")).isTrue();

    stage.ok("set -g repeat-time 0");
    stage.press(person, "C-Left");
    stage.clockError = Duration.ofDays(-1);
    assertThat(stage.press(person, "C-Left")).isFalse();
  }

  @Test
  void aTableOfOnesOwnTakesOneKey() {
    stage.ok("bind -T mine w new-window ';' bind g switch-client -T mine");

    assertThat(stage.press(person, "C-b", "g", "w")).isTrue();
    assertThat(stage.press(person, "w")).isFalse();
    assertThat(stage.format("#{session_windows}")).isEqualTo("2");
  }

  @Test
  void movesBetweenSessions() {
    stage.ok("new -d -s b ';' new -d -s c");

    stage.press(person, "C-b", "(");
    assertThat(person.session().name()).isEqualTo("c");
    stage.press(person, "C-b", "L");
    assertThat(person.session().name()).isEqualTo("a");
    stage.ok("switch-client -t b");
    assertThat(stage.ok("ls -F '#S#{session_attached}'").lines()).containsExactly("a0", "b1", "c0");
  }

  @Test
  void aClientGoesWithItsSessionUnlessToldToMoveOn() {
    stage.ok("new -d -s b ';' new -d -s c ';' set -t a detach-on-destroy off");

    stage.ok("kill-session -t a");
    assertThat(person.session().name()).isEqualTo("c");
    stage.ok("kill-session -t c");
    assertThat(person.seen).containsExactly("[exited]");
  }

  @Test
  void aWatcherCanOnlyLeave() {
    person.readOnly = true;

    stage.press(person, "C-b", "c", "C-b", "D", "C-b", "d");

    assertThat(stage.format("#{session_windows} #{dry_run}")).isEqualTo("1 0");
    assertThat(person.seen)
        .containsExactly(
            "client is read-only", "client is read-only", "[detached (from session a)]");
  }

  @Test
  void showsAShellCommandsOutputAndItsFailure() {
    Result result = stage.run("run 'printf \"in #S\"; exit 3'");
    assertThat(result.text()).isEqualTo("in a\n'printf \"in a\"; exit 3' returned 3\n");
    assertThat(result.exit()).isEqualTo(3);

    stage.ok("run -b 'echo $GATEMUX | cut -d, -f3'");
    await(() -> person.seen.contains("0"));
  }

  @Test
  void aPipeGetsThePanesOutputUntilThePaneEnds() {
    stage.ok("splitw 'read line; echo \"got $line\"' ';' pipe-pane 'cat > log; touch closed'");

    stage.ok("send-keys this Enter");

    await(() -> stage.exists("closed"));
    assertThat(stage.home.resolve("log")).content().contains("got this\r\n");
  }

  @Test
  void aPipeIntoAShellNeedsAPerson() {
    var piped = stage.start("pipe-pane 'touch started; sh'");
    await(() -> person.questions.size() == 1);
    person.questions.getFirst().answer().complete(Answer.CANCEL);

    assertThat(Stage.finish(piped).exit()).isEqualTo(10);
    assertThat(stage.exists("started")).isFalse();
  }

  @Test
  void aWaiterWhoLeftTakesNeitherSignalNorLock() {
    stage.ok("wait-for -L lock");
    var signal = stage.start("wait-for go");
    var lock = stage.start("wait-for -L lock");
    stage.loop.run(() -> signal.cancel(false));
    stage.loop.run(() -> lock.cancel(false));

    stage.ok("wait-for -S go ';' wait-for -U lock");

    assertThat(stage.run("wait-for go ';' wait-for -L lock").exit()).isZero();
  }
}
