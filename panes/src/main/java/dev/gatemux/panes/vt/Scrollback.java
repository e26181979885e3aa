package dev.gatemux.panes.vt;

import java.util.Arrays;

/**
 * The rows that have left the top of the screen.
 *
 * <p>Each is packed once, at the width it had then, and never rewritten. What readers see is an
 * index that says where each row starts at today's width: a <i>place</i>, which is a packed row's
 * address and a column in it. Reflow builds a new index from the headers alone, and unpacks a row
 * only to avoid cutting a wide glyph.
 */
final class Scrollback {
  private static final int COLUMN_BITS = 16;

  /** The average that a row may take; heavier rows shorten the scrollback. */
  private static final int MAX_BYTES_A_ROW = 4096;

  private static final int MIN_BYTES = 1 << 20;

  /** In a very narrow pane, text older than about this many rows stays unwrapped, and whole. */
  private static final int MAX_REWRAPPED_ROWS = 1 << 20;

  private final Pages pages;
  private final Row unpacked = new Row(0);
  private final int limit;

  /** Places, from {@code first} on, in ascending order. */
  private long[] starts = new long[16];

  private int first;
  private int size;

  /** Rows before this place were cleared away, and do not come back when the screen grows. */
  private long settled;

  Scrollback(int limit) {
    this(limit, new Pages());
  }

  private Scrollback(int limit, Pages pages) {
    this.limit = limit;
    this.pages = pages;
  }

  Scrollback copy() {
    Scrollback copy = new Scrollback(limit, pages.copy());
    copy.starts = Arrays.copyOfRange(starts, first, first + size + 1);
    copy.size = size;
    copy.settled = settled;
    return copy;
  }

  int size() {
    return size;
  }

  long bytes() {
    return pages.bytes() + (long) Long.BYTES * starts.length;
  }

  int limit() {
    return limit;
  }

  /** Adds a row at the cost of the oldest. Rows that narrowing made may stay over the limit. */
  void add(Row row) {
    append(row);
    if (size > limit) {
      dropOldest(1);
    }
    while (size > 0 && pages.bytes() > MIN_BYTES + (long) limit * MAX_BYTES_A_ROW) {
      dropOldest(1);
    }
  }

  /** Adds a row whatever the limit, and gives its first place. */
  long append(Row row) {
    long place = end();
    index(place);
    pages.add(row);
    return place;
  }

  void clear() {
    dropOldest(size);
    starts = new long[16];
    first = 0;
  }

  void settle() {
    settled = end();
  }

  /** The first row that may come back onto the screen. */
  int firstUnsettled() {
    int row = rowAt(settled);
    return row < 0 || start(row) < settled ? row + 1 : row;
  }

  /** Unpacks a row, whose erased end is coloured as far as {@code cols}. */
  void read(int row, Row into, int cols) {
    into.clear();
    long stop = start(row + 1);
    for (long place = start(row); place < stop; ) {
      long address = address(place);
      PackedRow packed = pages.read(address);
      packed.unpack(unpacked);
      boolean cut = address == address(stop);
      takePart(into, column(place), cut ? column(stop) : packed.cells, cut);
      if (!cut && packed.is(RowPacker.FILLED)) {
        into.fill(into.length, cols, packed.fill());
      }
      place = place(pages.after(address));
    }
  }

  private void takePart(Row into, int from, int to, boolean cut) {
    int prompt = unpacked.promptColumn;
    if (prompt >= from && (prompt < to || !cut)) {
      into.promptColumn = into.length + prompt - from;
    }
    into.startsOutput |= from == 0 && unpacked.startsOutput;
    into.wrapped = cut || unpacked.wrapped;
    into.copy(unpacked, from, into.length, to - from);
  }

  /** Whether a row goes on in the next, without unpacking it. */
  boolean wrapped(int row) {
    long stop = start(row + 1);
    if (column(stop) > 0) {
      return true;
    }
    for (long address = address(start(row)); ; ) {
      boolean wrapped = pages.read(address).is(RowPacker.WRAPPED);
      address = pages.after(address);
      if (address == address(stop)) {
        return wrapped;
      }
    }
  }

