package dev.gatemux.dist.bench;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kinds of output that load different parts of the emulator. */
public enum Output {
  LOGS,
  SHORT,
  COLOURED,
  UNICODE,
  REDRAW,
  REGION;

  String lines(int count) {
    Random random = new Random(1);
    return repeat(count, () -> line(random));
  }

  private String line(Random random) {
    return switch (this) {
      case LOGS -> repeat(random.nextInt(15, 45), () -> word(random)) + "\r\n";
      case SHORT -> random.nextInt(1_000_000, 10_000_000) + "\r\n";
      case COLOURED ->
          repeat(28, () -> "\033[38;5;" + random.nextInt(256) + "m" + word(random)) + "\033[m\r\n";
      case UNICODE -> repeat(random.nextInt(30, 90), () -> glyph(random)) + "\r\n";
      case REDRAW -> "\033[" + random.nextInt(1, 45) + "H" + repeat(28, () -> word(random));
      case REGION -> "\033[5;40r\033[5H\033M" + repeat(10, () -> word(random));
    };
  }

  /** Six letters and a space. */
  private static String word(Random random) {
    return repeat(6, () -> Character.toString('a' + random.nextInt(26))) + " ";
  }

  private static String glyph(Random random) {
    return switch (random.nextInt(3)) {
      case 0 -> Character.toString(0x4e00 + random.nextInt(0x1000));
      case 1 -> Character.toString(0x1f600 + random.nextInt(0x40));
      default -> "e\u0301 ";
    };
  }

  private static String repeat(int count, Supplier<String> piece) {
    return Stream.generate(piece).limit(count).collect(Collectors.joining());
  }
}
