package dev.gatemux.tui.dialog;

import dev.gatemux.audit.Filter;
import dev.gatemux.audit.LoggedRow;
import dev.gatemux.audit.Period;
import dev.gatemux.audit.Search;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The security log, newest row first. All its reading and writing is done by a {@link Log}. */
public final class LogViewer extends Dialog {
  private static final int ROOMY_ROWS = 16;
  private static final String FILTERS = "text  tier:  outcome:  host:  author:  since:2h  until:";

  /** The log, for a caller on the event loop. No method blocks, and answers come on that loop. */
  public interface Log {
    Instant now();

    /** Ends the search before it, whose findings no longer come. */
    void search(Filter filter, Consumer<Search.Found> listener);

    /** As {@link Search#reach}. */
    void reach(int row);

    void endSearch();

    /** Hides the records up to this one from later searches; 0 hides none. */
    void clearUpTo(long seq);

    boolean cleared();

    /** Shows where the file is, and returns what to say of that. */
    String reveal();

    void export(Period period, String file, Consumer<String> outcome);
  }

  private enum Mode {
    LIST,
    FILTER,
    EXPORT,
    DETAILS
  }

  private final Log log;
  private final Field query = new Field("");
  private final Field file = new Field("");
  private Mode mode = Mode.LIST;
  private Filter filter;
  private Search.Found found = Search.Found.NOTHING_YET;
  private int selected;
  private String complaint = "";
  private String message = "";

  public LogViewer(Log log) {
    this.log = log;
    filter = Filter.parse("", log.now());
    search();
  }

  private void search() {
    found = Search.Found.NOTHING_YET;
    selected = 0;
    log.search(filter, this::take);
  }

  /** The selection stays on its row as new ones come, unless it is just resting at the top. */
  private void take(Search.Found now) {
    if (selected > 0 || mode == Mode.DETAILS) {
      long seq = found.rows().get(selected).seq();
      selected = Math.max(0, now.rows().stream().map(LoggedRow::seq).toList().indexOf(seq));
    }
    found = now;
    changed();
  }

  @Override
  Surface draw(Theme theme, Place place) {
    Area area = place.screen();
    int cols = Math.max(1, area.cols() - Card.SIDES);
    Dock dock;
    List<Line> foot = new ArrayList<>();
    if (mode == Mode.DETAILS) {
      dock = new Dock(new Text(LogRows.details(found.rows().get(selected), cols), scroll));
    } else {
      dock = table(cols);
      if (area.rows() >= ROOMY_ROWS && !found.rows().isEmpty()) {
        foot.add(Line.of("─".repeat(cols), Ink.MUTED));
        foot.addAll(LogRows.summary(found.rows().get(selected), cols));
      }
    }
    if (!message.isEmpty()) {
      foot.addAll(Line.of(message, Ink.of(Hue.BLUE)).wrapped(cols));
    }
    if (mode == Mode.EXPORT) {
      Line label =
          Line.of(
              exportsAll() ? "Sign the whole log into " : "Sign all rows of this time into ",
              Ink.KEY);
      foot.add(label.add(file.line(Math.max(1, cols - label.width()), Ink.PLAIN)));
    }
    foot.addAll(Line.flow(choices(), "  ", cols));
    Line title =
        Line.of("Security log", Ink.STRONG).add(log.cleared() ? "  view cleared" : "", Ink.MUTED);
    Card card = new Card(Hue.BLUE, title, dock.bottom(new Text(foot, null)));
    return Card.footnote(card.draw(theme, area), position());
  }

  private Dock table(int cols) {
    List<LoggedRow> rows = found.rows();
    LogRows look = new LogRows(rows, cols, log.now().toString().split("T", 2)[0]);
    List<Line> lines =
        new AbstractList<>() {
          @Override
          public Line get(int row) {
            Line line = look.line(rows.get(row)).padTo(cols);
            return (row == selected ? line.selected(cols) : line).onClick(() -> click(row));
          }

          @Override
          public int size() {
            return rows.size();
          }
        };
    scroll.reveal(selected);
    Line second = complaint.isEmpty() ? look.heading() : Line.of(complaint, Ink.of(Hue.RED));
    return new Dock(
            rows.isEmpty()
                ? new Text(emptiness().wrapped(cols), null)
                : new Text(lines, cols, scroll))
        .top(new Text(List.of(queryLine(cols), second), null));
  }

  private Line queryLine(int cols) {
    Line line = Line.of("/ ", Ink.KEY);
    line.add(
        mode == Mode.FILTER
            ? query.line(Math.max(1, cols - 2), Ink.PLAIN)
            : new Line().add(query.text()));
    return line.add(query.text().isEmpty() ? FILTERS : "", Ink.MUTED)
        .onClick(() -> mode = Mode.FILTER);
  }

