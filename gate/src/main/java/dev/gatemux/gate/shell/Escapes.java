package dev.gatemux.gate.shell;

/** The C-like escapes of {@code $'…'}, which fish allows in bare words. */
final class Escapes {
  private Escapes() {}

  /** Reads what follows a backslash. An unknown escape gives {@code unknown} and its character. */
  static String read(Cursor in, String unknown) {
    int c = in.peek();
    if (c >= '0' && c <= '7') {
      return Character.toString(number(in, 8, 3) & 0xff);
    }
    String written = in.next(1);
    int digits =
        switch (c) {
          case 'x' -> 2;
          case 'u' -> 4;
          case 'U' -> 8;
          default -> 0;
        };
    if (digits > 0 && Character.digit(in.peek(), 16) >= 0) {
      int code = number(in, 16, digits);
      return Character.toString(Character.isValidCodePoint(code) ? code : 0xfffd);
    }
    if (c == 'c' && !in.atEnd() && !in.atAny("'\\")) {
      return Character.toString(in.next(1).charAt(0) & 0x1f);
    }
    return switch (c) {
      case 'a' -> "\007";
      case 'b' -> "\b";
      case 'e', 'E' -> "\033";
      case 'f' -> "\f";
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case 'v' -> "\013";
      case '\\', '\'', '"', '?' -> written;
      default -> unknown + written;
    };
  }

  private static int number(Cursor in, int radix, int maxDigits) {
    int value = 0;
    for (int i = 0; i < maxDigits && Character.digit(in.peek(), radix) >= 0; i++) {
      value = value * radix + Character.digit(in.peek(), radix);
      in.skip(1);
    }
    return value;
  }
}
