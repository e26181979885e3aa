package dev.gatemux.tui.dialog;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Scroll;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import org.jspecify.annotations.Nullable;

/**
 * Something that opens over the panes and takes keys until it closes. Its cells are kept until an
 * input or a new size changes them, so a pane that draws beneath it costs only a copy.
 */
public abstract class Dialog {
  private static final int WHEEL_ROWS = 3;

  final Scroll scroll = new Scroll();
  private @Nullable Surface drawn;
  private @Nullable Place place;
  private boolean closed;

  /**
   * Where a dialog may go.
   *
   * @param target what it is about, and so where it would like to be
   * @param screen all that it may cover
   */
  public record Place(Area target, Area screen) {}

  Dialog() {}

  abstract Surface draw(Theme theme, Place place);

  abstract void onKey(String key);

  void onPaste(String text) {}

  public final Surface surface(Theme theme, Place place) {
    if (drawn == null || !place.equals(this.place)) {
      this.place = place;
      drawn = draw(theme, place);
    }
    return drawn;
  }

  /** Takes a key by its tmux name, such as {@code y}, {@code Space} or {@code C-c}. */
  public final void key(String key) {
    changed();
    onKey(key);
  }

  public final void paste(String text) {
    changed();
    onPaste(text);
  }

  /** Presses one of the buttons of its surface. */
  public void click(Runnable button) {
    changed();
    button.run();
  }

  /** One notch of the wheel; {@code direction} is 1 for down and -1 for up. */
  public void wheel(int direction) {
    changed();
    scroll.by(direction * WHEEL_ROWS);
  }

  /** Closes it as Esc would. */
  public void cancel() {
    close();
  }

  /** Whether it shows panes' output, and so is out of date whenever there is more. */
  public boolean live() {
    return false;
  }

  public final void changed() {
    drawn = null;
  }

  public final boolean closed() {
    return closed;
  }

  final void close() {
    closed = true;
  }

  /** Scrolls if that is what the key means, and says whether it did. */
  final boolean scrolls(String key) {
    int rows =
        switch (key) {
          case "Up" -> -1;
          case "Down" -> 1;
          case "PPage" -> -scroll.page();
          case "NPage" -> scroll.page();
          case "Home" -> Integer.MIN_VALUE;
          case "End" -> Integer.MAX_VALUE;
          default -> 0;
        };
    scroll.by(rows);
    return rows != 0;
  }

  static boolean cancels(String key) {
    return key.equals("Escape") || key.equals("C-c");
  }

  /** The text that a key types, or nothing. */
  static String typed(String key) {
    if (key.equals("Space")) {
      return " ";
    }
    return key.codePointCount(0, key.length()) == 1 ? key : "";
  }
}
