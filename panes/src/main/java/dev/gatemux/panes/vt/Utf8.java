package dev.gatemux.panes.vt;

/**
 * UTF-8, one character at a time, in place. A character's bytes are handled as one <i>word</i>,
 * first byte highest, with tables where branches would be: in mixed text its size cannot be
 * predicted.
 */
final class Utf8 {
  static final int REPLACEMENT = 0xfffd;
  static final int MAX_SIZE = 4;

  private static final int CONTINUATIONS = 0x00808080;

  // By the number of ones that start a word. One, or more than four, starts no character.
  private static final int[] SIZE = {1, 1, 2, 3, 4, 1, 1, 1};
  private static final int[] SMALLEST = {0, 0x80, 0x80, 0x800, 0x10000, 0x80, 0x80, 0x80};

  // By size.
  private static final int[] MARKS = {0, 0, 0xc0800000, 0xe0808000, 0xf0808080};

  // By the number of bits in a code point.
  private static final int[] SIZE_OF_BITS = {
    1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4
  };

  private Utf8() {}

  /** The four bytes from an index on, with zeros for those at or after the end. */
  static int word(byte[] bytes, int at, int end) {
    if (at + MAX_SIZE <= end) {
      return bytes[at] << 24
          | (bytes[at + 1] & 255) << 16
          | (bytes[at + 2] & 255) << 8
          | (bytes[at + 3] & 255);
    }
    int word = 0;
    for (int i = 0; at + i < end; i++) {
      word |= (bytes[at + i] & 255) << (24 - 8 * i);
    }
    return word;
  }

  /** The bytes that a word's character should have. */
  static int size(int word) {
    return SIZE[leadingOnes(word)];
  }

  /** The bytes that it does have, which are fewer if it is broken or cut short. */
  static int presentSize(int word) {
    return Math.min(
        size(word), Integer.numberOfLeadingZeros((word ^ CONTINUATIONS) & 0xc0c0c0) / 8);
  }

  /** The character of a word whose bytes are all present; U+FFFD if they spell none. */
  static int decode(int word) {
    int ones = leadingOnes(word);
    int bits =
        ((word >>> 24) & (0x7f >> ones)) << 18
            | (word & 0x3f0000) >> 4
            | (word & 0x3f00) >> 2
            | (word & 0x3f);
    int value = bits >> (6 * (MAX_SIZE - SIZE[ones]));
    boolean valid =
        value >= SMALLEST[ones]
            && value <= Character.MAX_CODE_POINT
            && value >> 11 != Character.MIN_SURROGATE >> 11;
    return valid ? value : REPLACEMENT;
  }

  /** Writes a character and gives the index after it. There must be room for four bytes. */
  static int encode(int codePoint, byte[] out, int at) {
    int size = SIZE_OF_BITS[Integer.SIZE - Integer.numberOfLeadingZeros(codePoint)];
    int bits = codePoint << (6 * (MAX_SIZE - size));
    int marks = MARKS[size];
    out[at] = (byte) (marks >> 24 | bits >> 18);
    out[at + 1] = (byte) (marks >> 16 | ((bits >> 12) & 0x3f));
    out[at + 2] = (byte) (marks >> 8 | ((bits >> 6) & 0x3f));
    out[at + 3] = (byte) (marks | (bits & 0x3f));
    return at + size;
  }

  private static int leadingOnes(int word) {
    return Integer.numberOfLeadingZeros(~word | 1 << 24);
  }
}
