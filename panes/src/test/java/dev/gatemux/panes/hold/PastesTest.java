package dev.gatemux.panes.hold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.pane.Desk;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PastesTest {
  private static final String LINES =
      "touch first\nrm one\n\nif true; then\n  rm two\nfi\nrm three";

  private Desk desk;

  @BeforeEach
  void openDesk(@TempDir Path scratch) throws IOException {
    desk = new Desk(scratch);
    desk.write("one", "precious");
    desk.write("two", "precious");
    desk.write("three", "precious");
  }

  @AfterEach
  void closeDesk() {
    desk.close();
  }

  private Desk unbracketed(String shell) {
    desk.rc("bash", "bind 'set enable-bracketed-paste off'").shell("bash").awaitPrompt();
    return shell.equals("bash")
        ? desk
        : desk.keys("PS1='far$ ' " + Programs.require(shell) + "\r").awaitPrompt("far$");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void noLineOfADeclinedPasteRuns(String shell) {
    assertThat(unbracketed(shell).paste(LINES).answer(Answer.CANCEL).command()).isEqualTo(LINES);
    desk.keys("touch after\r").await("the next line", () -> desk.exists("after"));
    assertThat(desk.exists("first")).isFalse();
    assertThat(desk.exists("one")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void anApprovedPasteAsksOnceAndCoversNothingLater(String shell) {
    unbracketed(shell).paste(LINES.replace('\n', '\r')).answer(Answer.RUN);
    desk.awaitGone("two").awaitText("rm three").keys("\r").awaitGone("three");
    assertThat(desk.questions).hasSize(1);
    desk.write("one", "again");
    assertThat(desk.keys("rm one\r").answer(Answer.CANCEL).command()).isEqualTo("rm one");
  }

  /** Lines that come faster than a shell with no line editor prompts leave its prompts in a row. */
  @ParameterizedTest
  @ValueSource(strings = {"far$ ", "far$ far$ "})
  void promptsThatPileUpAreNoPartOfTheLine(String earlier) {
    unbracketed("dash").keys("printf '" + earlier + "'\r").awaitText("\n" + earlier + "far$");
    assertThat(desk.keys("rm one\r").answer(Answer.CANCEL).command()).isEqualTo("rm one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void whatStandsAtThePromptIsPartOfIt(String shell) {
    unbracketed(shell).keys("rm ").awaitScreen(screen -> screen.contains("$ rm"));
    assertThat(desk.paste("one\necho b\n").answer(Answer.CANCEL).command())
        .isEqualTo("rm one\necho b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void aHarmlessPasteAsksNothing(String shell) {
    unbracketed(shell).paste("echo 👩‍💻 é\r\ntouch last\r\n");
    desk.await("the last line", () -> desk.exists("last")).assertNeverAsked();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void controlCharactersAreShownBeforeTheyAct(String shell) {
    unbracketed(shell).paste("echo fine\025touch sly\n");
    assertThat(desk.answer(Answer.CANCEL).reason()).contains("hidden characters: ^U");
    assertThat(desk.exists("sly")).isFalse();
  }

  @Test
  void aPasteAfterTextForCatIsStillJudgedWhole() {
    unbracketed("dash").keys("cat > notes\r").await("cat", () -> desk.exists("notes"));
    desk.paste("some words\nrm one\n").awaitText("rm one");
    desk.keys("\004").awaitPrompt("far$");
    assertThat(desk.paste(LINES).answer(Answer.CANCEL).command()).isEqualTo(LINES);
  }

  @Test
  void hiddenCharactersInBracketsMakeTheirLineAsk() {
    desk.shell("bash").awaitPrompt().paste("echo a\u200bb").awaitText("echo a");
    assertThat(desk.notices).anyMatch(notice -> notice.contains("<U+200B>"));
    assertThat(desk.keys("\r").answer(Answer.CANCEL).reason()).contains("<U+200B>");
    desk.settle().run("echo plain");
    assertThat(desk.questions).hasSize(1);
  }

  @Test
  void aBarePasteIsJudgedWholeAtAPromptThatHasBrackets() {
    desk.shell("bash").awaitPrompt();
    var _ = desk.get(pane -> pane.pasteBare((LINES + "\n").getBytes(UTF_8), Author.SCRIPT));
    assertThat(desk.answer(Answer.RUN).author()).isEqualTo(Author.SCRIPT);
    assertThat(desk.awaitGone("three").questions).hasSize(1);
  }

  @Test
  void statementsAreJudgedWholeInTheirLanguage() {
    desk.shell("bash").awaitPrompt().keys(Programs.require("sqlite3") + " db\r");
    String sql = "create table t(a);\ndrop table t;\nselect 6*7;";
    desk.awaitPrompt("sqlite>");
    var _ = desk.get(pane -> pane.pasteBare((sql + "\n").getBytes(UTF_8), Author.TYPED));
    assertThat(desk.answer(Answer.RUN).command()).isEqualTo(sql);
    assertThat(desk.awaitText("42").questions).hasSize(1);
  }
}
