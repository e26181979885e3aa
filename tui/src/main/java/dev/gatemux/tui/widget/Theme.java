package dev.gatemux.tui.widget;

import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.tui.frame.Display;

/** Turns inks into the styles that one terminal can show, so that no warning needs colour. */
public record Theme(Display display) {
  private static final int WHITE = Colour.indexed(231);
  private static final int BASIC_WHITE = Colour.basic(15);
  private static final int BASIC_BLACK = Colour.basic(0);

  /** A grey that reads on black and on white; not every terminal has faint text. */
  private static final int GREY = Colour.indexed(244);

  Style style(Ink ink) {
    int weight =
        switch (ink.weight()) {
          case FAINT -> Style.DIM;
          case NORMAL -> 0;
          case BOLD -> Style.BOLD;
          case MARKED -> Style.BOLD | Style.UNDERLINE;
        };
    Hue hue = ink.hue();
    return switch (display.colours()) {
      case NONE -> Style.PLAIN.with(weight | (ink.filled() ? Style.REVERSE : 0));
      case BASIC -> basic(ink, weight);
      case INDEXED, TRUE -> {
        if (ink.filled()) {
          yield new Style(WHITE, hue.fill(), 0, weight, null);
        }
        yield weight == Style.DIM
            ? Style.PLAIN.withForeground(GREY)
            : new Style(hue.text(), 0, 0, weight, null);
      }
    };
  }

  private static Style basic(Ink ink, int weight) {
    Hue hue = ink.hue();
    if (!ink.filled()) {
      return new Style(hue.basicText(), 0, 0, weight, null);
    }
    if (hue.basicFill() == Colour.DEFAULT) {
      return Style.PLAIN.with(weight | Style.REVERSE);
    }
    // White cannot be read on yellow, and bold would turn the black to grey.
    return hue.basicFill() == Hue.ORANGE.basicFill()
        ? new Style(BASIC_BLACK, hue.basicFill(), 0, 0, null)
        : new Style(BASIC_WHITE, hue.basicFill(), 0, weight, null);
  }

  /**
   * The frame writer finds stand-ins for most characters; the lock and the ring need better ones.
   */
  String spell(String text) {
    return display.unicode() ? text : text.replace("🔒", "##").replace('━', '=').replace('┃', '#');
  }
}
