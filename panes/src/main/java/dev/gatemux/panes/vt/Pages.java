package dev.gatemux.panes.vt;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packed rows, in order, in pages.
 *
 * <p>The newest page is an array, which is quick to write even before the code is compiled. A full
 * page moves off the heap, where the collector never copies it, and into the memory of the page
 * that was dropped last. A row's address is its page's number and its offset there.
 */
final class Pages {
  private static final int OFFSET_BITS = 15;

  /** A page is full once it holds this much. Its last row may run over. */
  private static final int PAGE = 1 << OFFSET_BITS;

  private static final int OVERRUN = 512;

  private final RowPacker packer = new RowPacker();
  private final PackedRow reader = new PackedRow();
  private final List<ByteBuffer> full = new ArrayList<>();
  private final Bytes newest = new Bytes();
  private final Bytes cache = new Bytes();
  private long firstNumber;
  private long cachedNumber = -1;
  private long fullBytes;
  private @Nullable ByteBuffer spare;

  /** Pages below this number are also read by a copy, so their memory is never reused. */
  private long sharedBelow;

  /** A copy that later changes to either leave alone. It shares the full pages. */
  Pages copy() {
    Pages copy = new Pages();
    copy.full.addAll(full);
    copy.newest.put(newest.array, newest.position);
    copy.firstNumber = firstNumber;
    copy.fullBytes = fullBytes;
    copy.sharedBelow = newestNumber();
    sharedBelow = Math.max(sharedBelow, newestNumber());
    return copy;
  }

  long bytes() {
    return fullBytes + newest.position;
  }

  /** The address that the next row will get. */
  long end() {
    return newestNumber() << OFFSET_BITS | newest.position;
  }

  void add(Row row) {
    packer.pack(row, newest);
    if (newest.position >= PAGE) {
      moveOffHeap();
    }
  }

  private void moveOffHeap() {
    ByteBuffer page = spare;
    spare = null;
    if (page == null || page.capacity() < newest.position) {
      page = ByteBuffer.allocateDirect(Math.max(newest.position, PAGE + OVERRUN));
    }
    full.add(page.clear().put(newest.array, 0, newest.position).flip());
    fullBytes += page.capacity();
    newest.position = 0;
  }

  /** The row at an address, valid until the next call. */
  PackedRow read(long address) {
    long number = address >> OFFSET_BITS;
    if (number != newestNumber() && number != cachedNumber) {
      load(full.get((int) (number - firstNumber)), cache);
      cachedNumber = number;
    }
    reader.open(number == newestNumber() ? newest.array : cache.array, offset(address));
    return reader;
  }

  /** The address after the row that was just read from this one. */
  long after(long address) {
    long page = address - offset(address);
    return page + Math.min(reader.end(), PAGE);
  }

  /** Frees the pages that lie wholly before an address. */
  void dropBefore(long address) {
    for (; firstNumber < address >> OFFSET_BITS; firstNumber++) {
      ByteBuffer page = full.removeFirst();
      fullBytes -= page.capacity();
      spare = firstNumber < sharedBelow ? null : page;
    }
  }

  /** Forgets the row at an address, and all after it. */
  void dropFrom(long address) {
    while (newestNumber() > address >> OFFSET_BITS) {
      ByteBuffer page = full.removeLast();
      fullBytes -= page.capacity();
      load(page, newest);
    }
    newest.position = offset(address);
    cachedNumber = -1;
  }

  private static void load(ByteBuffer page, Bytes into) {
    into.position = 0;
    into.reserve(page.limit());
    page.get(0, into.array, 0, page.limit());
  }

  private long newestNumber() {
    return firstNumber + full.size();
  }

  private static int offset(long address) {
    return (int) (address & (PAGE - 1));
  }
}
