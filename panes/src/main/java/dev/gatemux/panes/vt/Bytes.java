package dev.gatemux.panes.vt;

import java.util.Arrays;

/** A growing array of bytes with a position, for packing rows and reading them back. */
final class Bytes {
  byte[] array = {};
  int position;

  void reserve(int more) {
    if (position + more > array.length) {
      array = Arrays.copyOf(array, Math.max(position + more, array.length * 3 / 2));
    }
  }

  /** Writes the low bytes of a value, for which there must be room. */
  void put(int value, int size) {
    for (int i = 0; i < size; i++) {
      array[position++] = (byte) (value >> (8 * i));
    }
  }

  void put(byte[] bytes, int length) {
    reserve(length);
    System.arraycopy(bytes, 0, array, position, length);
    position += length;
  }

  int take(int size) {
    int value = 0;
    for (int i = 0; i < size; i++) {
      value |= (array[position++] & 255) << (8 * i);
    }
    return value;
  }

  /** Writes a character as UTF-8, for which there must be room. */
  void putCharacter(int codePoint) {
    if (codePoint < 0x80) {
      array[position++] = (byte) codePoint;
      return;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    array[position++] = (byte) (0xff80 >> following | codePoint >> (6 * following));
    while (following-- > 0) {
      array[position++] = (byte) (0x80 | ((codePoint >> (6 * following)) & 0x3f));
    }
  }

  /** Reads a character that {@link #putCharacter} wrote. */
  int takeCharacter() {
    int lead = array[position++];
    if (lead >= 0) {
      return lead;
    }
    int following = lead < (byte) 0xe0 ? 1 : lead < (byte) 0xf0 ? 2 : 3;
    int codePoint = lead & (0x3f >> following);
    while (following-- > 0) {
      codePoint = codePoint << 6 | (array[position++] & 0x3f);
    }
    return codePoint;
  }
}
