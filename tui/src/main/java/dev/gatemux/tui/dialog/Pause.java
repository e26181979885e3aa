package dev.gatemux.tui.dialog;

import java.util.function.LongSupplier;

/**
 * Tells a deliberate key from one that was typed ahead: a key counts only once its choice has stood
 * on screen, with the focus, for {@link Guarded#PAUSE} with no key pressed.
 */
public final class Pause {
  /** Tells a person why their key did nothing. */
  public static final String IGNORED = "ignored: typed ahead or pasted";

  private final LongSupplier nanoTime;
  private boolean focused;
  private boolean armed;
  private long quietSince;

  public Pause(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  /** Hears whether a frame shows the choice with the focus, and says whether that is news. */
  public boolean shown(boolean withFocus) {
    if (withFocus == focused) {
      return false;
    }
    focused = withFocus;
    restart();
    return true;
  }

  public boolean focused() {
    return focused;
  }

  /** Notes a key or a click, and says whether it counts. */
  public boolean press() {
    armed = over();
    quietSince = nanoTime.getAsLong();
    return armed;
  }

  /** Whether a key would count now. */
  boolean over() {
    return armed || (focused && nanoTime.getAsLong() - quietSince >= Guarded.PAUSE.toNanos());
  }

  public void restart() {
    armed = false;
    quietSince = nanoTime.getAsLong();
  }
}
