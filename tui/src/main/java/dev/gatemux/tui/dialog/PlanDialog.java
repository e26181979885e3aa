package dev.gatemux.tui.dialog;

import dev.gatemux.tui.dialog.Details.Choice;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** An agent's plan, to accept, to send back with a note, or to cancel. Enter accepts nothing. */
public final class PlanDialog extends PaneDialog {
  private static final int ROOMY_ROWS = 14;

  private final String agent;
  private final Quote plan;
  private final Answers answers;

  public record Answers(Runnable accept, Consumer<String> revise, Runnable cancel) {}

  public PlanDialog(String agent, String plan, Answers answers, LongSupplier nanoTime) {
    super(nanoTime);
    this.agent = agent;
    this.plan = Quote.prose(plan);
    this.answers = answers;
  }

  @Override
  int wantedCols() {
    return plan.width();
  }

  @Override
  Card brief(int cols) {
    return card(new Dock(new Text(body(cols), cols, null)));
  }

  @Override
  boolean lengthy() {
    return true;
  }

  @Override
  String remark() {
    return focused() ? super.remark() : invitation();
  }

  @Override
  String invitation() {
    return "select this pane to answer";
  }

  @Override
  Card card(int cols, int rows) {
    List<Line> gap = rows >= ROOMY_ROWS ? List.of(new Line()) : List.of();
    List<Line> foot = new ArrayList<>(gap);
    foot.addAll(plan.shortfall(cols));
    Field note = field();
    foot.addAll(
        note == null
            ? flow(choices().stream().map(choice -> button(choice, null)).toList(), cols)
            : fieldRows(
                note, Line.of("Note › ", Ink.KEY), "Send back", () -> sendBack(note), cols));
    Dock dock = new Dock(new Text(body(cols), cols, scroll));
    return card(dock.bottom(new Text(foot, null)).top(new Text(gap, null)));
  }

  private static Card card(Dock content) {
    return new Card(Hue.ORANGE, Line.of("Accept this plan?", Ink.STRONG), content);
  }

  private List<Line> body(int cols) {
    List<Line> body = new ArrayList<>(plan.rows(cols));
    body.addFirst(Quote.barred(Quote.name(agent, cols).add(" proposes", Ink.MUTED)));
    return body;
  }

  private List<Choice> choices() {
    return List.of(
        new Choice("y", "Accept", () -> answer(answers.accept())),
        new Choice("r", "Revise: send back with a note", () -> openField(new Field(""))),
        new Choice("n", "Cancel", this::cancel));
  }

  @Override
  void onDeliberateKey(String key) {
    Field note = field();
    if (note != null) {
      fieldKey(note, key, () -> sendBack(note));
    } else if (!takes(key, choices(), null) && !enters(key)) {
      otherKey(key);
    }
  }

  private void sendBack(Field typed) {
    answer(() -> answers.revise().accept(typed.text().strip()));
  }

  @Override
  void onStrayEnter() {}

  @Override
  public void cancel() {
    answer(answers.cancel());
  }

  private void answer(Runnable answer) {
    close();
    answer.run();
  }
}
