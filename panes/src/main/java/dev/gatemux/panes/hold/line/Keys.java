package dev.gatemux.panes.hold.line;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** The few keys that a hold has to know among the bytes on their way to a pty. */
public final class Keys {
  public static final byte CTRL_C = 0x03;
  public static final byte CTRL_O = 0x0F;
  public static final byte ESCAPE = 0x1B;
  public static final byte DELETE = 0x7F;

  /** Ctrl-U, which a terminal understands even while no line editor is reading. */
  public static final String ERASE_TYPED = "\u0015";

  /** Ctrl-E and Ctrl-U. */
  public static final String ERASE_LINE = "\u0005\u0015";

  private static final byte[] PASTE_START = bytes("\u001b[200~");
  private static final byte[] PASTE_END = bytes("\u001b[201~");

  /** The keypad's Enter, and Enter, Ctrl-J and Ctrl-M as the two extended encodings spell them. */
  private static final List<String> LONG_ENTERS =
      List.of(
          "\u001bOM",
          "\u001b[13u",
          "\u001b[13;2u",
          "\u001b[13;5u",
          "\u001b[27;2;13~",
          "\u001b[27;5;13~",
          "\u001b[27;5;106~",
          "\u001b[27;5;109~",
          "\u001b[106;5u",
          "\u001b[109;5u");

  private static final List<String> UP = List.of("\u001b[A", "\u001bOA", "\u0010");

  private static final List<String> FOCUS = List.of("\u001b[I", "\u001b[O");

  /** Ctrl-A, C, E, K, L and U. */
  private static final String CLEARING = "\u0001\u0003\u0005\u000b\f\u0015";

  private Keys() {}

  public static byte[] bytes(String keys) {
    return keys.getBytes(US_ASCII);
  }

  /** The length of the key at {@code at} if a line editor could run its line on it, else 0. */
  public static int enterAt(byte[] keys, int at) {
    return switch (keys[at]) {
      case '\r', '\n', CTRL_O -> 1;
      case ESCAPE -> lengthOfAny(LONG_ENTERS, keys, at);
      default -> 0;
    };
  }

  /** The length of the key at {@code at} if it recalls the last line, else 0. */
  public static int upAt(byte[] keys, int at) {
    return lengthOfAny(UP, keys, at);
  }

  public static boolean hasControls(byte[] text) {
    for (byte key : text) {
      if ((key >= 0 && key < ' ') || key == DELETE) {
        return true;
      }
    }
    return false;
  }

  /** Whether the keys from here on only clear the line or the screen, or report the focus. */
  public static boolean onlyClear(byte[] keys, int from) {
    for (int at = from; at < keys.length; at += Math.max(1, focusAt(keys, at))) {
      if (CLEARING.indexOf(keys[at]) < 0 && focusAt(keys, at) == 0) {
        return false;
      }
    }
    return true;
  }

  /** The length of the focus report at {@code at}, which is no key at all, or 0. */
  public static int focusAt(byte[] keys, int at) {
    return lengthOfAny(FOCUS, keys, at);
  }

  /** Where the next Enter is, or the end. With {@code bracketed}, none counts inside a paste. */
  public static int nextEnter(byte[] keys, int from, boolean bracketed) {
    int at = from;
    while (at < keys.length && enterAt(keys, at) == 0) {
      at += bracketed ? Math.max(1, pasteAt(keys, at)) : 1;
    }
    return at;
  }

  /** Where the next Ctrl-C is before {@code end}, or {@code end}. None counts inside a paste. */
  public static int nextInterrupt(byte[] keys, int from, int end) {
    int at = from;
    while (at < end && keys[at] != CTRL_C) {
      at += Math.max(1, pasteAt(keys, at));
    }
    return Math.min(at, end);
  }

  /** The length of the bracketed paste at {@code at}, brackets included, or 0. */
  public static int pasteAt(byte[] keys, int at) {
    if (startsWith(keys, at, PASTE_START)) {
      for (int end = at; end < keys.length; end++) {
        if (startsWith(keys, end, PASTE_END)) {
          return end + PASTE_END.length - at;
        }
      }
    }
    return 0;
  }

  /** The text of the paste of that length at {@code at}. */
  public static byte[] pasted(byte[] keys, int at, int length) {
    return Arrays.copyOfRange(keys, at + PASTE_START.length, at + length - PASTE_END.length);
  }

  /** Text between paste brackets. An end bracket inside it loses its Escape, so cannot end it. */
  public static byte[] bracket(byte[] text) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(text.length + 2 * PASTE_END.length);
    out.writeBytes(PASTE_START);
    int from = 0;
    for (int at = 0; at < text.length; at++) {
      if (startsWith(text, at, PASTE_END)) {
        int end = at;
        while (end > from && text[end - 1] == ESCAPE) {
          end--;
        }
        out.write(text, from, end - from);
        from = at + 1;
      }
    }
    out.write(text, from, text.length - from);
    out.writeBytes(PASTE_END);
    return out.toByteArray();
  }

  private static int lengthOfAny(List<String> choices, byte[] keys, int at) {
    for (String choice : choices) {
      if (startsWith(keys, at, bytes(choice))) {
        return choice.length();
      }
    }
    return 0;
  }

  private static boolean startsWith(byte[] keys, int at, byte[] key) {
    return at + key.length <= keys.length
        && keys[at] == key[0]
        && Arrays.equals(keys, at, at + key.length, key, 0, key.length);
  }
}
