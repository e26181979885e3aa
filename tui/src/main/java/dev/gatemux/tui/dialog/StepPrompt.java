package dev.gatemux.tui.dialog;

import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.AgentCall;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Tier;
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
 * The approval prompt: the one question about an agent's step, whichever check asked. All that the
 * agent can make long scrolls, so the keys always stay in sight. Notes, findings and facts stay in
 * sight too, unless that would leave too little of the command or the diff.
 */
public final class StepPrompt extends PaneDialog {
  private static final int MIN_BODY_ROWS = 4;
  private static final int MIN_DIFF_ROWS = 12;
  private static final int BORDER_ROWS = 2;
  private static final int ROOMY_ROWS = 19;
  private static final int KEY_COLS = 7;

  private final Decision decision;
  private final AgentCall call;
  private final Offers offers;
  private final Report report;
  private final Details details;
  private final Quote diff;
  private final @Nullable TypedWord word;
  private boolean helping;
  private boolean entered;

  /**
   * What is known of the step besides its decision, and what can be done about it.
   *
   * @param diff unified hunks; empty if it writes nothing
   * @param notes things to point out
   * @param edit runs the person's own command in its place; null if it cannot be edited
   */
  public record Offers(
      @Nullable String user,
      String diff,
      List<String> notes,
      Consumer<Answer> answer,
      @Nullable Consumer<String> edit,
      @Nullable Listing listing) {}

  public StepPrompt(Decision decision, Offers offers, LongSupplier nanoTime) {
    super(nanoTime);
    this.decision = decision;
    this.offers = offers;
    call = requireNonNull(decision.call());
    report = new Report(decision, offers.user());
    details = new Details(report, null, lengthy() ? null : offers.listing());
    diff = Quote.diff(offers.diff());
    word = decision.typedWord().map(TypedWord::new).orElse(null);
  }

  @Override
  int wantedCols() {
    int longest = Math.max(report.longestLine() + Quote.BAR_COLS, diff.width());
    longest = Math.max(longest, Text.widest(report.facts(MAX_COLS)));
    return Math.max(longest, Text.widest(Line.flow(buttons(choices()), "  ", MAX_COLS)));
  }

  @Override
  Card brief(int cols) {
    List<Line> rows = new ArrayList<>(report.command(cols).rows());
    rows.addAll(notes(cols));
    rows.addAll(diff.rows(cols));
    rows.addAll(report.findings(cols));
    return new Card(hue(), title(), new Text(rows, cols, null));
  }

  @Override
  boolean lengthy() {
    return !offers.diff().isEmpty();
  }

  private List<Line> notes(int cols) {
    List<Line> rows = new ArrayList<>(diff.shortfall(cols));
    offers.notes().forEach(note -> rows.addAll(Quote.note(note, cols)));
    return rows;
  }

  @Override
  String invitation() {
    return "select this pane to answer";
  }

  @Override
  Card card(int cols, int rows) {
    List<Line> foot = foot(cols, rows);
    if (helping) {
      return card(new Text(help(cols), scroll), foot, List.of());
    }
    Report.Command command = report.command(cols);
    List<Line> notes = notes(cols);
    List<Line> about = new ArrayList<>(report.findings(cols));
    about.addAll(details.facts(cols, rows >= ROOMY_ROWS));
    List<Line> changes = details.expanded() ? List.of() : diff.rows(cols);
    int spare = rows - BORDER_ROWS - foot.size() - notes.size() - about.size();
    int wanted = command.rows().size() + changes.size();
    boolean airy = spare - 3 >= Math.min(wanted, MIN_DIFF_ROWS);
    List<Line> gap = airy ? List.of(new Line()) : List.of();
    about.addAll(0, gap);
    foot.addAll(0, gap);
    List<Line> body = new ArrayList<>(command.rows());
    if (!details.expanded()
        && spare >= Math.min(wanted, lengthy() ? MIN_DIFF_ROWS : MIN_BODY_ROWS)) {
      about.addAll(gap.size(), notes);
      foot.addAll(0, about);
      body.addAll(changes);
    } else {
      List.of(notes, changes, about).forEach(body::addAll);
    }
    // The agent's name goes out of sight only if the guilty part would otherwise.
    int first = command.firstGuilty() < MIN_BODY_ROWS ? 0 : command.firstGuilty();
    return card(details.below(body, first, cols, scroll), foot, gap);
  }

  private Card card(Text body, List<Line> foot, List<Line> gap) {
    return new Card(
        hue(), title(), new Dock(body).bottom(new Text(foot, null)).top(new Text(gap, null)));
  }

  @Override
  void drawn() {
    details.drawn();
  }

  private Hue hue() {
    boolean grave = call.toolClass().needsYes() || decision.dialogTier().atLeast(Tier.DESTRUCTIVE);
    return grave ? Hue.RED : Hue.ORANGE;
  }

  private Line title() {
    Line title = Line.of("Approve this step?", Ink.STRONG);
    // Reading a secret harms no file, and "safe" beside the question would read as advice.
    Tier tier = decision.dialogTier();
    return tier == Tier.SAFE ? title : title.add("  ").add(Labels.badge(tier));
  }

