package dev.gatemux.tui.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.tui.input.InputEvent.KeyPress;
import dev.gatemux.tui.input.InputEvent.Paste;
import dev.gatemux.tui.input.InputEvent.Reply;
import dev.gatemux.tui.input.InputEvent.Unknown;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Splits the bytes from a client's terminal into events.
 *
 * <p>Bytes that could be the start of something longer are kept until the rest comes. The decoder
 * has no clock: after each {@link #feed} its caller asks {@link #waitMillis}, and calls {@link
 * #timeOut} if nothing more arrives in that time. Only a lone Esc is given up on quickly.
 */
public final class InputDecoder {
  /** How long a lone Esc waits to become a sequence, unless told otherwise. */
  public static final int ESCAPE_MILLIS = 10;

  /** A longer paste arrives as several, in order. */
  public static final int MAX_PASTE = 32 << 20;

  private static final int SEQUENCE_MILLIS = 500;

  /** For what no person types: a paste, or the answer to a query. */
  private static final int MACHINE_MILLIS = 5000;

  private static final int MAX_SEQUENCE = 4096;
  private static final int SMALL_BUFFER = 256;
  private static final int INCOMPLETE = -1;
  private static final int ESC = 0x1b;

  /** How answers, mouse reports and pastes go on after their Esc. */
  private static final List<String> MACHINE_STARTS =
      List.of(
          "[0n", "[?", "[>", "[<", "[200~", "]1", "]4;", "]52;", "P>|", "P1$", "P0$", "P1+", "P0+");

  private final Consumer<InputEvent> events;
  private byte[] buffer = new byte[SMALL_BUFFER];
  private int end;
  private int escapeMillis = ESCAPE_MILLIS;
  private boolean pasting;

  /** How much of the paste, which starts the buffer, is known to hold no marker. */
  private int searched;

  private boolean escapeTimedOut;

  public InputDecoder(Consumer<InputEvent> events) {
    this.events = events;
  }

  /** Sets tmux's {@code escape-time}. */
  public void escapeMillis(int millis) {
    escapeMillis = millis;
  }

  public void feed(byte[] bytes, int offset, int length) {
    if (end + length + 1 > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(end + length + 1, end + end / 2));
    }
    if (escapeTimedOut && startsLikeMachine(bytes, offset, offset + length)) {
      buffer[end++] = ESC; // it was no key after all, and the rest must not be typed
    }
    escapeTimedOut = false;
    System.arraycopy(bytes, offset, buffer, end, length);
    end += length;
    decode();
  }

  /** How long to wait for more bytes before calling {@link #timeOut}; -1 if none are awaited. */
  public int waitMillis() {
    if (pasting || startsLikeMachine(buffer, 1, end)) {
      return MACHINE_MILLIS;
    }
    return end == 0 ? -1 : buffer[end - 1] == ESC ? escapeMillis : SEQUENCE_MILLIS;
  }

  /** Takes what is kept for all that there will be. */
  public void timeOut() {
    if (pasting) {
      pasting = false;
      events.accept(new Paste(Arrays.copyOf(buffer, end)));
    } else if (startsLikeMachine(buffer, 1, end)) {
      events.accept(new Reply(text(1, end)));
    } else if (end > 0 && end <= 2 && buffer[0] == ESC && buffer[end - 1] >= 0) {
      escapeTimedOut = end == 1;
      events.accept(new KeyPress(end == 1 ? Key.ESCAPE : new Key(buffer[1], Key.META)));
    } else if (end > 0) {
      unknown(0, end);
    }
    keepFrom(end);
  }

  private void decode() {
    int at = 0;
    while (at < end) {
      int next = pasting ? paste(at) : buffer[at] == ESC ? escape(at) : character(at, at, 0);
      if (next == INCOMPLETE) {
        break;
      }
      at = next;
    }
    keepFrom(at);
  }

  private void keepFrom(int at) {
    if (at > 0) {
      end -= at;
      System.arraycopy(buffer, at, buffer, 0, end);
    }
    if (end == 0 && buffer.length > MAX_SEQUENCE) {
      buffer = new byte[SMALL_BUFFER];
    }
  }

  /** Reads the character at {@code at}, for a key whose bytes began at {@code start}. */
  private int character(int start, int at, int modifiers) {
    int lead = buffer[at] & 255;
    int stop = at + (lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);
    for (int i = at + 1; i < stop; i++) {
      if (i == end) {
        return INCOMPLETE;
      } else if ((buffer[i] & 0xc0) != 0x80) {
        return unknown(start, i);
      }
    }
    int code = lead < 0x80 ? lead : new String(buffer, at, stop - at, UTF_8).codePointAt(0);
    if (code == 0xfffd) {
      return unknown(start, stop);
    }
    events.accept(new KeyPress(new Key(code, modifiers)));
    return stop;
  }

  private int escape(int at) {
    if (at + 1 == end) {
      return INCOMPLETE;
    }
    return switch (buffer[at + 1]) {
      case '[', 'O' -> sequence(at);
      case ']', 'P' -> string(at);
      case ESC -> doubleEscape(at);
      default -> character(at, at + 1, Key.META);
    };
  }

  /** Some terminals send Alt with an arrow as Esc and the arrow's own sequence. */
  private int doubleEscape(int at) {
    boolean introduced = at + 2 < end && (buffer[at + 2] == '[' || buffer[at + 2] == 'O');
    if (at + 2 == end || (introduced && at + 3 == end)) {
      return INCOMPLETE;
    } else if (introduced
        && buffer[at + 3] >= 'A'
        && buffer[at + 3] <= 'D'
        && Sequences.read(text(at + 2, at + 4)) instanceof KeyPress(Key arrow)) {
      events.accept(new KeyPress(arrow.with(Key.META)));
      return at + 4;
    }
    events.accept(new KeyPress(Key.ESCAPE));
    return at + 1;
  }

  private int sequence(int at) {
    int last = at + 2;
    while (last < end && buffer[last] >= ' ' && buffer[last] < '@' && last - at < MAX_SEQUENCE) {
      last++;
    }
    if (last == end) {
      return INCOMPLETE;
    } else if (buffer[last] < '@' || buffer[last] == 0x7f) {
      return last == at + 2 ? character(at, at + 1, Key.META) : unknown(at, last);
    } else if (PasteMarkers.isAt(PasteMarkers.START, buffer, at, end)) {
      pasting = true;
      searched = 0;
    } else if (last == at + 2 && buffer[at + 1] == '[' && buffer[last] == 'M') {
      return oldMouseReport(last + 1);
    } else if (last == at + 2 && buffer[at + 1] == '[' && buffer[last] == '[') {
      return consoleFunctionKey(at, last + 1);
    } else {
      events.accept(Sequences.read(text(at + 1, last + 1)));
    }
    return last + 1;
  }

  /** The Linux console sends F1 to F5 as {@code Esc [ [ A} to {@code Esc [ [ E}. */
  private int consoleFunctionKey(int start, int at) {
    if (at == end) {
      return INCOMPLETE;
    } else if (buffer[at] < 'A' || buffer[at] > 'E') {
      return unknown(start, at);
    }
    events.accept(new KeyPress(new Key(NamedKey.F1.code() + buffer[at] - 'A', 0)));
    return at + 1;
  }

  private int oldMouseReport(int at) {
    if (at + 3 > end) {
      return INCOMPLETE;
    }
    int code = (buffer[at] - ' ') & 255;
    events.accept(
        MouseCode.decode(code, false, (buffer[at + 1] - ' ') & 255, (buffer[at + 2] - ' ') & 255));
    return at + 3;
  }

  /** An answer that is a string, or else Alt with {@code ]} or {@code P}. */
  private int string(int at) {
    if (at + 2 == end) {
      return INCOMPLETE;
    } else if (buffer[at + 2] != '>' && (buffer[at + 2] < '0' || buffer[at + 2] > '9')) {
      return character(at, at + 1, Key.META);
    }
    int stop = at + 2;
    while (stop < end && (buffer[stop] & 255) >= ' ' && stop - at < MAX_SEQUENCE) {
      stop++;
    }
    if (stop == end || (buffer[stop] == ESC && stop + 1 == end)) {
      return INCOMPLETE;
    }
    events.accept(new Reply(text(at + 1, stop)));
    boolean terminated = buffer[stop] == ESC && buffer[stop + 1] == '\\';
    return stop + (terminated ? 2 : buffer[stop] == 0x07 ? 1 : 0);
  }

  private int paste(int start) {
    int marker = PasteMarkers.find(buffer, start + searched, end);
    while (marker >= 0 && !endsPaste(marker)) {
      marker = PasteMarkers.find(buffer, marker + 1, end);
    }
    searched = Math.max(0, end - start - PasteMarkers.LENGTH + 1);
    if (marker < 0 && searched < MAX_PASTE) {
      return INCOMPLETE;
    }
    int stop = marker < 0 ? start + searched : marker;
    pasting = marker < 0;
    searched = 0;
    events.accept(new Paste(Arrays.copyOfRange(buffer, start, stop)));
    return pasting ? stop : stop + PasteMarkers.LENGTH;
  }

  /** An end marker that another follows was part of the text, which the terminal did not filter. */
  private boolean endsPaste(int marker) {
    return PasteMarkers.isAt(PasteMarkers.END, buffer, marker, end)
        && !PasteMarkers.isAt(
            PasteMarkers.END, buffer, PasteMarkers.find(buffer, marker + 1, end), end);
  }

  private static boolean startsLikeMachine(byte[] bytes, int from, int to) {
    if (to - from < 2) {
      return false;
    }
    String start = new String(bytes, from, Math.min(to - from, PasteMarkers.LENGTH), ISO_8859_1);
    for (String known : MACHINE_STARTS) {
      if (start.startsWith(known)) {
        return true;
      }
    }
    return false;
  }

  private int unknown(int from, int to) {
    events.accept(new Unknown(Arrays.copyOfRange(buffer, from, to)));
    return to;
  }

  private String text(int from, int to) {
    return new String(buffer, from, to - from, ISO_8859_1);
  }
}
