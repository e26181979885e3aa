package dev.gatemux.tui.frame;

import dev.gatemux.panes.vt.Colour;

/** Finds the nearest colour that a terminal has, taking its palette to be xterm's. */
final class Palette {
  private static final int[] BASIC = {
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
    0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff
  };
  private static final int FIRST_OF_CUBE = 16;
  private static final int FIRST_GREY = 232;

  /** Channels that differ by less than this make a grey. */
  private static final int GREY_SPREAD = 48;

  private Palette() {}

  static int nearest(int colour, Display.Colours available) {
    if (available == Display.Colours.NONE || colour == Colour.DEFAULT) {
      return Colour.DEFAULT;
    } else if (available == Display.Colours.TRUE || Colour.isBasic(colour)) {
      return colour;
    }
    int value = Colour.value(colour);
    if (available == Display.Colours.INDEXED) {
      return Colour.isRgb(colour) ? Colour.indexed(nearestIndexed(value)) : colour;
    } else if (Colour.isRgb(colour)) {
      return Colour.basic(nearestBasic(value));
    }
    return Colour.basic(value < FIRST_OF_CUBE ? value : nearestBasic(rgbOf(value)));
  }

  /** For text whose colour and background have both become this one. */
  static int legibleOn(int colour) {
    if (!Colour.isBasic(colour)) {
      return colour;
    }
    int rgb = BASIC[Colour.value(colour)];
    return Colour.basic(distance(rgb, BASIC[0]) > distance(rgb, BASIC[15]) ? 0 : 15);
  }

  private static int nearestIndexed(int rgb) {
    int red = rgb >> 16;
    int green = (rgb >> 8) & 255;
    int blue = rgb & 255;
    int cube = FIRST_OF_CUBE + 36 * step(red) + 6 * step(green) + step(blue);
    int grey = FIRST_GREY + Math.clamp(((red + green + blue) / 3 - 3) / 10, 0, 23);
    return distance(rgb, rgbOf(grey)) < distance(rgb, rgbOf(cube)) ? grey : cube;
  }

  /** Keeps the hue, since the nearest by distance would turn a soft red into grey. */
  private static int nearestBasic(int rgb) {
    int red = rgb >> 16;
    int green = (rgb >> 8) & 255;
    int blue = rgb & 255;
    int high = Math.max(red, Math.max(green, blue));
    int low = Math.min(red, Math.min(green, blue));
    if (high - low < GREY_SPREAD) {
      return high < 64 ? 0 : high < 176 ? 8 : high < 240 ? 7 : 15;
    }
    int middle = (high + low) / 2;
    int hue = (red > middle ? 1 : 0) | (green > middle ? 2 : 0) | (blue > middle ? 4 : 0);
    return distance(rgb, BASIC[hue]) <= distance(rgb, BASIC[hue + 8]) ? hue : hue + 8;
  }

  private static int step(int channel) {
    return channel < 48 ? 0 : Math.max(1, (channel - 35) / 40);
  }

  private static int rgbOf(int index) {
    if (index >= FIRST_GREY) {
      return (8 + 10 * (index - FIRST_GREY)) * 0x010101;
    }
    int cube = index - FIRST_OF_CUBE;
    return level(cube / 36) << 16 | level(cube / 6 % 6) << 8 | level(cube % 6);
  }

  private static int level(int step) {
    return step == 0 ? 0 : 55 + 40 * step;
  }

  private static int distance(int one, int other) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int difference = ((one >> shift) & 255) - ((other >> shift) & 255);
      sum += difference * difference;
    }
    return sum;
  }
}
