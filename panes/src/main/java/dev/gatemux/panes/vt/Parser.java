package dev.gatemux.panes.vt;

import java.util.Arrays;

/**
 * Splits a program's output into text, controls and escape sequences. It knows no screen.
 *
 * <p>Each state has a small method that consumes as much as it can, so runs of text and whole
 * control sequences cost one call each, and any of them may still be cut between two reads. Nothing
 * is allocated, but for room for an unusually long string.
 */
final class Parser {
  /** What the bytes ask for. */
  interface Actions {
    /** A run of printable ASCII. */
    void text(byte[] bytes, int from, int to);

    /** A run of printable characters, not all of them ASCII. */
    void characters(int[] codePoints, int count);

    void control(int code);

    void escape(int intermediate, int last);

    void controlSequence(Parameters parameters, int last);

    /** An operating system command ({@code ]}) or a device control string ({@code P}). */
    void string(int kind, byte[] bytes, int length, boolean endedByBell);
  }

  /** The longest string that is acted on: room for a clipboard of 1.5 MB. */
  static final int MAX_STRING = 2 << 20;

  private static final int SHORT_STRING = 256;
  private static final int BEL = 0x07;
  private static final int CAN = 0x18;
  private static final int SUB = 0x1a;
  private static final int ESC = 0x1b;
  private static final int DEL = 0x7f;
  private static final int LAST_C1 = 0x9f;

  // Ints, because a switch on an enum goes through a table in another class.
  private static final int GROUND = 0;
  private static final int CUT_CHARACTER = 1;
  private static final int ESCAPE = 2;
  private static final int SEQUENCE = 3;
  private static final int STRING = 4;

  private final Actions actions;
  private final Parameters parameters = new Parameters();
  private final int[] decoded = new int[128];
  private final byte[] cut = new byte[Utf8.MAX_SIZE];
  private int state = GROUND;
  private boolean malformed;
  private int number;
  private int cutSize;
  private int stringKind;
  private byte[] string = new byte[SHORT_STRING];
  private int stringLength;

  Parser(Actions actions) {
    this.actions = actions;
  }

  void feed(byte[] bytes, int at, int end) {
    while (at < end) {
      at = step(bytes, at, end);
    }
  }

  void reset() {
    state = GROUND;
  }

  private int step(byte[] bytes, int at, int end) {
    return switch (state) {
      case GROUND -> ground(bytes, at, end);
      case CUT_CHARACTER -> cutCharacter(bytes, at);
      case ESCAPE -> escape(bytes, at);
      case SEQUENCE -> sequence(bytes, at, end);
      default -> string(bytes, at, end);
    };
  }

  private int ground(byte[] bytes, int at, int end) {
    int first = bytes[at];
    if (first >= ' ' && first != DEL) {
      int stop = endOfText(bytes, at + 1, end);
      actions.text(bytes, at, stop);
      return stop;
    } else if (first < 0) {
      return characters(bytes, at, end);
    } else if (first == ESC && at + 1 < end && bytes[at + 1] == '[') {
      startSequence();
      return sequence(bytes, at + 2, end);
    }
    control(first);
    return at + 1;
  }

  private static int endOfText(byte[] bytes, int at, int end) {
    // Adding one turns DEL negative, so a single comparison finds every byte that is not text.
    while (at < end && (byte) (bytes[at] + 1) > ' ') {
      at++;
    }
    return at;
  }

  private void control(int code) {
    if (code == ESC) {
      state = ESCAPE;
      parameters.intermediate = 0;
      malformed = false;
    } else if (code == CAN || code == SUB) {
      state = GROUND;
    } else if (code != DEL) {
      actions.control(code);
    }
  }

  /** Decodes text up to a control, or for as long as the buffer lasts. */
  private int characters(byte[] bytes, int at, int end) {
    int count = 0;
    while (at < end && count < decoded.length) {
      int word = Utf8.word(bytes, at, end);
      if (word >>> 29 == 0) {
        break; // a C0 control
      }
      int size = Utf8.presentSize(word);
      int codePoint = size == Utf8.size(word) ? Utf8.decode(word) : broken(bytes, at, size, end);
      decoded[count] = codePoint;
      // One unsigned comparison drops DEL and the C1 controls, which are neither obeyed nor shown.
      count += Integer.compareUnsigned(codePoint - DEL, LAST_C1 - DEL) > 0 ? 1 : 0;
      at += size;
    }
    if (count > 0) {
      actions.characters(decoded, count);
    }
    return at;
  }

