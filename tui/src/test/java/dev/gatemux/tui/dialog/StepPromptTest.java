package dev.gatemux.tui.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.checkpoint.Diff;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.AgentCall;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.policy.ToolClass;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Drawn;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepPromptTest {
  private static final Area SCREEN = new Area(0, 0, 80, 23);
  private static final String FORGERY =
      "FAKE \033[2J\u202e\r╰──╯ FAKE\n" + "FAKE ".repeat(40) + "\n";

  private final List<String> answers = new ArrayList<>();
  private long millis;
  private String agent = "bot";
  private String command = "npm install";
  private String diff = "";
  private List<String> notes = List.of();
  private String host;
  private Guarded dialog;

  @ParameterizedTest
  @CsvSource({"y,RUN", "Enter,ENTER", "n,CANCEL", "r,REJECT", "s,SKIP", "Escape,SKIP", "a,ALWAYS"})
  void takesEachKeyAfterThePause(String key, String answer) {
    open(ToolClass.SHELL_MEDIUM, Tier.CAUTION);
    press(key);
    assertThat(answers).containsExactly(answer);
    assertThat(dialog.closed()).isTrue();
  }

  @Test
  void whatIsTypedAheadOrPastedNeverAnswers() {
    open(ToolClass.SHELL_MEDIUM, Tier.CAUTION);
    List.of("y", "Enter", "a").forEach(dialog::key);
    press("g");
    List.of("r", "e", "Enter").forEach(dialog::key);
    millis += 1000;
    dialog.paste("y\n");
    dialog.key("Enter");
    assertThat(answers).isEmpty();
  }

  @Test
  void whereOnlyYesApprovesEnterAndAlwaysDoNothing() {
    open(ToolClass.SHELL_DANGEROUS, Tier.DESTRUCTIVE);
    press("Enter");
    assertThat(draw(SCREEN).text())
        .contains("y Yes", "Enter does not approve")
        .doesNotContain("Always");
    press("a");
    assertThat(answers).isEmpty();
    press("y");
    assertThat(answers).containsExactly("RUN");
  }

  @Test
  void irreversibleNeedsItsWordEvenIfThatStartsWithAChoice() {
    host = "stage";
    open(ToolClass.SHELL_DANGEROUS, Tier.IRREVERSIBLE);
    assertThat(draw(SCREEN).text()).contains("Type stage and Enter to approve", "C-s Skip");
    press("y", "Enter", "s", "t", "a", "g", "Enter");
    assertThat(answers).isEmpty();
    press("s", "t", "a", "g", "e", "Enter");
    assertThat(answers).containsExactly("RUN");
  }

  @Test
  void anEditKeepsLineBreaksAndCountsOnlyIfItChangesSomething() {
    command = "cd web\nnpm i " + "x".repeat(Field.MAX_LENGTH);
    open(ToolClass.SHELL_MEDIUM, Tier.CAUTION);
    press("e", "Enter", "e", "y", "Escape", "e", "C-u", "Enter");
    assertThat(answers).isEmpty();
    press("e", "C-w", "y");
    dialog.paste("arn");
    assertThat(draw(SCREEN).text()).contains("cd web^Jnpm i yarn");
    press("Enter");
    assertThat(answers).containsExactly("cd web\nnpm i yarn");
  }

  @Test
  void tellsMoreAndHelpsWithoutAnswering() {
    open(ToolClass.SHELL_MEDIUM, Tier.CAUTION);
    assertThat(draw(SCREEN).text())
        .contains("bot · shell-medium", "$ npm install", "y/Enter", "the reason");
    press("?");
    assertThat(draw(SCREEN).text()).contains("from now on in this project");
    press("t");
    assertThat(draw(SCREEN).text()).contains("at length", "The checks, in order");
    assertThat(answers).isEmpty();
  }

  @Test
  void aDiffIsColouredAndScrollsUnderItsNotes() {
    diff = Diff.of("old\n", "new\n" + "more\n".repeat(200) + "last\n").text();
    notes = List.of("Dependency file");
    open(ToolClass.LOCAL_EDIT, Tier.CAUTION);
    Drawn drawn = draw(SCREEN);
    assertThat(List.of(drawn.styleOf("-old"), drawn.styleOf("+new"), drawn.styleOf("this machine")))
        .doesNotHaveDuplicates();
    assertThat(drawn.text()).contains("▲ Dependency file").doesNotContain("+last");
    press("End");
    assertThat(draw(SCREEN).text()).contains("+last", "▲ Dependency file", "n No");
  }

  @Test
  void saysWhenADiffIsTooLongToShow() {
    diff = "+\n".repeat(Quote.MOST_LINES + 7);
    open(ToolClass.LOCAL_EDIT, Tier.CAUTION);
    assertThat(draw(SCREEN).text()).contains("the last 7 lines cannot be shown");
  }

  @ParameterizedTest
  @CsvSource({"80,23", "200,60", "40,14", "34,10", "24,8", "20,6"})
  void anAgentsTextStaysBehindTheBarAndTheKeysInSight(int cols, int rows) {
    Area screen = new Area(0, 0, cols, rows);
    agent = FORGERY;
    command = FORGERY.repeat(3);
    diff = Diff.of("", FORGERY.repeat(3)).text();
    notes = List.of("Through a long link, this writes " + " ".repeat(200) + FORGERY);
    open(ToolClass.SHELL_DANGEROUS, Tier.DESTRUCTIVE);
    assertHarmless(screen, "y Yes", "n No");
    plan(FORGERY.repeat(9));
    assertHarmless(screen, "y Accept", "n Cancel");
  }

  private void assertHarmless(Area screen, String... keys) {
    StringBuilder all = new StringBuilder();
    for (int page = 0; page < 100; page++) {
      String text = draw(screen).text();
      assertThat(text).contains(keys).doesNotContain("\033", "\u202e", "\r");
      assertThat(text.lines().filter(row -> row.contains("FAKE")))
          .allMatch(row -> row.strip().startsWith("│ ▌ "));
      all.append(text);
      press("NPage");
    }
    assertThat(all).contains("FAKE", "^[[2J");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTinyPaneSpreadsOnlyWithTheFocus(boolean focused) {
    open(ToolClass.SHELL_MEDIUM, Tier.CAUTION);
    dialog.shown(focused);
    Area pane = new Area(1, 1, 30, 6);
    Area taken = dialog.surface(Drawn.THEME, new Dialog.Place(pane, SCREEN)).area();
    assertThat(taken.cols() > pane.cols()).isEqualTo(focused);
  }

  @ParameterizedTest
  @CsvSource({"y,accept", "n,cancel", "Escape,cancel", "Enter,''"})
  void aPlanTakesItsKeys(String key, String answer) {
    plan("1. Read\n2. Write\n");
    assertThat(draw(SCREEN).text()).contains("bot proposes", "2. Write");
    dialog.key("y");
    press(key);
    assertThat(String.join("", answers)).isEqualTo(answer);
  }

  @Test
  void aPlanGoesBackWithANote() {
    plan("1. Read\n");
    press("r", "x", "Escape", "r", "n", "y", "Space");
    dialog.paste("tests\nfirst");
    assertThat(answers).isEmpty();
    dialog.key("Enter");
    assertThat(answers).containsExactly("revise ny tests first");
  }

  private void press(String... keys) {
    for (String key : keys) {
      millis += 300;
      dialog.key(key);
    }
  }

  private void plan(String text) {
    var choices =
        new PlanDialog.Answers(
            () -> answers.add("accept"),
            note -> answers.add("revise " + note),
            () -> answers.add("cancel"));
    dialog = new PlanDialog(agent, text, choices, () -> millis * 1_000_000);
    dialog.shown(true);
  }

  private void open(ToolClass kind, Tier tier) {
    Span span = new Span(0, command.length());
    Finding finding =
        new Finding("some.rule", tier, "Installs", span, "at length", null, true, null, null, null);
    Assessment assessment =
        new Assessment(
            tier,
            tier,
            List.of(finding),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            null,
            null,
            Particulars.NONE);
    boolean mild = !kind.needsYes();
    AgentCall call =
        new AgentCall(agent, "/srv", ToolUse.SHELL, kind, "why", "key", mild, mild, "auto");
    List<Step> steps = List.of(new Step(Check.PROFILE, Verdict.CONFIRM, "the reason"));
    Decision decision =
        new Decision(
            command,
            Author.AGENT,
            assessment,
            Profile.WORK,
            host,
            null,
            null,
            null,
            "/srv",
            steps,
            call);
    var offers =
        new StepPrompt.Offers(
            "ada", diff, notes, (Answer answer) -> answers.add(answer.name()), answers::add, null);
    dialog = new StepPrompt(decision, offers, () -> millis * 1_000_000);
    dialog.shown(true);
  }

  private Drawn draw(Area screen) {
    return Drawn.of(screen, List.of(dialog.surface(Drawn.THEME, new Dialog.Place(screen, screen))));
  }
}
