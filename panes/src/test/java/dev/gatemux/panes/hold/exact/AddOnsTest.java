package dev.gatemux.panes.hold.exact;

import static dev.gatemux.panes.hold.exact.AddOn.DIRENV;
import static dev.gatemux.panes.hold.exact.AddOn.FZF;
import static dev.gatemux.panes.hold.exact.AddOn.STARSHIP;
import static dev.gatemux.panes.hold.exact.AddOn.SUGGESTIONS;
import static dev.gatemux.panes.hold.exact.AddOn.VI;
import static dev.gatemux.panes.pane.Desk.ESCAPE;
import static dev.gatemux.panes.pane.Desk.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Tint;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Beside what people add to their shells, the hold stays exact and their features work. */
@Execution(ExecutionMode.CONCURRENT)
class AddOnsTest {
  private static final String CTRL_R = "\u0012";
  private static final String CTRL_T = "\u0014";
  private static final String CTRL_U = "\u0015";
  private static final String ALT_C = ESCAPE + "c";
  private static final String RIGHT = ESCAPE + "[C";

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
  void starshipShowsStatusDurationAndItsRightPrompt(String shell) {
    AddOn.shell(desk, shell, STARSHIP).run("sh -c 'exit 7'").awaitText("code 7");
    assertThat(desk.awaitExit("sh -c 'exit 7'")).isEqualTo(7);
    desk.run("true | false").awaitText("[code 0 |code 1 ]");
    desk.run("clear").run("sleep 0.3").awaitScreen(s -> s.matches("(?s).*sleep 0.3.*timed.*"));
    if (!shell.equals("bash")) {
      desk.awaitScreen(screen -> screen.strip().endsWith("RIGHT"));
    }
    desk.awaitPrompt().keys("rm victim");
    awaitDraft("rm victim");
    refuseThenAllow("\r");
  }

  @Test
  void starshipsTransientPromptComesBackAfterARefusal() {
    desk.rc("fish", "function starship_transient_prompt_func; echo 'was$ '; end");
    AddOn.shell(desk, "fish", STARSHIP).run("enable_transience").awaitPrompt();
    desk.keys("echo one\r").awaitText("was$ echo one").awaitPrompt();
    refuseThenAllow("rm victim\r");
  }

  @InEachShell
  void aLineFromFzfsHistoryIsHeld(String shell) {
    AddOn.shell(desk, shell, FZF).keys("rm victim\r").answer(Answer.RUN);
    desk.awaitGone("victim").settle().write("victim", "precious");
    pick(CTRL_R, "^rm").awaitPrompt("here$ rm victim");
    assertThat(desk.logged("rm")).containsExactly("confirmed rm victim");
    refuseThenAllow("\r");
  }

  @InEachShell
  void fzfPicksFilesAndFolders(String shell) {
    desk.write("deep/victim", "precious");
    AddOn.shell(desk, shell, FZF).keys("rm ").awaitPrompt("rm");
    // The folder changes under a line that is half typed, and the line comes back.
    pick(ALT_C, "^deep").await("cd", () -> desk.get(Pane::folder).endsWith("deep"));
    pick(CTRL_T, "victim").awaitPrompt("here$ rm victim").keys("\r");
    assertThat(desk.answer(Answer.RUN).folder()).endsWith("/deep");
    desk.awaitGone("deep/victim");
    assertThat(desk.questions).hasSize(1);
    assertThat(desk.exists("victim")).isTrue();
  }

  @InEachShell
  void aFloorFollowsWhatDirenvLoads(String shell) {
    desk.guard(new ContextFloor(null, new Glob("live"), Profile.PRODUCTION, Tint.RED, "LIVE"));
    desk.write("live/.envrc", "export AWS_PROFILE=live\n");
    desk.write(".config/direnv/direnv.toml", "[whitelist]\nprefix = ['" + desk.home + "']\n");
    AddOn.shell(desk, shell, DIRENV).run("cd live");
    desk.await("the floor", () -> desk.get(Pane::contextFloor).isPresent());
    desk.run("cd ..").await("no floor", () -> desk.get(Pane::contextFloor).isEmpty());
    desk.assertNeverAsked();
  }