  /** Where all the keys would leave no room for the step, the rarer ones are behind {@code ?}. */
  private List<Line> foot(int cols, int rows) {
    Field edited = field();
    if (edited != null) {
      Line label = Quote.barred(Line.of("› ", Ink.KEY));
      return fieldRows(edited, label, "Run as your own command", () -> submit(edited), cols);
    }
    List<Line> foot = new ArrayList<>(word == null ? List.of() : word.rows("approve", cols));
    List<Line> keys = flow(buttons(choices()), cols);
    if (foot.size() + keys.size() + BORDER_ROWS + MIN_BODY_ROWS > rows) {
      List<Choice> main = choices().stream().filter(one -> "yn?".contains(one.key())).toList();
      keys = flow(main.stream().map(choice -> button(choice, word)).toList(), cols);
    }
    foot.addAll(keys);
    return foot;
  }

  private List<Line> buttons(List<Choice> choices) {
    List<Line> buttons = new ArrayList<>();
    for (Choice choice : choices) {
      buttons.add(
          choice.key().equals("y") && enterApproves()
              ? defaultButton("y/Enter", choice.label(), choice.action())
              : button(choice, word));
    }
    return buttons;
  }

  private boolean enterApproves() {
    return call.enterApproves() && word == null;
  }

  private boolean trustable() {
    return call.trustable() && word == null;
  }

  /** Only what would work here and now. */
  private List<Choice> choices() {
    List<Choice> choices = new ArrayList<>();
    if (word == null) {
      choices.add(new Choice("y", "Yes", () -> answer(Answer.RUN)));
    }
    choices.add(new Choice("n", "No", () -> answer(Answer.CANCEL)));
    if (trustable()) {
      choices.add(new Choice("a", "Always", () -> answer(Answer.ALWAYS)));
    }
    choices.add(new Choice("r", "Reject", () -> answer(Answer.REJECT)));
    choices.add(new Choice("s", "Skip", this::cancel));
    if (offers.edit() != null) {
      choices.add(new Choice("e", "Edit", this::startEdit));
    }
    for (Choice detail : details.choices("", "Tell me more")) {
      choices.add(new Choice(detail.key(), detail.label(), () -> show(detail)));
    }
    choices.add(new Choice("?", helping ? "Back" : "Help", this::toggleHelp));
    return choices;
  }

  private List<Line> help(int cols) {
    List<Line> rows = new ArrayList<>();
    String[][] keys = {
      {"y", word == null ? "Yes, this once" : "Not enough here: type the word"},
      {"Enter", enterApproves() ? "Yes, this once" : "Does not approve this step"},
      {"n", "No, this once"},
      {
        "a",
        trustable()
            ? "Always allow this tool from this agent, for this session"
            : "Always allow; not for this step"
      },
      {"r", "Reject this from now on in this project"},
      {"s, Esc", "Skip it, and let the agent go on"},
      {
        "e",
        offers.edit() == null
            ? "Edit first; not for this step"
            : "Edit first; it is then yours, and passes the gate again"
      },
      {"t", "Tell me more: each finding, and what each check said"},
      {"↑ ↓", "Scroll, as do PageUp, PageDown, Home and End"}
    };
    for (String[] key : keys) {
      rows.addAll(new Line().add(key[1]).after(Line.of(key[0], Ink.KEY).padTo(KEY_COLS), cols));
    }
    rows.add(new Line());
    String more =
        "Text behind the purple bar comes from the agent. A real prompt is marked in the pane's"
            + " border and counted in the strip. :approvals clear forgets a and r.";
    rows.addAll(Line.of(more, Ink.MUTED).wrapped(cols));
    rows.add(new Line());
    return rows;
  }

  private void startEdit() {
    helping = false;
    openField(Field.keeping(decision.command()));
  }

  private void toggleHelp() {
    helping = !helping;
    scroll.start(0);
  }

  private void show(Choice detail) {
    helping = false;
    detail.action().run();
  }

  @Override
  void onDeliberateKey(String key) {
    entered = false;
    Field edited = field();
    if (edited != null) {
      fieldKey(edited, key, () -> submit(edited));
      return;
    }
    if (takes(key, choices(), word)) {
      return;
    }
    if (!enters(key)) {
      otherKey(key, word);
    } else if (enterApproves()) {
      answer(Answer.ENTER);
    } else if (word == null) {
      entered = true;
    } else if (!word.empty() && word.submit()) {
      answer(Answer.RUN);
    }
  }

  @Override
  void onStrayEnter() {}

  @Override
  String remark() {
    if (!focused()) {
      return invitation();
    }
    return entered ? "Enter does not approve this: press y" : super.remark();
  }

  @Override
  public void cancel() {
    answer(Answer.SKIP);
  }

  private void answer(Answer answer) {
    close();
    offers.answer().accept(answer);
  }

  /** An unchanged command is still the agent's, so it goes back to the question. */
  private void submit(Field edited) {
    closeField();
    String text = edited.text();
    if (!text.isBlank() && !text.strip().equals(decision.command().strip())) {
      close();
      requireNonNull(offers.edit()).accept(text);
    }
  }
}
