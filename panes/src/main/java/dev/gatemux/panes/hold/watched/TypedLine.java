package dev.gatemux.panes.hold.watched;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.panes.hold.line.Keys;
import java.util.Arrays;

/**
 * The keys since the last Enter. While they are plain, which is printable keys, backspace and
 * pastes, they are the line. After any other key they are only a hint, and the screen has to say.
 */
final class TypedLine {
  static final int LONGEST = 1 << 20;

  private static final byte CTRL_D = 0x04;
  private static final byte CTRL_U = 0x15;

  /** What follows Escape at once when it is the Alt of a common editing key. */
  private static final String ALT_EDITS = "bfd.\u007f";

  private static final byte[] NONE = {};

  private byte[] bytes = NONE;
  private int length;
  private int runStart;
  private boolean begun;
  private boolean edited;
  private boolean endsWithTab;
  private boolean burst;
  private boolean escape;
  private boolean interrupted;
  private boolean endOfInput;

  /** {@code hurried} says that these keys follow the last ones with no pause. */
  void add(byte[] keys, int from, int to, boolean bracketed, boolean hurried) {
    boolean follows = hurried && begun;
    for (int at = from; at < to; ) {
      int focus = Keys.focusAt(keys, at);
      int paste = bracketed ? Keys.pasteAt(keys, at) : 0;
      if (focus > 0) {
        at += focus;
        continue;
      }
      begun = true;
      burst |= follows;
      follows = true;
      endsWithTab = keys[at] == '\t';
      if (paste > 0) {
        for (byte pasted : Keys.pasted(keys, at, paste)) {
          append(pasted == '\r' ? (byte) '\n' : pasted);
        }
        at += paste;
      } else {
        at = key(keys, at, to);
      }
    }
  }

  /** Says that the prompt holds more than these keys, or may. */
  void distrust() {
    edited = true;
  }

  boolean begun() {
    return begun;
  }

  boolean plain() {
    return !edited;
  }

  boolean overlong() {
    return length == LONGEST;
  }

  boolean cameInBurst() {
    return burst;
  }

  /** Whether there was an Escape that may have left vi's insert mode. */
  boolean hasEscape() {
    return escape;
  }

  boolean endsWithTab() {
    return endsWithTab;
  }

  /** Whether there was a Ctrl-C since this was last asked. */
  boolean takeInterrupt() {
    boolean was = interrupted;
    interrupted = false;
    return was;
  }

  /** Whether there was a Ctrl-D on an empty line since this was last asked. */
  boolean takeEndOfInput() {
    boolean was = endOfInput;
    endOfInput = false;
    return was;
  }

  String text() {
    return new String(bytes, 0, length, UTF_8);
  }

  /** The last stretch of printable keys. */
  String lastRun() {
    return new String(bytes, runStart, length - runStart, UTF_8);
  }

  /** Starts a new line. What was typed may have been a password, so it is not kept. */
  void clear() {
    Arrays.fill(bytes, (byte) 0);
    bytes = NONE;
    length = 0;
    runStart = 0;
    begun = false;
    edited = false;
    burst = false;
    escape = false;
    endsWithTab = false;
  }

  private int key(byte[] keys, int at, int to) {
    byte key = keys[at];
    if (key == Keys.CTRL_C) {
      clear();
      interrupted = true;
    } else if (key == CTRL_D && length == 0 && !edited) {
      clear();
      endOfInput = true;
    } else if (key == CTRL_U) {
      length = 0;
      runStart = 0;
    } else if (key == Keys.DELETE || key == '\b') {
      erase();
    } else if (key < 0 || key >= ' ') {
      append(key);
    } else {
      edited = true;
      runStart = endsWithTab && length > runStart ? runStart : length;
      int end = key == Keys.ESCAPE ? endOfSequence(keys, at, to) : at + 1;
      boolean alt = end < to && ALT_EDITS.indexOf(keys[end]) >= 0;
      escape |= key == Keys.ESCAPE && end == at + 1 && !alt;
      return end;
    }
    return at + 1;
  }

  private void erase() {
    while (length > 0 && (bytes[length - 1] & 0xC0) == 0x80) {
      length--;
    }
    length = Math.max(0, length - 1);
    runStart = Math.min(runStart, length);
  }

  private void append(byte key) {
    if (length == bytes.length && length < LONGEST) {
      bytes = Arrays.copyOf(bytes, Math.max(64, length * 2));
    }
    if (length < LONGEST) {
      bytes[length++] = key;
    }
  }

  private static int endOfSequence(byte[] keys, int escape, int to) {
    int at = escape + 1;
    if (at < to && (keys[at] == '[' || keys[at] == 'O')) {
      do {
        at++;
      } while (at < to && keys[at] >= ' ' && keys[at] < '@');
      return Math.min(at + 1, to);
    }
    return at;
  }
}