  @Test
  void zshReportsAfterAPromptHookThatWasAddedLater() {
    desk.guard(new ContextFloor(null, new Glob("live"), Profile.PRODUCTION, Tint.RED, "LIVE"));
    desk.rc("zsh", "late() { [[ ! -e go ]] || export AWS_PROFILE=live }").shell("zsh");
    desk.run("precmd_functions+=(late)").run("touch go");
    desk.await("the floor", () -> desk.get(Pane::contextFloor).isPresent());
  }

  @ParameterizedTest
  @ValueSource(strings = {"zsh", "fish"})
  void aSuggestionIsJudgedOnlyOnceItIsTaken(String shell) {
    AddOn.shell(desk, shell, SUGGESTIONS).keys("echo one; rm victim\r").answer(Answer.RUN);
    desk.awaitGone("victim").run("clear").write("victim", "precious");
    desk.awaitPrompt().keys("echo on").awaitText("echo one; rm victim");
    awaitDraft("echo on");
    desk.keys("\r").awaitExit("echo on");
    assertThat(desk.questions).hasSize(1);
    desk.run("clear").awaitPrompt().keys("echo one").awaitText("echo one; rm victim").keys(RIGHT);
    awaitDraft("echo one; rm victim");
    assertThat(desk.keys("\r").answer(Answer.CANCEL).command()).isEqualTo("echo one; rm victim");
    assertThat(desk.settle().exists("victim")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"bash, '#'", "bash, v", "bash, ^D", "zsh, ^J", "fish, ^J"})
  void viModesOwnWaysToEnterALineAreJudged(String shell, String key) {
    desk.environment.put("VISUAL", "sed -i s/^#//");
    AddOn.shell(desk, shell, VI);
    String text = key.equals("#") || key.equals("v") ? "#rm victim" : "rm victim";
    String press = key.startsWith("^") ? Character.toString(key.charAt(1) & 31) : key;
    desk.keys(text + ESCAPE + "0" + press);
    if (key.equals("#")) {
      desk.awaitText("##rm victim").settle().assertNeverAsked();
    } else {
      assertThat(desk.answer(Answer.CANCEL).command()).isEqualTo("rm victim");
    }
    assertThat(desk.settle().exists("victim")).isTrue();
  }

  @InEachShell
  void allOfThemTogether(String shell) {
    desk.write("deep/file", "");
    AddOn.shell(desk, shell, AddOn.values()).awaitState(HoldState.EXACT);
    desk.run("sh -c 'exit 7'").awaitText("code 7").awaitPrompt();
    pick(ALT_C, "^deep").await("cd", () -> desk.get(Pane::folder).endsWith("deep"));
    desk.awaitPrompt().run("cd ..").awaitPrompt().run("z deep").awaitPrompt();
    desk.await("z", () -> desk.get(Pane::folder).endsWith("deep")).run("cd ..").awaitPrompt();
    assertThat(desk.end(desk.agent("echo from an agent")).output()).isEqualTo("from an agent\n");
    desk.awaitPrompt().keys("rm ");
    pick(CTRL_T, "^victim").awaitPrompt("rm victim");
    refuseThenAllow(ESCAPE + "0\r");
    assertThat(desk.questions).as("%s", desk).hasSize(2);
  }

  /** Chooses the only entry that fits, in the fzf that this key opens. */
  private Desk pick(String key, String query) {
    desk.keys(key).awaitScreen(screen -> screen.matches("(?s).*  [1-9]\\d*/[1-9].*"));
    return desk.keys(CTRL_U + query).awaitText("> " + query).awaitText(" 1/").keys("\r");
  }

  private void awaitDraft(String text) {
    desk.await(
        "the draft " + text,
        () -> desk.get(Pane::draft).map(Request::text).filter(text::equals).isPresent());
  }

  private void refuseThenAllow(String keys) {
    assertThat(desk.keys(keys).answer(Answer.CANCEL).command().strip()).isEqualTo("rm victim");
    desk.awaitPrompt().awaitState(HoldState.EXACT);
    assertThat(desk.exists("victim")).isTrue();
    desk.keys(UP).awaitScreen(_ -> desk.beforeCursor().contains("rm victi"));
    desk.keys("\r").answer(Answer.RUN);
    desk.awaitGone("victim");
  }
}
