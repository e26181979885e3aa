package dev.gatemux.tui.widget;

import dev.gatemux.gate.risk.Tier;

/**
 * What a piece of text means to look like. A {@link Theme} turns it into what a terminal can show.
 *
 * @param filled white on the hue, as in a pill, instead of the hue on the terminal's background
 */
public record Ink(Hue hue, boolean filled, Weight weight) {
  public static final Ink PLAIN = of(Hue.NONE);
  public static final Ink STRONG = PLAIN.bold();
  public static final Ink MUTED = new Ink(Hue.NONE, false, Weight.FAINT);
  public static final Ink KEY = of(Hue.BLUE).bold();
  public static final Ink SELECTED = pill(Hue.BLUE);

  /** Emphasis that needs no colour. */
  public enum Weight {
    FAINT,
    NORMAL,
    BOLD,
    /** Bold and underlined. */
    MARKED
  }

  public static Ink of(Hue hue) {
    return new Ink(hue, false, Weight.NORMAL);
  }

  public static Ink pill(Hue hue) {
    return new Ink(hue, true, Weight.BOLD);
  }

  /** A badge's ink: green, orange, red, and inverse red. */
  public static Ink badge(Tier tier) {
    return new Ink(Hue.of(tier), tier == Tier.IRREVERSIBLE, Weight.BOLD);
  }

  public Ink bold() {
    return new Ink(hue, filled, Weight.BOLD);
  }

  public Ink marked() {
    return new Ink(hue, filled, Weight.MARKED);
  }
}
