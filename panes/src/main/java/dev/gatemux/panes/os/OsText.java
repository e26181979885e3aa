package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.List;

/**
 * Arguments and environment values as text, with no byte lost. They are UTF-8 by habit only, so a
 * byte that is not stands in the text as a lone surrogate, U+DC80 to U+DCFF.
 */
public final class OsText {
  private static final int ESCAPE = 0xDC00;

  private OsText() {}

  public static String decode(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE | (in.get() & 0xFF)));
    }
    return out.flip().toString();
  }

  /** The C string that starts at an offset. */
  static String string(ByteBuffer bytes, int offset) {
    int end = offset;
    while (end < bytes.limit() && bytes.get(end) != 0) {
      end++;
    }
    byte[] text = new byte[end - offset];
    bytes.get(offset, text);
    return decode(text);
  }

  /** C strings that lie end to end, of which the last may be unfinished. */
  static List<String> strings(String text) {
    List<String> strings = Arrays.asList(text.split("\0", -1));
    return strings.getLast().isEmpty() ? strings.subList(0, strings.size() - 1) : strings;
  }

  public static byte[] encode(String text) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(text.length());
    int from = 0;
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (point >= ESCAPE + 0x80 && point <= ESCAPE + 0xFF) {
        out.writeBytes(text.substring(from, at).getBytes(UTF_8));
        out.write(point);
        from = at + 1;
      }
      at += Character.charCount(point);
    }
    out.writeBytes(text.substring(from).getBytes(UTF_8));
    return out.toByteArray();
  }
}
