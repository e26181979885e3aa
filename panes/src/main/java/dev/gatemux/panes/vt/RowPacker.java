package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Packs a row for the scrollback: a header, its text as plain UTF-8, then notes.
 *
 * <p>The header holds flags (1 byte), the cells (2), the prompt's column plus one (2), and the
 * sizes of text and notes (3 each). A note is a distance in cells from the note before (1 byte), a
 * kind (1), and what that kind needs: the bytes of the style that changed, a whole rich style, or a
 * cluster's size and width. A change of colour so costs three bytes, and a search reads the text
 * without unpacking anything. {@link PackedRow} reads this format.
 */
final class RowPacker {
  static final int HEADER = 11;

  static final int WRAPPED = 1;
  static final int STARTS_OUTPUT = 2;
  static final int HAS_WIDE = 4;

  /** The last note's style colours the rest of the row, however wide that is. */
  static final int FILLED = 8;

  // Kinds of note. Those below 16 say which of the style's four bytes follow.
  static final int RICH_NOTE = 16;
  static final int CLUSTER_NOTE = 17;

  /** Links past this many bytes in one row are dropped; their text stays. */
  private static final int MAX_LINK_BYTES = 8192;

  private static final int MAX_DISTANCE = 255;

  /** The room that a cell which is not a cluster needs: a character and an accent. */
  private static final int MAX_CELL_BYTES = 2 * Utf8.MAX_SIZE;

  private static final int MAX_NOTE_BYTES = 20;
  private static final byte[] NO_LINK = {};

  private final Bytes notes = new Bytes();
  private int flags;
  private int notedAt;
  private int linkBytes;
  private long style;

  void pack(Row row, Bytes out) {
    int cells = row.wrapped ? row.length : startOfFill(row);
    flags = (row.wrapped ? WRAPPED : 0) | (row.startsOutput ? STARTS_OUTPUT : 0);
    notes.position = 0;
    notedAt = 0;
    linkBytes = 0;
    style = 0;
    out.reserve(HEADER + cells * MAX_CELL_BYTES);
    int start = out.position;
    out.position += HEADER;
    for (int x = packAscii(row.cells, 0, cells, out); x < cells; ) {
      x = packAscii(row.cells, packOther(row, x, cells, out), cells, out);
    }
    if (cells < row.length && (row.cells[cells] & Cell.STYLE) != 0) {
      flags |= FILLED;
      noteStyle(row, cells);
    }
    writeHeader(out, start, cells, Math.min(row.promptColumn, cells));
    out.put(notes.array, notes.position);
  }

  private void writeHeader(Bytes out, int start, int cells, int promptColumn) {
    int textBytes = out.position - start - HEADER;
    byte[] header = out.array;
    header[start] = (byte) flags;
    header[start + 1] = (byte) cells;
    header[start + 2] = (byte) (cells >> 8);
    header[start + 3] = (byte) (promptColumn + 1);
    header[start + 4] = (byte) ((promptColumn + 1) >> 8);
    header[start + 5] = (byte) textBytes;
    header[start + 6] = (byte) (textBytes >> 8);
    header[start + 7] = (byte) (textBytes >> 16);
    header[start + 8] = (byte) notes.position;
    header[start + 9] = (byte) (notes.position >> 8);
    header[start + 10] = (byte) (notes.position >> 16);
  }

  /** Where the run of equal, erased cells that ends the row starts. */
  private static int startOfFill(Row row) {
    int start = row.length;
    while (start > 0
        && (int) row.cells[start - 1] == 0
        && row.sameStyle(start - 1, row, row.length - 1)) {
      start--;
    }
    return start;
  }

  /** Packs ASCII for as long as the style stays; gives the column at which it stopped. */
  private int packAscii(long[] cells, int x, int end, Bytes out) {
    long expected = style;
    if (expected < 0) {
      return x;
    }
    byte[] text = out.array;
    int shift = out.position - x;
    for (; x < end; x++) {
      long cell = cells[x];
      if ((cell & ~0x7fL) != expected || cell == expected) {
        break;
      }
      text[shift + x] = (byte) cell;
    }
    out.position = shift + x;
    return x;
  }

  /** Packs at least one glyph, whatever it is; gives the column after the last. */
  private int packOther(Row row, int x, int end, Bytes out) {
    long cell = row.cells[x];
    if ((cell & Cell.STYLE) != style || (cell < 0 && !row.sameStyle(x, row, x - 1))) {
      noteStyle(row, x);
      if (cell >= 0 && (int) cell > 0 && (int) cell < 0x80) {
        out.array[out.position++] = (byte) cell;
        return x + 1;
      }
    }
    if ((cell & Cell.CLUSTER) != 0) {
      packCluster(row, x, out);
      return x + row.width(x);
    }
    return packCharacters(row.cells, x, cell < 0 ? x + 1 : end, out);
  }

  /** Packs characters and their accents for as long as the style stays. */
  private int packCharacters(long[] cells, int x, int end, Bytes out) {
    int at = out.position;
    long seen = 0;
    while (x < end && (cells[x] & (Cell.STYLE | Cell.CLUSTER)) == style) {
      long cell = cells[x];
      at = Utf8.encode(Math.max(' ', (int) cell & Cell.CODE_POINT), out.array, at);
      if ((cell & Cell.ACCENT) != 0) {
        at = Utf8.encode(Cell.accent(cell), out.array, at);
      }
      seen |= cell;
      x += 1 + ((int) cell & Cell.WIDE) / Cell.WIDE;
    }
    out.position = at;
    flags |= (seen & Cell.WIDE) != 0 ? HAS_WIDE : 0;
    return x;
  }

  private void packCluster(Row row, int x, Bytes out) {
    byte[] text = row.glyph(x).getBytes(UTF_8);
    out.put(text, text.length);
    out.reserve((row.length - x) * MAX_CELL_BYTES);
    flags |= row.width(x) == 2 ? HAS_WIDE : 0;
    startNote(x, CLUSTER_NOTE);
    notes.put(text.length, 1);
    notes.put(row.width(x), 1);
  }

  private void noteStyle(Row row, int x) {
    long next = row.cells[x] & Cell.STYLE;
    if (next < 0) {
      noteRichStyle(x, row.style(x));
    } else {
      int bits = (int) (next >>> 32);
      int changed = bits ^ (int) (style >>> 32);
      startNote(x, 0);
      int kindAt = notes.position - 1;
      for (int i = 0; changed != 0; i++, changed >>>= 8) {
        if ((changed & 255) != 0) {
          notes.array[kindAt] |= (byte) (1 << i);
          notes.array[notes.position++] = (byte) (bits >> (8 * i));
        }
      }
    }
    style = next;
  }

  private void noteRichStyle(int x, Style rich) {
    String target = rich.link();
    byte[] link = target == null || linkBytes > MAX_LINK_BYTES ? NO_LINK : target.getBytes(UTF_8);
    linkBytes += link.length;
    startNote(x, RICH_NOTE);
    notes.put(rich.foreground(), 4);
    notes.put(rich.background(), 4);
    notes.put(rich.underlineColour(), 4);
    notes.put(rich.attributes(), 2);
    notes.put(link.length, 2);
    notes.put(link, link.length);
  }

  private void startNote(int x, int kind) {
    while (x - notedAt > MAX_DISTANCE) {
      startNote(notedAt + MAX_DISTANCE, 0);
    }
    notes.reserve(MAX_NOTE_BYTES);
    notes.array[notes.position++] = (byte) (x - notedAt);
    notes.array[notes.position++] = (byte) kind;
    notedAt = x;
  }
}
