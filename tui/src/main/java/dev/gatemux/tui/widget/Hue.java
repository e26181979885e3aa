package dev.gatemux.tui.widget;

import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.panes.vt.Colour;

/**
 * A colour in the four forms that chrome needs. Text colours are mid-tones that read on black and
 * on white, and fills are dark enough for white text, so the terminal's background need not be
 * known. The basic forms are chosen here because the nearest of sixteen would make orange red.
 */
public record Hue(int text, int fill, int basicText, int basicFill) {
  public static final Hue NONE = new Hue(0, Colour.indexed(240), 0, 0);
  public static final Hue BLUE = palette(32, 25, 6, 4);
  public static final Hue GREEN = palette(35, 28, 2, 2);
  public static final Hue ORANGE = palette(172, 130, 3, 3);
  public static final Hue RED = palette(196, 160, 1, 1);
  public static final Hue PURPLE = palette(134, 91, 5, 5);

  public static Hue of(Tier tier) {
    return switch (tier) {
      case SAFE -> GREEN;
      case CAUTION -> ORANGE;
      case DESTRUCTIVE, IRREVERSIBLE -> RED;
    };
  }

  public static Hue of(Tint tint) {
    int colour = Colour.rgb(tint.rgb());
    return new Hue(colour, colour, colour, colour);
  }

  private static Hue palette(int text, int fill, int basicText, int basicFill) {
    return new Hue(
        Colour.indexed(text),
        Colour.indexed(fill),
        Colour.basic(basicText),
        Colour.basic(basicFill));
  }
}
