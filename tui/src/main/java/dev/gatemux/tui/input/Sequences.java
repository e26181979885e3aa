package dev.gatemux.tui.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gatemux.tui.input.InputEvent.Focus;
import dev.gatemux.tui.input.InputEvent.KeyPress;
import dev.gatemux.tui.input.InputEvent.Reply;
import dev.gatemux.tui.input.InputEvent.Unknown;
import org.jspecify.annotations.Nullable;

/** What a whole CSI or SS3 sequence from a terminal means. */
final class Sequences {
  private static final int MODIFY_OTHER_KEYS = 27;
  private static final int MAX_NUMBER = 10_000_000;

  /** Caps Lock and Num Lock, which the kitty protocol reports as modifiers. */
  private static final int LOCKS = 64 | 128;

  private Sequences() {}

  /** Reads a sequence, given without its Esc. */
  static InputEvent read(String sequence) {
    char first = sequence.charAt(1);
    char last = sequence.charAt(sequence.length() - 1);
    boolean csi = sequence.charAt(0) == '[';
    int[] numbers = numbers(sequence);
    if (csi && first == '<' && (last == 'M' || last == 'm')) {
      return MouseCode.decode(numbers[0], last == 'm', numbers[1], numbers[2]);
    } else if (csi && (first == 'I' || first == 'O')) {
      return new Focus(first == 'I');
    } else if (csi && isReply(first, last, numbers)) {
      return new Reply(sequence);
    }
    Key key = csi ? csiKey(numbers, last) : ss3Key(numbers, last);
    return key != null ? new KeyPress(key) : new Unknown(("\033" + sequence).getBytes(ISO_8859_1));
  }

  private static boolean isReply(char first, char last, int[] numbers) {
    boolean cursorPosition = last == 'R' && (numbers[0] > 1 || numbers[1] == 1 || numbers[1] > 8);
    boolean strayPasteEnd = last == '~' && numbers[0] == 201;
    return first == '?'
        || first == '>'
        || (first != last && "nty".indexOf(last) >= 0)
        || cursorPosition
        || strayPasteEnd;
  }

  private static @Nullable Key csiKey(int[] numbers, char last) {
    if (last == 'u' || (last == '~' && numbers[0] == MODIFY_OTHER_KEYS)) {
      int code = last == 'u' ? numbers[0] : numbers[2];
      boolean character =
          code > 0
              && Character.isValidCodePoint(code)
              && Character.getType(code) != Character.PRIVATE_USE;
      return character ? modified(code == '\b' ? 0x7f : code, numbers[1]) : null;
    }
    NamedKey named = NamedKey.ofSequence(Math.max(1, numbers[0]), last);
    return named == null ? null : modified(named.code(), numbers[1]);
  }

  private static @Nullable Key ss3Key(int[] numbers, char last) {
    NamedKey named = NamedKey.ofSequence(last == 'M' || last > 'Z' ? 0 : 1, last);
    return named == null ? null : modified(named.code(), Math.max(numbers[0], numbers[1]));
  }

  private static @Nullable Key modified(int code, int parameter) {
    int modifiers = Math.max(0, parameter - 1) & ~LOCKS;
    return modifiers > (Key.SHIFT | Key.META | Key.CTRL) ? null : new Key(code, modifiers);
  }

  /** The first three parameters, 0 where there is none. What follows a colon is left out. */
  private static int[] numbers(String sequence) {
    int[] numbers = new int[3];
    boolean afterColon = false;
    for (int at = 1, index = 0; at < sequence.length() && index < numbers.length; at++) {
      char next = sequence.charAt(at);
      if (next == ';' || next == ':') {
        afterColon = next == ':';
        index += afterColon ? 0 : 1;
      } else if (next >= '0' && next <= '9' && !afterColon) {
        numbers[index] = Math.min(numbers[index] * 10 + next - '0', MAX_NUMBER);
      }
    }
    return numbers;
  }
}
