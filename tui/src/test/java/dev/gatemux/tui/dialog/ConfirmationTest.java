package dev.gatemux.tui.dialog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.preview.Radius;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Particulars;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.tui.widget.Drawn;
import dev.gatemux.tui.widget.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfirmationTest {
  private static final Area SCREEN = new Area(0, 0, 80, 23);
  private static final String GUILTY = "rm -r build";

  private final List<Answer> answers = new ArrayList<>();
  private final List<String> placed = new ArrayList<>();
  private final List<Radius> previews = new ArrayList<>();
  private long millis;
  private Confirmation dialog;

  @Test
  void saysWhatWhyWhereAndWhoAsks() {
    open("make && " + GUILTY, Tier.DESTRUCTIVE, Verdict.CONFIRM, null);
    Drawn drawn = draw(SCREEN);
    assertThat(drawn.text())
        .contains("make && rm -r build", "destructive", "Deletes build", "as ada", "/srv/app")
        .contains("Profile · the reason", "y Run anyway", "u Use safer alternative", "Cancel")
        .doesNotContain("Blocked", "Preview", "Back up");
    assertThat(drawn.styleOf(GUILTY).has(Style.UNDERLINE)).isTrue();
    assertThat(drawn.styleOf("make").has(Style.UNDERLINE)).isFalse();
  }

  @Test
  void whatIsHiddenInACommandOrAHostIsSpelledOut() {
    open("ls \u202e\033[8m\u200b; " + GUILTY, Tier.DESTRUCTIVE, Verdict.CONFIRM, "web\u202e\007");
    assertThat(draw(SCREEN).text()).contains("ls <U+202E>^[[8m<U+200B>; rm", "web<U+202E>^G");
  }

  @ParameterizedTest
  @CsvSource({"y,RUN", "n,CANCEL", "Enter,CANCEL", "Escape,CANCEL", "C-c,CANCEL"})
  void takesItsKeysAfterThePause(String key, Answer answer) {
    openDestructive();
    millis += 300;
    dialog.key(key);
    assertThat(answers).containsExactly(answer);
    assertThat(dialog.closed()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Escape", "C-c"})
  void closesAtOnceOn(String key) {
    openDestructive();
    dialog.key(key);
    assertThat(answers).containsExactly(Answer.CANCEL);
  }

  @Test
  void steadyTypingNeverAnswers() {
    openDestructive();
    for (String key : "y e s Enter y u n y y y".split(" ")) {
      millis += 299;
      dialog.key(key);
    }
    assertThat(answers).isEmpty();
    assertThat(draw(SCREEN).text()).contains("ignored");
    millis += 300;
    dialog.key("y");
    assertThat(answers).containsExactly(Answer.RUN);
  }

  @Test
  void aPasteNeverAnswersAndStartsThePauseAgain() {
    openDestructive();
    millis += 1000;
    dialog.key("x");
    dialog.paste("y");
    dialog.key("y");
    assertThat(answers).isEmpty();
  }

  @Test
  void thePauseCountsOnlyWithTheFocus() {
    openDestructive();
    dialog.shown(false);
    millis += 1000;
    dialog.key("y");
    millis += 1000;
    dialog.shown(true);
    dialog.key("y");
    assertThat(answers).isEmpty();
  }

  @Test
  void aClickWaitsOutThePauseToo() {
    openDestructive();
    Area at = draw(SCREEN).find("Run anyway");
    Runnable button = surface(SCREEN).buttonAt(at.x(), at.y());
    dialog.click(button);
    assertThat(answers).isEmpty();
    millis += 300;
    dialog.click(button);
    assertThat(answers).containsExactly(Answer.RUN);
  }

  @ParameterizedTest
  @CsvSource({
    ",yes,true",
    ",yyes,true",
    ",y,false",
    ",yess,false",
    ",YES,false",
    "prod-1,prod-1,true",
    "prod-1,yprod-1,true",
    "prod-1,yes,false",
    "prod-1,prod-2,false",
    "test-host,test-host,true",
    "node,node,true",
    "uat,uat,true",
    "yy1,yy1,true"
  })
  void anIrreversibleCommandNeedsItsWord(String host, String typed, boolean runs) {
    open(GUILTY, Tier.IRREVERSIBLE, Verdict.CONFIRM, host);
    assertThat(draw(SCREEN).text()).contains("Type " + (host == null ? "yes" : host), "Run anyway");
    millis += 300;
    typed.chars().forEach(letter -> dialog.key(Character.toString(letter)));
    assertThat(answers).isEmpty();
    dialog.key("Enter");
    assertThat(answers).isEqualTo(runs ? List.of(Answer.RUN) : List.of());
  }

  @Test
  void theWordCannotBePasted() {
    open(GUILTY, Tier.IRREVERSIBLE, Verdict.CONFIRM, null);
    millis += 300;
    dialog.paste("yes");
    millis += 300;
    dialog.key("Enter");
    assertThat(answers).containsExactly(Answer.CANCEL);
  }

  @Test
  void aChoiceWhoseLetterStartsTheWordMovesToControl() {
    open(GUILTY, Tier.IRREVERSIBLE, Verdict.CONFIRM, "test-host");
    assertThat(draw(SCREEN).text()).contains("C-t Explain");
    millis += 300;
    dialog.key("C-t");
    assertThat(draw(SCREEN).text()).contains("at length");
  }

  @Test
  void aBlockOffersNoWayToRun() {
    open(GUILTY, Tier.IRREVERSIBLE, Verdict.BLOCK, null);
    assertThat(draw(SCREEN).text()).contains("Blocked", "the reason").doesNotContain("Run anyway");
    millis += 300;
    List.of("y", "e", "s", "Enter").forEach(dialog::key);
    assertThat(answers).containsExactly(Answer.CANCEL);
  }

  @Test
  void placesTheSaferAlternative() {
    openDestructive();
    millis += 300;
    dialog.key("u");
    assertThat(placed).containsExactly("trash build");
    assertThat(answers).doesNotContain(Answer.RUN);
  }

  @Test
  void aPreviewFillsInWhileTheDialogStaysLive() {
    open(GUILTY, Tier.DESTRUCTIVE, Verdict.CONFIRM, "prod-1");
    assertThat(draw(SCREEN).text()).contains("🔒 PROD", "prod-1", "p Preview");
    assertThat(previews).isEmpty();
    millis += 300;
    dialog.key("p");
    assertThat(draw(SCREEN).text()).contains("Reading…", "Run anyway");
    List<Radius.Item> items = List.of(new Radius.Plain("delete", "build/a\033.o", "", ""));
    previews.add(new Radius(List.of("2 files"), List.of(), items, 0, true));
    dialog.changed();
    assertThat(draw(SCREEN).text()).contains("2 files", "build/a^[.o").doesNotContain("Reading…");
  }

  @Test
  void aLongCommandOpensAtItsGuiltyPartAndScrollsToEveryLine() {
    String lines =
        IntStream.range(0, 200).mapToObj(n -> "echo " + n + ";\n").collect(Collectors.joining());
    open(lines + GUILTY, Tier.DESTRUCTIVE, Verdict.CONFIRM, null);
    assertThat(draw(SCREEN).text()).contains(GUILTY, "of 201", "Deletes build", "Run anyway");
    millis += 300;
    dialog.key("Home");
    StringBuilder seen = new StringBuilder();
    for (int page = 0; page < 200; page++) {
      seen.append(draw(SCREEN).text());
      dialog.key("NPage");
    }
    assertThat(seen).contains(lines.lines().toList());
  }

  @Test
  void keepsInsideItsPaneUnlessItHasTheFocusAndCannotBeReadThere() {
    openDestructive();
    Area half = new Area(41, 1, 38, 21);
    assertThat(surface(half).area().x()).isGreaterThanOrEqualTo(half.x());
    assertThat(draw(half).text()).contains(GUILTY, "Run anyway");
    Area small = new Area(60, 18, 19, 4);
    assertThat(draw(small).text()).contains(GUILTY, "Deletes build", "Run anyway");
    dialog.shown(false);
    assertThat(surface(small).area().x()).isEqualTo(small.x());
    assertThat(surface(small).area().rows()).isLessThanOrEqualTo(small.rows());
  }

  @Test
  void drawsAtAnySize() {
    open("日本語 ✅ " + GUILTY, Tier.IRREVERSIBLE, Verdict.CONFIRM, "prod-1");
    millis += 300;
    dialog.key("p");
    for (int cols = 1; cols < 45; cols++) {
      for (int rows = 1; rows < 18; rows++) {
        Area screen = new Area(0, 0, cols, rows);
        Area area = dialog.surface(Drawn.THEME, new Dialog.Place(screen, screen)).area();
        assertThat(screen.contains(area.right() - 1, area.bottom() - 1)).isTrue();
      }
    }
  }

  private void openDestructive() {
    open(GUILTY, Tier.DESTRUCTIVE, Verdict.CONFIRM, null);
  }

  private void open(String command, Tier tier, Verdict verdict, String host) {
    Span span = new Span(command.indexOf(GUILTY), command.length());
    Finding finding =
        new Finding(
            "files.delete",
            tier,
            "Deletes build",
            span,
            "at length",
            "trash build",
            true,
            null,
            null,
            null);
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
    Decision decision =
        new Decision(
            command,
            Author.TYPED,
            assessment,
            Profile.WORK,
            host,
            null,
            "prod-1".equals(host) ? HostProfile.template() : null,
            null,
            "/srv/app",
            List.of(new Step(Check.PROFILE, verdict, "the reason")),
            null);
    var offers =
        new Confirmation.Offers(
            "ada", answers::add, placed::add, host == null ? null : new OnRequest());
    dialog = new Confirmation(decision, offers, () -> millis * 1_000_000);
    dialog.shown(true);
  }

  private final class OnRequest implements Listing {
    @Override
    public Radius radius() {
      return previews.isEmpty() ? null : previews.getLast();
    }

    @Override
    public void complete() {
      previews.add(Radius.STARTING);
    }

    @Override
    public boolean outranksDryRun() {
      return true;
    }
  }

  private Surface surface(Area pane) {
    return dialog.surface(Drawn.THEME, new Dialog.Place(pane, SCREEN));
  }

  private Drawn draw(Area pane) {
    return Drawn.of(SCREEN, List.of(surface(pane)));
  }
}
