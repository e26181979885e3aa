package dev.gatemux.tui.widget;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.gui2.EmptySpace;
import dev.gatemux.panes.layout.Area;

/**
 * A Lanterna component that fills its own cells. Lanterna decides where it goes and how large it
 * is; it does not paint, because its cells know no faint text and get the width of emoji wrong.
 */
public abstract class Piece extends EmptySpace {
  @SuppressWarnings("this-escape") // the setter is final, and only stores the size
  protected Piece(int cols, int rows) {
    // With a size given, Lanterna never asks its default theme, which is slow to load.
    setPreferredSize(new TerminalSize(cols, rows));
  }

  /** Paints inside {@code area}, which is in screen cells and never empty. */
  protected abstract void paint(Surface surface, Area area);
}
