package dev.gatemux.gate.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** The C-like escapes of {@code $'…'}, which fish allows in bare words. */
final class Escapes {
  private static final int RAW_BYTES = 0xDC00;

  private Escapes() {}

  /** Reads what follows a backslash. An unknown escape gives {@code unknown} and its character. */
  static String read(Cursor in, String unknown) {
    int c = in.peek();
    if (atByte(in, 0)) {
      return bytes(in);
    }
    String written = in.next(1);
    int digits =
        switch (c) {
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

  private static boolean atByte(Cursor in, int ahead) {
    int c = in.peek(ahead);
    return (c >= '0' && c <= '7') || (c == 'x' && Character.digit(in.peek(ahead + 1), 16) >= 0);
  }

  /** Escapes in a row spell UTF-8 together. A byte that is not stands as U+DC80 to U+DCFF. */
  private static String bytes(Cursor in) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int last;
    do {
      last = (in.take('x') ? number(in, 16, 2) : number(in, 8, 3)) & 0xff;
      bytes.write(last);
    } while (last >= 0x80 && in.peek() == '\\' && atByte(in, 1) && in.take('\\'));
    String text = bytes.toString(UTF_8);
    if (Arrays.equals(text.getBytes(UTF_8), bytes.toByteArray())) {
      return text;
    }
    StringBuilder raw = new StringBuilder();
    for (byte each : bytes.toByteArray()) {
      raw.append((char) (each < 0 ? RAW_BYTES | (each & 0xff) : each));
    }
    return raw.toString();
  }

  static boolean isByte(int point) {
    return (point & ~0x7f) == (RAW_BYTES | 0x80);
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
