package dev.gatemux.gate.policy;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * The colour of a ring and its label. Named tints are dark enough to carry white text.
 *
 * @param name as written in a file: a colour's name or {@code #rrggbb}
 */
public record Tint(String name, int rgb) {
  public static final Tint RED = new Tint("red", 0xC62828);

  public static final List<Tint> NAMED =
      List.of(
          RED,
          new Tint("orange", 0xC45100),
          new Tint("yellow", 0x8F7000),
          new Tint("green", 0x2E7D32),
          new Tint("teal", 0x00796B),
          new Tint("cyan", 0x007C91),
          new Tint("blue", 0x1565C0),
          new Tint("purple", 0x6A1B9A),
          new Tint("magenta", 0xA3219B),
          new Tint("pink", 0xC2185B),
          new Tint("grey", 0x616161));

  /**
   * Reads a name or {@code #rrggbb}.
   *
   * @throws IllegalArgumentException with the choices, for anything else
   */
  public static Tint parse(String text) {
    String name = Words.asSeen(text).toLowerCase(Locale.ROOT).replace("gray", "grey");
    if (name.length() == 7
        && name.charAt(0) == '#'
        && name.chars().skip(1).allMatch(HexFormat::isHexDigit)) {
      return new Tint(name, HexFormat.fromHexDigits(name, 1, 7));
    }
    for (Tint tint : NAMED) {
      if (tint.name.equals(name)) {
        return tint;
      }
    }
    List<String> choices = new ArrayList<>(NAMED.stream().map(Tint::name).toList());
    choices.add("#rrggbb");
    throw new IllegalArgumentException(
        "\"" + text + "\" is not a tint; use " + Words.choices(choices));
  }
}
