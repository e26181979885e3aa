package dev.gatemux.tui.widget;

import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.gui2.Component;
import com.googlecode.lanterna.gui2.Panel;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.vt.Row;
import dev.gatemux.tui.frame.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The finished cells of one piece of chrome, with its buttons and its cursor. It is drawn once and
 * then copied into frames for as long as it is true. All positions are the screen's.
 */
public final class Surface {
  private final Theme theme;
  private final Area area;
  private final Frame cells;
  private final List<Button> buttons = new ArrayList<>();

  private record Button(Area area, Runnable action) {}

  public Surface(Theme theme, Area area) {
    this.theme = theme;
    this.area = area;
    cells = new Frame(Math.max(1, area.cols()), area.rows());
  }

  /** A surface that is just this line. */
  public static Surface of(Theme theme, int x, int y, Line line) {
    return new Surface(theme, new Area(x, y, line.width(), 1)).put(x, y, line);
  }

  public Area area() {
    return area;
  }

  public Surface put(int x, int y, Line line) {
    int at = x;
    for (Line.Run run : line.runs()) {
      cells.put(at - area.x(), y - area.y(), theme.spell(run.text()), theme.style(run.ink()));
      Runnable click = run.click();
      if (click != null) {
        buttons.add(new Button(new Area(at, y, run.width(), 1), click));
      }
      at += run.width();
    }
    if (line.caretColumn() != Line.NO_CARET) {
      cells.cursor(x + line.caretColumn() - area.x(), y - area.y(), 0);
    }
    return this;
  }

  /** Copies the start of a pane's row. */
  public void put(int x, int y, Row row, int cols) {
    cells.blit(row, x - area.x(), y - area.y(), cols);
  }

  /** Has Lanterna lay a tree of panels and {@link Piece}s out in {@code room}, and paints it. */
  public Surface lay(Component component, Area room) {
    if (room.cols() <= 0 || room.rows() <= 0) {
      return this;
    }
    if (component instanceof Panel panel) {
      List<Component> children = panel.getChildrenList();
      panel.getLayoutManager().doLayout(new TerminalSize(room.cols(), room.rows()), children);
      for (Component child : children) {
        TerminalPosition at = child.getPosition();
        TerminalSize size = child.getSize();
        lay(
            child,
            new Area(
                room.x() + at.getColumn(),
                room.y() + at.getRow(),
                size.getColumns(),
                size.getRows()));
      }
    } else {
      ((Piece) component).paint(this, room);
    }
    return this;
  }

  /** Copies the cells. Rows that the frame still holds from the last time cost nothing. */
  public void showOn(Frame frame) {
    for (int y = 0; y < area.rows(); y++) {
      frame.blit(cells.row(y), area.x(), area.y() + y, area.cols());
    }
  }

  /** Gives the frame this surface's cursor, or none. */
  public void showCursorOn(Frame frame) {
    if (cells.cursorVisible()) {
      frame.cursor(area.x() + cells.cursorX(), area.y() + cells.cursorY(), 0);
    } else {
      frame.hideCursor();
    }
  }

  public @Nullable Runnable buttonAt(int x, int y) {
    for (Button button : buttons) {
      if (button.area().contains(x, y)) {
        return button.action();
      }
    }
    return null;
  }
}
