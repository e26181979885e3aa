package dev.gatemux.tui.input;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;

/** The two sequences that bracket a paste. */
final class PasteMarkers {
  static final byte[] START = "\033[200~".getBytes(US_ASCII);
  static final byte[] END = "\033[201~".getBytes(US_ASCII);
  static final int LENGTH = START.length;

  private PasteMarkers() {}

  static boolean isAt(byte[] marker, byte[] bytes, int at, int end) {
    return at >= 0
        && at + LENGTH <= end
        && Arrays.equals(bytes, at, at + LENGTH, marker, 0, LENGTH);
  }

  /** Where the first marker of either kind starts, or -1. */
  static int find(byte[] bytes, int from, int end) {
    for (int at = from; at < end; at++) {
      if (bytes[at] == START[0] && (isAt(START, bytes, at, end) || isAt(END, bytes, at, end))) {
        return at;
      }
    }
    return -1;
  }
}
