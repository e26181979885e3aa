package dev.gatemux.panes.vt;

import org.jspecify.annotations.Nullable;

/** The style that new text takes, and SGR, which sets it. */
final class Pen {
  /** The style as {@link Cell} bits. */
  long bits;

  /** The style itself, kept up to date only while the bits say that it is rich. */
  Style rich = Style.PLAIN;

  private int foreground;
  private int background;
  private int underlineColour;
  private int attributes;
  private @Nullable String link;

  /** Colours that the program has redefined (OSC 4). Empty until it does. */
  private int[] palette = {};

  Style style() {
    return new Style(foreground, background, underlineColour, attributes, link);
  }

  /** What erased cells take: the background alone. */
  Style blank() {
    return background == Colour.DEFAULT ? Style.PLAIN : Style.PLAIN.withBackground(background);
  }

  void set(Style style) {
    foreground = style.foreground();
    background = style.background();
    underlineColour = style.underlineColour();
    attributes = style.attributes();
    link(style.link());
  }

  void link(@Nullable String target) {
    link = target;
    pack();
  }

  /** Gives a palette entry a colour of its own; {@link Colour#DEFAULT} takes it back. */
  void redefine(int index, int colour) {
    if (palette.length == 0) {
      palette = new int[256];
    }
    palette[index] = colour;
  }

  void resetPalette() {
    palette = new int[0];
  }

  void select(Parameters sgr) {
    for (int i = 0; i < sgr.count; i++) {
      int code = Math.max(0, sgr.values[i]);
      if (code == 38 || code == 48 || code == 58) {
        i = extendedColour(sgr, i, code);
      } else if (sgr.followsColon(i + 1)) {
        if (code == 4 && sgr.get(i + 1, 0) <= 5) {
          underline(sgr.get(i + 1, 0));
        }
        i = lastOfGroup(sgr, i);
      } else {
        apply(code);
      }
    }
    pack();
  }

  private void pack() {
    boolean aside = underlineColour != Colour.DEFAULT || link != null;
    bits = aside ? Cell.RICH : Cell.bits(foreground, background, attributes);
    if (bits < 0) {
      rich = style();
    }
  }

  private void apply(int code) {
    switch (code) {
      case 0 -> {
        foreground = Colour.DEFAULT;
        background = Colour.DEFAULT;
        underlineColour = Colour.DEFAULT;
        attributes = 0;
      }
      case 1 -> attributes |= Style.BOLD;
      case 30, 31, 32, 33, 34, 35, 36, 37 -> foreground = inPalette(Colour.basic(code - 30));
      case 39 -> foreground = Colour.DEFAULT;
      default -> applyRare(code);
    }
  }

  private void applyRare(int code) {
    switch (code) {
      case 2 -> attributes |= Style.DIM;
      case 3 -> attributes |= Style.ITALIC;
      case 4 -> underline(1);
      case 5, 6 -> attributes |= Style.BLINK;
      case 7 -> attributes |= Style.REVERSE;
      case 8 -> attributes |= Style.HIDDEN;
      case 9 -> attributes |= Style.STRIKE;
      case 21 -> underline(2);
      case 22 -> attributes &= ~(Style.BOLD | Style.DIM);
      case 23 -> attributes &= ~Style.ITALIC;
      case 24 -> underline(0);
      case 25 -> attributes &= ~Style.BLINK;
      case 27 -> attributes &= ~Style.REVERSE;
      case 28 -> attributes &= ~Style.HIDDEN;
      case 29 -> attributes &= ~Style.STRIKE;
      case 40, 41, 42, 43, 44, 45, 46, 47 -> background = inPalette(Colour.basic(code - 40));
      case 49 -> background = Colour.DEFAULT;
      case 53 -> attributes |= Style.OVERLINE;
      case 55 -> attributes &= ~Style.OVERLINE;
      case 59 -> underlineColour = Colour.DEFAULT;
      case 90, 91, 92, 93, 94, 95, 96, 97 -> foreground = inPalette(Colour.basic(code - 82));
      case 100, 101, 102, 103, 104, 105, 106, 107 ->
          background = inPalette(Colour.basic(code - 92));
      default -> {}
    }
  }

  private void underline(int kind) {
    attributes = (attributes & ~Style.ANY_UNDERLINE) | kind * Style.UNDERLINE;
  }

  /** Reads {@code 5;n} or {@code 2;r;g;b}, or their forms with colons; gives the last index. */
  private int extendedColour(Parameters sgr, int at, int layer) {
    int kind = sgr.get(at + 1, 0);
    int plainEnd = at + (kind == 5 ? 2 : kind == 2 ? 4 : 1);
    int last = sgr.followsColon(at + 1) ? lastOfGroup(sgr, at) : plainEnd;
    if (last < plainEnd || last >= sgr.count) {
      return last;
    }
    if (kind == 5 && sgr.get(at + 2, 0) < 256) {
      colour(layer, inPalette(Colour.indexed(sgr.get(at + 2, 0))));
    } else if (kind == 2) {
      int red = last > plainEnd ? at + 3 : at + 2; // the long form names a colour space first
      colour(layer, Colour.rgb(sgr.get(red, 0), sgr.get(red + 1, 0), sgr.get(red + 2, 0)));
    }
    return last;
  }

  private void colour(int layer, int colour) {
    switch (layer) {
      case 38 -> foreground = colour;
      case 48 -> background = colour;
      default -> underlineColour = colour;
    }
  }

  private int inPalette(int colour) {
    int index = colour & 255;
    return index < palette.length && palette[index] != Colour.DEFAULT ? palette[index] : colour;
  }

  private static int lastOfGroup(Parameters sgr, int at) {
    while (sgr.followsColon(at + 1)) {
      at++;
    }
    return at;
  }
}
