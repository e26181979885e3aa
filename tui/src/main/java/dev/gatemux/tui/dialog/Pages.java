package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Card;
import dev.gatemux.tui.widget.Dock;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists and forms that open one from another, in a box of one size. Esc goes back a page. */
public final class Pages extends Dialog {
  private static final int COLS = 92;
  private static final int ROWS = 26;
  private static final int MIN_MARGIN = 4;

  private final List<Page> stack = new ArrayList<>();
  private final Runnable beforeDrawing;
  private @Nullable Line remark;

  public Pages(Runnable beforeDrawing) {
    this.beforeDrawing = beforeDrawing;
  }

  public void open(Page page) {
    stack.add(page);
    remark = null;
    changed();
  }

  public Page top() {
    return stack.getLast();
  }

  /** Closes a page, and any above it, unless the person has left it already. */
  public void leave(Page page) {
    int at = stack.indexOf(page);
    if (at == 0) {
      cancel();
    } else if (at > 0) {
      stack.subList(at, stack.size()).clear();
    }
    changed();
  }

  /** Shows how something went, until the next key. */
  public void say(String text, Hue hue) {
    remark = Line.of(text, Ink.of(hue));
    changed();
  }

  @Override
  public boolean live() {
    return true;
  }

  @Override
  Surface draw(Theme theme, Place place) {
    beforeDrawing.run();
    Area screen = place.screen();
    Area area =
        Card.place(
            COLS + MIN_MARGIN > screen.cols() ? screen.cols() : COLS,
            ROWS + MIN_MARGIN > screen.rows() ? screen.rows() : ROWS,
            screen,
            screen);
    int cols = Math.max(1, area.cols() - Card.SIDES);
    Page page = top();
    Dock dock = new Dock(new Text(page.body(cols), page.scroll));
    List<Line> foot = (remark == null ? Line.of(page.help(), Ink.MUTED) : remark).wrapped(cols);
    dock.bottom(new Text(foot.subList(0, Math.min(foot.size(), area.rows() / 3)), null));
    String path = stack.stream().map(each -> each.title).collect(Collectors.joining(" › "));
    Surface card = new Card(Hue.BLUE, Line.of(path, Ink.STRONG), dock).draw(theme, area);
    return Card.footnote(card, page.keys() + (stack.size() > 1 ? " · Esc back" : " · Esc close"));
  }

  @Override
  void onKey(String key) {
    remark = null;
    Page page = top();
    if (key.equals("C-c")) {
      cancel();
    } else if (key.equals("Escape") || (!page.key(key) && key.equals("q"))) {
      leave(page);
    }
  }

  @Override
  void onPaste(String text) {
    top().paste(text);
  }

  @Override
  public void wheel(int direction) {
    changed();
    top().wheel(direction);
  }
}