  private Line emptiness() {
    if (found.failure() != null) {
      return Line.of("The log cannot be read: " + found.failure(), Ink.of(Hue.RED));
    }
    if (found.reach() == Search.Reach.READING) {
      return Line.of("Searching…", Ink.MUTED);
    }
    String why =
        log.cleared() ? "The view is cleared. The file still holds every row." : "No rows yet.";
    return Line.of(query.text().isBlank() ? why : "No row matches.", Ink.MUTED);
  }

  private String position() {
    int count = found.rows().size();
    if (mode == Mode.DETAILS || count == 0) {
      return mode == Mode.DETAILS ? scroll.position() : "";
    }
    String rest =
        switch (found.reach()) {
          case READING -> " so far";
          case PAUSED -> count < Search.MAX_ROWS ? "+" : "+ · until: finds older rows";
          case COMPLETE -> found.failure() == null ? "" : " · " + found.failure();
        };
    return (selected + 1) + " of " + count + rest;
  }

  private List<Line> choices() {
    return switch (mode) {
      case FILTER -> List.of(choice("Enter", "Done"), choice("Esc", "Drop the filter"));
      case EXPORT -> List.of(choice("Enter", "Export"), choice("Esc", "Back"));
      case DETAILS -> List.of(choice("Esc", "Back"));
      case LIST ->
          List.of(
              choice("/", "Filter"),
              choice("Enter", "Details"),
              choice("r", "Reveal"),
              choice("e", "Export"),
              log.cleared() ? choice("u", "Show all") : choice("c", "Clear view"),
              choice("Esc", "Close"));
    };
  }

  private Line choice(String key, String label) {
    return Line.of(key, Ink.KEY)
        .add(" " + label)
        .onClick(() -> onKey(key.equals("Esc") ? "Escape" : key));
  }

  @Override
  void onKey(String key) {
    message = "";
    switch (mode) {
      case LIST -> listKey(key);
      case FILTER -> filterKey(key);
      case EXPORT -> exportKey(key);
      case DETAILS -> {
        if (cancels(key) || key.equals("q") || key.equals("Enter")) {
          mode = Mode.LIST;
        } else {
          scrolls(key);
        }
      }
    }
  }

  private void listKey(String key) {
    switch (key) {
      case "Escape", "C-c", "q" -> cancel();
      case "/" -> mode = Mode.FILTER;
      case "Enter" -> showDetails();
      case "r" -> message = log.reveal();
      case "e" -> {
        mode = Mode.EXPORT;
        file.set("~/gatemux-%.19s.jsonl".formatted(log.now()).replace(":", ""));
      }
      case "c", "u" -> {
        if (key.equals("u") || found.newest() > 0) {
          log.clearUpTo(key.equals("c") ? found.newest() : 0);
          search();
        }
      }
      case "Up", "k" -> move(-1);
      case "Down", "j" -> move(1);
      case "PPage" -> move(-scroll.page());
      case "NPage", "Space" -> move(scroll.page());
      case "Home", "g" -> move(-Search.MAX_ROWS);
      case "End", "G" -> move(Search.MAX_ROWS);
      default -> {}
    }
  }

  private void filterKey(String key) {
    switch (key) {
      case "Enter", "Up", "Down", "Tab" -> mode = complaint.isEmpty() ? Mode.LIST : mode;
      case "Escape", "C-c" -> {
        mode = Mode.LIST;
        editQuery(() -> query.set(""));
      }
      default -> editQuery(() -> query.key(key));
    }
  }

  private void exportKey(String key) {
    if (cancels(key)) {
      mode = Mode.LIST;
    } else if (!key.equals("Enter")) {
      file.key(key);
    } else if (!file.text().isBlank()) {
      mode = Mode.LIST;
      message = "Exporting…";
      log.export(
          filter.period(),
          file.text().strip(),
          outcome -> {
            message = outcome;
            changed();
          });
    }
  }

  @Override
  void onPaste(String text) {
    if (mode == Mode.EXPORT) {
      file.insert(text);
    } else {
      mode = Mode.FILTER;
      editQuery(() -> query.insert(text));
    }
  }

  private void editQuery(Runnable edit) {
    String before = query.text();
    edit.run();
    if (!query.text().equals(before)) {
      try {
        filter = Filter.parse(query.text(), log.now());
        complaint = "";
        search();
      } catch (IllegalArgumentException e) {
        complaint = String.valueOf(e.getMessage());
      }
    }
  }

  private boolean exportsAll() {
    return filter.period().equals(Period.ALWAYS);
  }

  private void click(int row) {
    if (row == selected) {
      showDetails();
    } else {
      move(row - selected);
    }
  }

  private void showDetails() {
    if (!found.rows().isEmpty()) {
      mode = Mode.DETAILS;
      scroll.start(0);
    }
  }

  private void move(int rows) {
    selected = Math.clamp(selected + rows, 0, Math.max(0, found.rows().size() - 1));
    log.reach(selected);
  }

  @Override
  public void wheel(int direction) {
    super.wheel(direction);
    if (mode != Mode.DETAILS) {
      move(direction);
    }
  }

  @Override
  public void cancel() {
    log.endSearch();
    super.cancel();
  }
}
