package dev.gatemux.tui.dialog;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.tui.dialog.Details.Choice;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The gate's question about one command, or its refusal. When the text is too tall, the choices
 * always stay in sight, and the findings too if only the command is long.
 */
public final class Confirmation extends PaneDialog {
  private static final String BACK_UP = "Back up, then run";
  private static final int MIN_COMMAND_ROWS = 3;
  private static final int ROOMY_ROWS = 19;

  private final Decision decision;
  private final Offers offers;
  private final Report report;
  private final @Nullable TypedWord word;
  private final boolean blocked;
  private final Details details;
  private Question.@Nullable BackUp backUp;
  private boolean backupChosen;

  /**
   * What can be done about the command.
   *
   * @param user who it would run as, if known
   * @param safer refuses it and puts another at the prompt; null where there is no prompt
   * @param listing its blast radius; null if there can be none
   */
  public record Offers(
      @Nullable String user,
      Consumer<Answer> answer,
      @Nullable Consumer<String> safer,
      @Nullable Listing listing) {}

  public Confirmation(Decision decision, Offers offers, LongSupplier nanoTime) {
    super(nanoTime);
    this.decision = decision;
    this.offers = offers;
    report = new Report(decision, offers.user());
    Consumer<String> place = offers.safer();
    details =
        new Details(report, place == null ? null : line -> replace(place, line), offers.listing());
    blocked = decision.verdict() == Verdict.BLOCK;
    word = blocked ? null : decision.typedWord().map(TypedWord::new).orElse(null);
  }

  /** Adds the choice "Back up, then run". */
  public void offer(Question.BackUp choice) {
    backUp = choice;
  }

  @Override
  Card brief(int cols) {
    List<Line> rows = new ArrayList<>(report.command(cols).rows());
    rows.addAll(report.findings(cols));
    return new Card(hue(), title(), new Text(rows, scroll));
  }

  @Override
  String invitation() {
    return blocked ? "select this pane to read" : "select to Run anyway or Cancel";
  }

  @Override
  int wantedCols() {
    return Math.max(report.longestLine(), Text.widest(Line.flow(buttons(), "   ", MAX_COLS)));
  }

  @Override
  void drawn() {
    details.drawn();
  }

  @Override
  Card card(int cols, int rows) {
    Report.Command command = report.command(cols);
    List<Line> about = new ArrayList<>(report.findings(cols));
    List<Line> facts = details.facts(cols, rows >= ROOMY_ROWS);
    List<Line> foot = foot(cols);
    int needed = command.rows().size() + about.size() + facts.size() + foot.size();
    // Blank rows are the first thing to give up: four of them, and two for the border.
    boolean airy = needed + 6 <= rows || about.size() + facts.size() + foot.size() + 12 <= rows;
    List<Line> gap = airy ? List.of(new Line()) : List.of();
    if (!about.isEmpty()) {
      about.addAll(0, gap);
    }
    about.addAll(gap);
    about.addAll(facts);
    foot.addAll(0, gap);
    List<Line> body = new ArrayList<>(command.rows());
    if (!details.expanded() && about.size() + foot.size() + MIN_COMMAND_ROWS + 3 <= rows) {
      foot.addAll(0, about);
    } else {
      body.addAll(about);
    }
    Text text = details.below(body, command.firstGuilty(), cols, scroll);
    Dock dock = new Dock(text).bottom(new Text(foot, null));
    return new Card(hue(), title(), dock.top(new Text(gap, null)));
  }

  private Hue hue() {
    return blocked || Hue.of(decision.dialogTier()).equals(Hue.RED) ? Hue.RED : Hue.ORANGE;
  }

  private Line title() {
    Line title = blocked ? Labels.pill("Blocked", Hue.RED) : Line.of("Run this?", Ink.STRONG);
    // A list can refuse a harmless command, and "safe" beside that would read as a contradiction.
    Tier tier = decision.dialogTier();
    return blocked && tier == Tier.SAFE ? title : title.add("  ").add(Labels.badge(tier));
  }

  private List<Line> foot(int cols) {
    List<Line> rows = new ArrayList<>();
    if (word != null) {
      rows.addAll(word.rows(backupChosen ? BACK_UP : "Run anyway", cols));
    }
    rows.addAll(flow(buttons(), cols));
    return rows;
  }

  private List<Line> buttons() {
    List<Line> buttons = new ArrayList<>();
    for (Choice choice : choices()) {
      buttons.add(button(choice, word));
    }
    buttons.add(defaultButton(blocked ? "Close" : "Cancel", this::cancel));
    return buttons;
  }

  /** Only what would work here and now. */
  private List<Choice> choices() {
    List<Choice> choices = new ArrayList<>();
    if (!blocked && word == null) {
      choices.add(new Choice("y", "Run anyway", () -> answer(Answer.RUN)));
    }
    Question.BackUp offered = backUp;
    if (offered != null && !backupChosen) {
      String label = BACK_UP + (offered.whole() ? "" : " (saves only part)");
      choices.add(new Choice("b", label, () -> chooseBackup(offered)));
    }
    choices.addAll(details.choices("Use safer alternative", "Explain"));
    return choices;
  }

  @Override
  void onDeliberateKey(String key) {
    if (takes(key, choices(), word)) {
      return;
    }
    boolean enter = enters(key);
    if (enter && word != null && !word.empty()) {
      boolean right = word.submit();
      if (right && backupChosen && backUp != null) {
        close();
        backUp.choose().run();
      } else if (right) {
        answer(Answer.RUN);
      }
    } else if (enter || key.equals("n") || (blocked && key.equals("q"))) {
      cancel();
    } else {
      otherKey(key, word);
    }
  }

  /** A backup does not stand in for the typed word. */
  private void chooseBackup(Question.BackUp offered) {
    backupChosen = true;
    if (word == null) {
      close();
      offered.choose().run();
    }
  }

  @Override
  public void cancel() {
    answer(Answer.CANCEL);
  }

  private void answer(Answer answer) {
    close();
    offers.answer().accept(answer);
  }

  private void replace(Consumer<String> place, String safer) {
    close();
    place.accept(safer);
  }
}
