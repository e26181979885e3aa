package dev.gatemux.gate.catalogue;

import java.util.ArrayList;
import java.util.List;

/**
 * Sorted lines of a key, a space and a value, searched where they lie: reading thousands of them
 * into a map would cost more than judging a line. A tool's name in lower case is the key to each
 * family that holds it, and so is a pattern as it is written.
 */
record Index(String text) {
  static final String FILE = "index.txt";

  /** The key to the names of all families. */
  static final String FAMILY = "FAMILY";

  /** The key to all names that are patterns. */
  static final String PATTERN = "PATTERN";

  List<String> under(String key) {
    String prefix = key + " ";
    int low = 0;
    int high = text.length();
    while (low < high) {
      int start = text.lastIndexOf('\n', (low + high) / 2 - 1) + 1;
      int end = text.indexOf('\n', start);
      if (text.substring(start, end).compareTo(prefix) < 0) {
        low = end + 1;
      } else {
        high = start;
      }
    }
    List<String> values = new ArrayList<>();
    // A name with a line break in it could otherwise match across two lines.
    while (text.startsWith(prefix, low) && key.indexOf('\n') < 0) {
      int end = text.indexOf('\n', low);
      values.add(text.substring(low + prefix.length(), end));
      low = end + 1;
    }
    return values;
  }
}