  /** The text of rows that end a line or end the scrollback, without unpacking them. */
  String text(int fromRow, int toRow) {
    long address = address(start(fromRow));
    String text = pages.read(address).text();
    address = pages.after(address);
    if (place(address) >= start(toRow)) {
      return text;
    }
    StringBuilder joined = new StringBuilder(text);
    for (; place(address) < start(toRow); address = pages.after(address)) {
      joined.append(pages.read(address).text());
    }
    return joined.toString();
  }

  /** Forgets a row and all after it. */
  void dropFrom(int row) {
    long place = start(row);
    if (column(place) > 0) {
      pages.read(address(place)).unpack(unpacked);
    }
    pages.dropFrom(address(place));
    if (column(place) > 0 && row > 0) {
      unpacked.truncate(column(place));
      unpacked.wrapped = true;
      unpacked.promptColumn =
          unpacked.promptColumn < unpacked.length ? unpacked.promptColumn : Row.NO_PROMPT;
      pages.add(unpacked);
    }
    size = row;
    settled = Math.min(settled, end());
  }

  /** The row that holds a place, or -1 if it has been dropped. */
  int rowAt(long place) {
    int found = Arrays.binarySearch(starts, first, first + size, place);
    return (found >= 0 ? found : -found - 2) - first;
  }

  /** The column of a place in its row. */
  int columnAt(long place) {
    long start = start(rowAt(place));
    int column = column(place) - column(start);
    for (long at = address(start); at < address(place); at = pages.after(at)) {
      column += pages.read(at).cells;
    }
    return column;
  }

  /** Breaks every line anew, for another width. */
  void rewrap(int cols) {
    long place = start(0);
    long end = end();
    starts = new long[size + size / 4 + 16];
    first = 0;
    size = 0;
    for (int room = -1; place < end; place = place(pages.after(address(place)))) {
      boolean recent = (address(end) - address(place)) / cols < MAX_REWRAPPED_ROWS;
      room = breakUp(place, recent ? room : -1, recent ? cols : Terminal.MAX_SIZE);
    }
  }

  /**
   * Indexes the rows that start within one packed row.
   *
   * @param room the cells left in the row before, or -1 if that ended a line
   * @return the same for the next packed row
   */
  private int breakUp(long place, int room, int cols) {
    PackedRow packed = pages.read(address(place));
    int column = column(place);
    if (room < 0) {
      index(place);
      room = cols;
    }
    boolean careful = packed.is(RowPacker.HAS_WIDE) && packed.cells - column > room;
    if (careful) {
      packed.unpack(unpacked);
    }
    while (packed.cells - column > room) {
      int cut = column + room;
      if (careful && unpacked.width(cut) == 0) {
        cut += cols == 1 ? 1 : -1;
      }
      if (cut == packed.cells) { // a wide glyph ends the row of a pane one cell wide
        room = cut - column;
      } else {
        column = cut;
        room = cols;
        index(place(address(place)) + cut);
      }
    }
    return packed.is(RowPacker.WRAPPED) ? room - (packed.cells - column) : -1;
  }

  private void index(long place) {
    if (first + size == starts.length) {
      makeRoom();
    }
    starts[first + size++] = place;
  }

  private void makeRoom() {
    long[] target = first > size / 4 ? starts : new long[size + size / 2 + 16];
    System.arraycopy(starts, first, target, 0, size);
    starts = target;
    first = 0;
  }

  private void dropOldest(int rows) {
    first += rows;
    size -= rows;
    pages.dropBefore(address(start(0)));
  }

  private long start(int row) {
    return row < size ? starts[first + row] : end();
  }

  private long end() {
    return place(pages.end());
  }

  private static long place(long address) {
    return address << COLUMN_BITS;
  }

  private static long address(long place) {
    return place >> COLUMN_BITS;
  }

  private static int column(long place) {
    return (int) (place & ((1 << COLUMN_BITS) - 1));
  }
}
