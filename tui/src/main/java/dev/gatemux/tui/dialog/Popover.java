package dev.gatemux.tui.dialog;

import dev.gatemux.gate.policy.Decision;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What lies behind the badge. It rises from the strip, and none of its choices runs anything. */
public final class Popover extends Dialog {
  private static final int COLS = 78;
  private static final int ROOMY_ROWS = 18;

  private final Decision decision;
  private final boolean draft;
  private final Report report;
  private final Details details;
  private final Runnable ended;

  /**
   * @param draft whether the line is still being typed
   * @param place puts another line at the prompt; null if there is no prompt for it
   */
  public Popover(
      Decision decision,
      boolean draft,
      @Nullable Consumer<String> place,
      @Nullable Listing listing,
      Runnable ended) {
    this.decision = decision;
    this.draft = draft;
    this.ended = ended;
    report = new Report(decision, null);
    details = new Details(report, place == null ? null : place.andThen(_ -> cancel()), listing);
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area stage = place.target();
    int width = Math.min(COLS, stage.cols());
    int cols = Math.max(1, width - Card.SIDES);
    List<Line> rows = new ArrayList<>(report.command(cols).rows());
    rows.add(new Line());
    rows.addAll(report.findings(cols));
    if (decision.assessment().findings().isEmpty()) {
      rows.add(Line.of("It only reads, or runs tests", Ink.MUTED));
    }
    rows.add(new Line());
    rows.addAll(details.facts(cols, stage.rows() >= ROOMY_ROWS));
    Dock dock = new Dock(details.below(rows, 0, cols, scroll)).bottom(new Text(foot(cols), null));
    details.drawn();
    Card card = new Card(Hue.of(decision.tier()), title(), dock);
    int height = Math.min(card.rows(), stage.rows());
    Area area = new Area(stage.right() - width, stage.bottom() - height, width, height);
    return Card.footnote(card.draw(theme, area), scroll.position());
  }

  private Line title() {
    Line title = Line.of(draft ? "Being typed" : "Last command", Ink.STRONG).add("  ");
    return title.add(Labels.badge(decision.tier())).add("  " + decision.label(), Ink.MUTED);
  }

  private List<Line> foot(int cols) {
    List<Line> buttons = new ArrayList<>();
    for (Details.Choice choice : choices()) {
      buttons.add(Guarded.button(choice.key(), choice.label(), choice.action()));
    }
    buttons.add(Guarded.defaultButton("Close", this::cancel));
    List<Line> rows = new ArrayList<>(List.of(new Line()));
    rows.addAll(Line.flow(buttons, "   ", cols));
    return rows;
  }

  private List<Details.Choice> choices() {
    return details.choices("Use this instead", "Explain in detail");
  }

  @Override
  void onKey(String key) {
    if (cancels(key) || key.equals("Enter") || key.equals("q")) {
      cancel();
    } else if (!scrolls(key)) {
      choices().stream()
          .filter(choice -> choice.key().equals(key))
          .findFirst()
          .ifPresent(choice -> choice.action().run());
    }
  }

  @Override
  public void cancel() {
    close();
    ended.run();
  }
}
