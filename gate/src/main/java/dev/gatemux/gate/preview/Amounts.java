package dev.gatemux.gate.preview;

import java.util.List;

/** Counts and sizes in words. No formatter is used, because loading one delays the first dialog. */
public final class Amounts {
  private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB", "EB");
  private static final int KILO = 1000;

  private Amounts() {}

  public static String number(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Such as "1 file" and "4,213 files". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String size(long bytes) {
    if (bytes < KILO) {
      return count(bytes, "byte");
    }
    int unit = 0;
    double size = (double) bytes / KILO;
    while (Math.round(size * 10) >= KILO * 10) {
      size /= KILO;
      unit++;
    }
    long tenths = Math.round(size * 10);
    return tenths / 10 + "." + tenths % 10 + " " + UNITS.get(unit);
  }
}
