package dev.gatemux.panes.vt;

import java.util.HexFormat;

/** Colours as ints: a kind in the top byte, and a palette index or an RGB value below it. */
public final class Colour {
  /** The terminal's own foreground or background. */
  public static final int DEFAULT = 0;

  static final int KIND_SHIFT = 24;
  private static final int BASIC = 1;
  private static final int INDEXED = 2;
  private static final int RGB = 3;

  private Colour() {}

  /** One of the sixteen colours that SGR 30 to 37 and 90 to 97 name. */
  public static int basic(int index) {
    return BASIC << KIND_SHIFT | (index & 15);
  }

  /** An entry of the 256-colour palette. */
  public static int indexed(int index) {
    return INDEXED << KIND_SHIFT | (index & 255);
  }

  public static int rgb(int red, int green, int blue) {
    return rgb((red & 255) << 16 | (green & 255) << 8 | (blue & 255));
  }

  /** The colour written {@code 0xRRGGBB}. */
  public static int rgb(int hex) {
    return RGB << KIND_SHIFT | value(hex);
  }

  public static boolean isBasic(int colour) {
    return colour >>> KIND_SHIFT == BASIC;
  }

  public static boolean isRgb(int colour) {
    return colour >>> KIND_SHIFT == RGB;
  }

  /** The palette index, or {@code 0xRRGGBB}. */
  public static int value(int colour) {
    return colour & 0xffffff;
  }

  /**
   * Appends the SGR parameters that select a colour.
   *
   * @param layer 30 for the foreground, 40 for the background, 50 for the underline
   */
  public static void appendSgr(StringBuilder out, int colour, int layer) {
    int value = value(colour);
    if (colour == DEFAULT) {
      out.append(layer + 9);
    } else if (isRgb(colour)) {
      out.append(layer + 8).append(";2;").append(value >> 16);
      out.append(';').append((value >> 8) & 255).append(';').append(value & 255);
    } else if (isBasic(colour) && layer != 50) {
      out.append(value < 8 ? layer + value : layer + 52 + value);
    } else {
      out.append(layer + 8).append(";5;").append(value);
    }
  }

  /** Reads X11's {@code rgb:r/g/b} or {@code #rrggbb}; anything else is {@link #DEFAULT}. */
  public static int parse(String spec) {
    String[] parts = {};
    if (spec.startsWith("rgb:")) {
      parts = spec.substring(4).split("/");
    } else if (spec.startsWith("#") && spec.length() == 7) {
      parts = new String[] {spec.substring(1, 3), spec.substring(3, 5), spec.substring(5)};
    }
    int hex = 0;
    for (String part : parts) {
      if (part.isEmpty() || part.length() > 4 || !part.chars().allMatch(HexFormat::isHexDigit)) {
        return DEFAULT;
      }
      hex = hex << 8 | HexFormat.fromHexDigits(part) * 255 / ((1 << (4 * part.length())) - 1);
    }
    return parts.length == 3 ? rgb(hex) : DEFAULT;
  }
}
