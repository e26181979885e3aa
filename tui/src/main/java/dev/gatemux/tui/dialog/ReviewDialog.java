package dev.gatemux.tui.dialog;

import dev.gatemux.agents.checkpoint.AgentSession;
import dev.gatemux.agents.checkpoint.Review;
import dev.gatemux.agents.checkpoint.Review.Changed;
import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.dialog.Details.Choice;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Scroll;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an agent's session changed: its files, the chosen one's diff, and keys to undo. */
public final class ReviewDialog extends Dialog {
  private static final int MAX_COLS = 120;
  private static final int MIN_MARGIN_COLS = 12;
  private static final int MIN_DIFF_ROWS = 12;
  private static final int ACTION_COLS = 9;
  private static final int COUNT_COLS = 14;

  private final Review review;
  private final List<Changed> changes;
  private final Offers offers;
  private final Scroll list = new Scroll();
  private int selected;
  private Quote diff = Quote.diff("");
  private @Nullable List<Path> undoing;

  /**
   * What the keys do. The dialog has closed by then.
   *
   * @param said how the last undo went; empty if there was none
   * @param undo takes these files back, or all for none
   * @param next opens another session; null if there is only this one
   */
  public record Offers(String said, Consumer<List<Path>> undo, @Nullable Runnable next) {}

  public ReviewDialog(Review review, Offers offers) {
    this.review = review;
    this.offers = offers;
    changes = review.changes();
    select(0);
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area screen = place.screen();
    int width = screen.cols() < MAX_COLS + MIN_MARGIN_COLS ? screen.cols() : MAX_COLS;
    int cols = Math.max(1, width - Card.SIDES);
    Line rule = Line.of("─".repeat(cols), Ink.MUTED);
    List<Line> detail = new ArrayList<>();
    if (!changes.isEmpty()) {
      Changed change = changes.get(selected);
      detail.addAll(
          Quote.barred(
              Line.of(change.name(), Ink.STRONG).wrapped(Math.max(1, cols - Quote.BAR_COLS))));
      change.notes().forEach(note -> detail.addAll(Quote.note(note, cols)));
      detail.addAll(diff.shortfall(cols));
      detail.addAll(diff.rows(cols));
    }
    List<Line> files = files(cols);
    int listRows = Math.min(files.size(), Math.max(1, screen.rows() / 4));
    list.reveal(selected);
    Text names = new Text(files, cols, list);
    names.setPreferredSize(names.getPreferredSize().withRows(listRows));
    Dock top = new Dock(names).top(new Text(head(cols), null));
    List<Line> foot = new ArrayList<>(List.of(rule));
    foot.addAll(foot(cols));
    Dock dock =
        new Dock(new Text(detail, cols, scroll))
            .top(changes.isEmpty() ? top : top.bottom(new Text(rule)))
            .bottom(new Text(foot, null));
    Card card = new Card(Hue.BLUE, Line.of("Review", Ink.STRONG), dock);
    // The size suits the longest diff, so that it does not jump from file to file.
    int longest =
        changes.stream().mapToInt(c -> c.diff().added() + c.diff().removed()).max().orElse(0);
    int rows = card.rows() - detail.size() + (changes.isEmpty() ? 0 : MIN_DIFF_ROWS + longest);
    // Slivers of pane above and below it would only be clutter.
    rows = width == screen.cols() ? screen.rows() : rows;
    Surface surface = card.draw(theme, Card.place(width, rows, screen, screen));
    return Card.footnote(surface, scroll.position().replace("↑↓", "PgUp PgDn"));
  }

  private List<Line> head(int cols) {
    AgentSession session = review.session();
    Line who = Quote.name(session.agent(), cols);
    who.add(" since " + session.when() + " in " + session.project(), Ink.MUTED);
    List<Line> head = new ArrayList<>(List.of(Quote.barred(who)));
    head.add(Line.of(review.summary(), Ink.STRONG).add("  " + Review.NOT_COVERED, Ink.MUTED));
    review.troubles().stream().limit(1).forEach(one -> head.add(Quote.note(one, cols).getFirst()));
    return head;
  }

  private List<Line> files(int cols) {
    List<Line> rows = new ArrayList<>();
    for (Changed change : changes) {
      Hue hue =
          switch (change.action()) {
            case ADDED -> Hue.GREEN;
            case DELETED -> Hue.RED;
            case EDITED, MOVED -> Hue.BLUE;
          };
      Line row = Line.of(" " + change.action().word(), Ink.of(hue)).padTo(ACTION_COLS);
      int room = Math.max(1, cols - ACTION_COLS - COUNT_COLS);
      row.add(new Line().add(change.name()).clipped(room)).padTo(ACTION_COLS + room);
      row.add(change.notes().isEmpty() ? "   " : " ▲ ", Ink.of(Hue.ORANGE));
      int added = change.diff().added();
      int removed = change.diff().removed();
      row.add(added == 0 ? "" : "+" + added + " ", Ink.of(Hue.GREEN));
      row.add(removed == 0 ? "" : "-" + removed, Ink.of(Hue.RED));
      int index = rows.size();
      rows.add((index == selected ? row.selected(cols) : row).onClick(() -> select(index)));
    }
    return rows;
  }

  private List<Line> foot(int cols) {
    List<Line> rows = new ArrayList<>();
    if (undoing != null) {
      String what =
          undoing.isEmpty() ? "all " + Amounts.count(changes.size(), "change") : "this change";
      rows.addAll(Quote.note("Undo " + what + "?", cols));
    } else if (!offers.said().isEmpty()) {
      rows.add(Line.of(offers.said(), Ink.STRONG));
    }
    List<Line> buttons = choices().stream().map(choice -> PaneDialog.button(choice, null)).toList();
    rows.addAll(PaneDialog.flow(buttons, cols));
    return rows;
  }

  private List<Choice> choices() {
    List<Path> paths = undoing;
    if (paths != null) {
      return List.of(
          new Choice("y", "Undo", () -> leave(() -> offers.undo().accept(paths))),
          new Choice("n", "Keep", () -> undoing = null));
    }
    List<Choice> choices = new ArrayList<>();
    if (!changes.isEmpty()) {
      choices.add(new Choice("↑↓", "File", () -> select((selected + 1) % changes.size())));
      choices.add(
          new Choice("u", "Undo file", () -> undoing = List.of(changes.get(selected).path())));
      choices.add(new Choice("a", "Undo all", () -> undoing = List.of()));
    }
    Runnable next = offers.next();
    if (next != null) {
      choices.add(new Choice("Tab", "Other session", () -> leave(next)));
    }
    choices.add(new Choice("Esc", "Close", this::cancel));
    return choices;
  }

  @Override
  void onKey(String key) {
    if (PaneDialog.takes(key, choices(), null)) {
      return;
    }
    if (undoing != null) {
      undoing = null;
      return;
    }
    switch (key) {
      case "Escape", "C-c", "q" -> cancel();
      case "Up", "k" -> select(selected - 1);
      case "Down", "j" -> select(selected + 1);
      case "Space" -> scroll.by(scroll.page());
      default -> scrolls(key);
    }
  }

  private void select(int index) {
    if (index >= 0 && index < changes.size()) {
      selected = index;
      undoing = null;
      diff = Quote.diff(changes.get(index).diff().text());
      scroll.start(0);
    }
  }

  private void leave(Runnable then) {
    close();
    then.run();
  }
}
