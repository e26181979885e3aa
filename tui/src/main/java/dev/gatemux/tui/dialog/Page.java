package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Scroll;
import java.util.List;

/** One of a dialog's {@link Pages}. */
public abstract sealed class Page permits ListPage, FormPage {
  final String title;
  final Scroll scroll = new Scroll();

  Page(String title) {
    this.title = title;
  }

  abstract List<Line> body(int cols);

  /** A sentence about what is selected. */
  abstract String help();

  /** The keys that work here, apart from Esc. */
  abstract String keys();

  /** Returns whether the key meant anything. */
  abstract boolean key(String key);

  abstract void wheel(int direction);

  void paste(String text) {}
}
