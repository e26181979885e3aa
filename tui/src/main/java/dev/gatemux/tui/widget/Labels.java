package dev.gatemux.tui.widget;

import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.risk.Tier;

/** The marks that look the same wherever they appear. */
public final class Labels {
  private Labels() {}

  /** A tier, as a word and a colour. */
  public static Line badge(Tier tier) {
    Ink ink = Ink.badge(tier);
    return Line.of(ink.filled() ? " " + tier.word() + " " : "● " + tier.word(), ink);
  }

  /** The label of a floor: white on its tint, with a lock. */
  public static Line floor(String label, Tint tint) {
    return pill("🔒 " + label, Hue.of(tint));
  }

  public static Line pill(String text, Hue hue) {
    return Line.of(" " + text + " ", Ink.pill(hue));
  }
}
