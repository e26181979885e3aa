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
}
