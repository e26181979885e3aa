package dev.gatemux.panes.vt;

/** The parameters of one control sequence. The parser reuses it for the next. */
final class Parameters {
  static final int MAX_COUNT = 32;

  /** Larger numbers are cut to this, so that no sum of them overflows. */
  static final int MAX_VALUE = 65_535;

  static final int OMITTED = -1;

  final int[] values = new int[MAX_COUNT];
  int count;

  /** Bit {@code i} is set if a colon, not a semicolon, came before parameter {@code i}. */
  long colons;

  /** One of {@code <=>?} before the parameters, or 0. */
  int prefix;

  /** The byte between the parameters and the final byte, or 0. */
  int intermediate;

  int get(int index, int fallback) {
    return index < count && values[index] != OMITTED ? values[index] : fallback;
  }

  /** A count or a position, for which 0 and nothing both mean 1. */
  int atLeastOne(int index) {
    return Math.max(1, get(index, 1));
  }

  boolean followsColon(int index) {
    return index < count && ((colons >> index) & 1) != 0;
  }
}
