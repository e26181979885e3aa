package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Piece;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list to choose from. Typing filters it, and the selected row may show a preview. */
public final class Picker extends Dialog {
  private static final String DIGITS = "0123456789";
  private static final int LIST_COLS = 76;
  private static final int PREVIEW_COLS = 120;
  private static final int PREVIEW_ROWS = 20;
  private static final int MIN_PREVIEW_ROWS = 3;
  private static final int MIN_MARGIN_COLS = 12;
  private static final int MIN_MARGIN_ROWS = 6;

  /** The border, the filter and the gap below it. */
  private static final int FRAME_ROWS = 4;

  private final String title;
  private final Supplier<List<Item>> source;
  private final Field filter = new Field("");
  private List<Item> shown;
  private int selected;
  private boolean previews;
  private boolean filtering;
  private boolean numbered;

  /** Makes a preview of this size. */
  public interface Preview {
    Piece of(int cols, int rows);
  }

  /**
   * A row.
   *
   * @param id what keeps the selection on it when the list changes
   * @param context more words that the filter finds it by
   */
  public record Item(
      String id, Line line, String context, Runnable choose, @Nullable Preview preview) {}

  /** {@code source} is read again for each drawing, so the list is never out of date. */
  public Picker(String title, Supplier<List<Item>> source, String selectedId) {
    this.title = title;
    this.source = source;
    shown = source.get();
    select(selectedId);
  }

  /** Lets a digit choose one of the first ten rows, as in tmux, until a filter is begun. */
  public Picker numbered() {
    numbered = true;
    return this;
  }

  @Override
  public boolean live() {
    return previews;
  }

  @Override
  Surface draw(Theme theme, Place place) {
    List<Item> all = refresh();
    previews = all.stream().anyMatch(item -> item.preview() != null);
    Area screen = place.screen();
    int cols = previews ? PREVIEW_COLS : LIST_COLS;
    int rows = FRAME_ROWS + Math.max(1, all.size()) + (previews ? PREVIEW_ROWS : 0);
    // A sliver of pane beside a list is only clutter, so one that nearly fills the screen fills it.
    boolean fills = cols + MIN_MARGIN_COLS > screen.cols();
    int most = fills ? screen.rows() : Math.max(1, screen.rows() - MIN_MARGIN_ROWS);
    Area area = Card.place(fills ? screen.cols() : cols, Math.min(rows, most), screen, screen);
    int inner = Math.max(1, area.cols() - Card.SIDES);
    scroll.reveal(selected);
    Dock dock = new Dock(new Text(rows(inner), scroll));
    int free = area.rows() - FRAME_ROWS;
    if (free > 0) {
      dock.top(new Text(List.of(filterLine(inner), new Line()), null));
    }
    int previewRows = Math.min(PREVIEW_ROWS, Math.max(free / 2, free - all.size())) - 1;
    Preview preview = shown.isEmpty() ? null : shown.get(selected).preview();
    if (preview != null && previewRows >= MIN_PREVIEW_ROWS) {
      Text rule = new Text(Line.of("─".repeat(inner), Ink.MUTED));
      dock.bottom(new Dock(preview.of(inner, previewRows)).top(rule));
    }
    Surface card = new Card(Hue.BLUE, Line.of(title, Ink.STRONG), dock).draw(theme, area);
    return Card.footnote(card, "↑↓ move · Enter choose · Esc close");
  }

  private Line filterLine(int cols) {
    Line line = Line.of("› ", Ink.KEY).add(filter.line(Math.max(1, cols - 2), Ink.PLAIN));
    return filter.text().isEmpty() ? line.add("type to filter", Ink.MUTED) : line;
  }

  private List<Line> rows(int cols) {
    List<Line> rows = new ArrayList<>();
    for (Item item : shown) {
      Line line = new Line().add(" ");
      if (numbered) {
        boolean offered = !filtering && rows.size() < DIGITS.length();
        line.add(offered ? "(" + rows.size() + ") " : "    ", Ink.MUTED);
      }
      line.add(item.line()).padTo(cols);
      rows.add((rows.size() == selected ? line.selected(cols) : line).onClick(() -> choose(item)));
    }
    return rows.isEmpty() ? List.of(Line.of(" nothing matches", Ink.MUTED)) : rows;
  }

  @Override
  void onKey(String key) {
    // tmux's fingers close a list with q and start a search with a slash.
    if (!filtering && key.equals("q")) {
      cancel();
      return;
    }
    if (!filtering && key.equals("/")) {
      filtering = true;
      return;
    }
    int digit = numbered && !filtering && key.length() == 1 ? DIGITS.indexOf(key) : -1;
    if (digit >= 0 && digit < shown.size()) {
      choose(shown.get(digit));
      return;
    }
    switch (key) {
      case "Escape", "C-c", "C-g" -> cancel();
      case "Up", "C-p", "BTab" -> move(-1);
      case "Down", "C-n", "Tab" -> move(1);
      case "PPage" -> move(-scroll.page());
      case "NPage" -> move(scroll.page());
      case "Enter" -> {
        if (!shown.isEmpty()) {
          choose(shown.get(selected));
        }
      }
      default -> edit(() -> filter.key(key));
    }
  }

  @Override
  void onPaste(String text) {
    edit(() -> filter.insert(text));
  }

  @Override
  public void wheel(int direction) {
    changed();
    move(direction);
  }

  private void edit(Runnable change) {
    String before = filter.text();
    change.run();
    if (!filter.text().equals(before)) {
      filtering = true;
      refresh();
      selected = 0;
    }
  }

  private void move(int rows) {
    selected = Math.clamp(selected + rows, 0, Math.max(0, shown.size() - 1));
  }

  private void choose(Item item) {
    close();
    item.choose().run();
  }

  private List<Item> refresh() {
    String id = shown.isEmpty() ? "" : shown.get(selected).id();
    List<Item> all = source.get();
    shown = all.stream().filter(this::matches).toList();
    select(id);
    return all;
  }

  private void select(String id) {
    selected = Math.max(0, shown.stream().map(Item::id).toList().indexOf(id));
  }

  private boolean matches(Item item) {
    String text = (item.line().text() + " " + item.context()).toLowerCase(Locale.ROOT);
    for (String word : filter.text().toLowerCase(Locale.ROOT).split(" ")) {
      if (!text.contains(word)) {
        return false;
      }
    }
    return true;
  }
}
