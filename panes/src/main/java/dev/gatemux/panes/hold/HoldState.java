package dev.gatemux.panes.hold;

import java.util.Locale;

/** How a line that is entered in a pane now would become known to the gate. */
public enum HoldState {
  /** A hook in the local shell sends it. */
  EXACT,
  /** It is read from the keys and the screen. */
  WATCHED,
  /** It would not: keys pass untouched. */
  OFF;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
