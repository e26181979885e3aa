package dev.gatemux.panes.vt;

import java.util.List;
import java.util.Random;

/** Seeded output of the kinds that programs print. */
public final class RandomOutput {
  private static final List<String> GLYPHS =
      List.of(
          "漢", "字", "é", "e\u0301", "a\u0323\u0308", "✅", "⚠️", "👩‍🚒", "🇩🇪", "👍🏽", "─", "᐀");

  private final Random random;
  private final int cols;
  private final int rows;

  public RandomOutput(long seed, int cols, int rows) {
    random = new Random(seed);
    this.cols = cols;
    this.rows = rows;
  }

  public String word() {
    StringBuilder word = new StringBuilder();
    for (int left = 1 + random.nextInt(random.nextInt(8) == 0 ? 2 * cols : 9); left > 0; left--) {
      word.append((char) ('a' + random.nextInt(26)));
    }
    return word.toString();
  }

  public String glyph() {
    return GLYPHS.get(random.nextInt(GLYPHS.size()));
  }

  public String style() {
    return "\033["
        + switch (random.nextInt(8)) {
          case 0 -> "";
          case 1 -> String.valueOf(1 + random.nextInt(9));
          case 2 -> String.valueOf(30 + random.nextInt(8));
          case 3 -> String.valueOf(40 + random.nextInt(8));
          case 4 -> "38;5;" + random.nextInt(256);
          case 5 -> "48;2;1;2;" + random.nextInt(256);
          case 6 -> "4:" + random.nextInt(6) + ";58;5;" + random.nextInt(256);
          default -> "0;" + (90 + random.nextInt(8));
        }
        + "m";
  }

  /** A line of words, styles and glyphs, without its newline. */
  public String line() {
    StringBuilder line = new StringBuilder();
    for (int left = random.nextInt(12); left > 0; left--) {
      line.append(
          switch (random.nextInt(4)) {
            case 0 -> style();
            case 1 -> glyph();
            default -> " " + word();
          });
    }
    return line.append("\033[m").toString();
  }

  /** A move, an erasure or a scroll on which terminals agree wherever it starts. */
  public String edit() {
    int count = 1 + random.nextInt(4);
    int top = 1 + random.nextInt(rows - 1);
    String place = csi((1 + random.nextInt(rows + 1)) + ";" + (2 + random.nextInt(cols - 10)), "H");
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> "\r\n";
      case 3 -> place + (count == 1 ? "\033[?1049" + pick("hll") : "");
      case 4 -> place + csi(count, pick("ABCDEFGdZ"));
      case 5 -> place + csi(count, pick("@PX"));
      case 6 -> csi(random.nextInt(3), "K");
      case 7 -> place + csi(random.nextInt(3), "J");
      case 8 -> csi(count, pick("ST"));
      case 9 -> csi(top + ";" + (top + 1 + random.nextInt(rows - top)), "r");
      case 10 -> csi("", "r") + csi(top, "H") + csi(count, pick("LM"));
      case 11 -> "\r\033" + pick("DEM") + (count == 1 ? "\0337" + place + "\0338" : "");
      case 12 -> place + pick("\t\b\n");
      case 13 -> place + "\033[4hxy\033[4l";
      case 14 -> place + "\033[?7l" + word() + "\033[?7h\r";
      default -> place + "-" + csi(count, "b");
    };
  }

  /** Words and edits, with styles and with glyphs if asked. */
  public String mixture(int pieces, boolean glyphs) {
    StringBuilder output = new StringBuilder();
    for (int i = 0; i < pieces; i++) {
      output.append(
          switch (random.nextInt(6)) {
            case 0 -> style();
            case 1 -> glyphs ? glyph() : " ";
            case 2, 3 -> word();
            default -> edit();
          });
    }
    return output.toString();
  }

  private String pick(String choices) {
    return String.valueOf(choices.charAt(random.nextInt(choices.length())));
  }

  private static String csi(Object parameters, String last) {
    return "\033[" + parameters + last;
  }
}