  /** What to show for a character that lacks bytes: nothing yet, if the read ended within it. */
  private int broken(byte[] bytes, int at, int size, int end) {
    if (at + size < end) {
      return Utf8.REPLACEMENT;
    }
    System.arraycopy(bytes, at, cut, 0, size);
    cutSize = size;
    state = CUT_CHARACTER;
    return DEL;
  }

  /** Goes on with a character that the last read ended in. */
  private int cutCharacter(byte[] bytes, int at) {
    state = GROUND;
    if ((bytes[at] & 0xc0) == 0x80) {
      cut[cutSize] = bytes[at];
      characters(cut, 0, cutSize + 1);
      return at + 1;
    }
    decoded[0] = Utf8.REPLACEMENT;
    actions.characters(decoded, 1);
    return at;
  }

  private int escape(byte[] bytes, int at) {
    int next = bytes[at];
    if (next < 0) {
      state = GROUND;
      return at;
    } else if (next < ' ' || next == DEL) {
      control(next);
    } else if (next < '0') {
      intermediate(next);
    } else if (parameters.intermediate == 0 && next == '[') {
      startSequence();
    } else if (parameters.intermediate == 0 && "]PX^_".indexOf(next) >= 0) {
      state = STRING;
      stringKind = next;
      stringLength = 0;
    } else {
      state = GROUND;
      if (!malformed) {
        actions.escape(parameters.intermediate, next);
      }
    }
    return at + 1;
  }

  private void intermediate(int next) {
    malformed |= parameters.intermediate != 0;
    parameters.intermediate = next;
  }

  private void startSequence() {
    state = SEQUENCE;
    malformed = false;
    number = Parameters.OMITTED;
    parameters.count = 0;
    parameters.colons = 0;
    parameters.prefix = 0;
    parameters.intermediate = 0;
  }

  private int sequence(byte[] bytes, int at, int end) {
    int value = number;
    while (at < end) {
      int next = bytes[at++];
      if (next >= '0' && next <= '9') {
        value = Math.min(Math.max(value, 0) * 10 + next - '0', Parameters.MAX_VALUE);
      } else if (next == ';') {
        addParameter(value);
        value = Parameters.OMITTED;
      } else if (next >= '@' && next != DEL) {
        addParameter(value);
        state = GROUND;
        if (!malformed) {
          actions.controlSequence(parameters, next);
        }
        return at;
      } else {
        number = value;
        rareInSequence(next);
        return at;
      }
    }
    number = value;
    return at;
  }

  private void rareInSequence(int next) {
    if (next == ':') {
      addParameter(number);
      number = Parameters.OMITTED;
      parameters.colons |= 1L << parameters.count;
    } else if (next >= '<' && next <= '?') {
      malformed |= parameters.count > 0 || number >= 0 || parameters.prefix != 0;
      parameters.prefix = next;
    } else if (next >= ' ' && next < '0') {
      intermediate(next);
    } else if (next >= 0) {
      control(next);
    }
  }

  private void addParameter(int value) {
    if (parameters.count < Parameters.MAX_COUNT) {
      parameters.values[parameters.count++] = value;
    } else {
      malformed = true;
    }
  }

  private int string(byte[] bytes, int at, int end) {
    for (; at < end; at++) {
      int next = bytes[at];
      if (next < 0 || next >= ' ') {
        collect(bytes[at]);
      } else if (next == ESC || next == CAN || next == SUB || (next == BEL && stringKind == ']')) {
        endString(next);
        return at + 1;
      }
    }
    return at;
  }

  private void collect(byte next) {
    if (stringLength == MAX_STRING || (stringKind != ']' && stringLength == SHORT_STRING)) {
      malformed = true;
      return;
    }
    if (stringLength == string.length) {
      string = Arrays.copyOf(string, 2 * stringLength);
    }
    string[stringLength++] = next;
  }

  private void endString(int terminator) {
    if (!malformed && (terminator == ESC || terminator == BEL)) {
      actions.string(stringKind, string, stringLength, terminator == BEL);
    }
    if (string.length > SHORT_STRING) {
      string = new byte[SHORT_STRING];
    }
    state = GROUND;
    if (terminator == ESC) {
      control(ESC);
    }
  }
}
