package dev.gatemux.tui.chrome;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines between and round the panes. Every pane is outlined one cell outside itself, so
 * neighbours share cells; each cell collects the directions in which outlines leave it, and those
 * pick its character. A host's ring is heavy as well as tinted, so that it shows without colour.
 */
public final class Borders {
  private static final int UP = 1;
  private static final int DOWN = 2;
  private static final int LEFT = 4;
  private static final int RIGHT = 8;
  private static final String LIGHT = " │││─╯╮┤─╰╭├─┴┬┼";
  private static final String HEAVY = " ┃┃┃━┛┓┫━┗┏┣━┻┳╋";

  private final Area screen;
  private final byte[] arms;
  private final @Nullable Outline[] owners;

  /** A pane's cells on the screen, and the tint of its host if it has a profile. */
  public record Outline(Area pane, boolean active, @Nullable Hue ring) {
    Ink ink() {
      return ring != null ? Ink.of(ring) : active ? Ink.of(Hue.BLUE) : Ink.MUTED;
    }

    /** Who gets a shared cell: a ring before the focus, and the focused ring before another. */
    int rank() {
      return (ring != null ? 2 : 0) + (active ? 1 : 0);
    }
  }

  private Borders(Area screen) {
    this.screen = screen;
    arms = new byte[screen.cols() * screen.rows()];
    owners = new Outline[arms.length];
  }

  public static Surface draw(Theme theme, Area screen, List<Outline> outlines) {
    Borders borders = new Borders(screen);
    for (Outline outline : outlines) {
      borders.trace(outline);
    }
    return borders.paint(new Surface(theme, screen));
  }

  private void trace(Outline outline) {
    int left = outline.pane().x() - 1;
    int top = outline.pane().y() - 1;
    int right = outline.pane().right();
    int bottom = outline.pane().bottom();
    for (int x = left; x <= right; x++) {
      int directions = (x > left ? LEFT : 0) | (x < right ? RIGHT : 0);
      mark(x, top, directions, outline);
      mark(x, bottom, directions, outline);
    }
    for (int y = top; y <= bottom; y++) {
      int directions = (y > top ? UP : 0) | (y < bottom ? DOWN : 0);
      mark(left, y, directions, outline);
      mark(right, y, directions, outline);
    }
  }

  private void mark(int x, int y, int directions, Outline outline) {
    if (screen.contains(x, y)) {
      int cell = (y - screen.y()) * screen.cols() + x - screen.x();
      arms[cell] |= (byte) directions;
      Outline owner = owners[cell];
      if (owner == null || outline.rank() > owner.rank()) {
        owners[cell] = outline;
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private Surface paint(Surface surface) {
    StringBuilder run = new StringBuilder();
    for (int cell = 0; cell < arms.length; cell++) {
      Outline owner = owners[cell];
      if (owner == null) {
        continue;
      }
      run.append((owner.ring() == null ? LIGHT : HEAVY).charAt(arms[cell]));
      int x = cell % screen.cols();
      if (x == screen.cols() - 1 || owners[cell + 1] != owner) {
        surface.put(
            screen.x() + x + 1 - run.length(),
            screen.y() + cell / screen.cols(),
            Line.of(run.toString(), owner.ink()));
        run.setLength(0);
      }
    }
    return surface;
  }
}
