package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads one row at a time in the format of {@link RowPacker}. */
final class PackedRow {
  /** With or without its lowest bit, the first byte of every accent. */
  private static final int ACCENT_LEAD = 0xcc;

  int cells;
  int promptColumn;

  private final Bytes text = new Bytes();
  private final Bytes notes = new Bytes();
  private int flags;
  private int textStart;
  private int textEnd;
  private int end;
  private int nextNoteAt;
  private long style;
  private Style rich = Style.PLAIN;

  /** Reads the header of the row at this offset. */
  void open(byte[] page, int offset) {
    text.array = page;
    notes.array = page;
    flags = page[offset];
    cells = twoBytes(page, offset + 1);
    promptColumn = twoBytes(page, offset + 3) - 1;
    textStart = offset + RowPacker.HEADER;
    textEnd = textStart + (twoBytes(page, offset + 5) | page[offset + 7] << 16);
    end = textEnd + (twoBytes(page, offset + 8) | page[offset + 10] << 16);
  }

  private static int twoBytes(byte[] page, int at) {
    return (page[at] & 255) | (page[at + 1] & 255) << 8;
  }

  boolean is(int flag) {
    return (flags & flag) != 0;
  }

  /** The offset after this row. */
  int end() {
    return end;
  }

  String text() {
    return new String(text.array, textStart, textEnd - textStart, UTF_8);
  }

  /** The style that fills the rest of a row which has just been unpacked. */
  Style fill() {
    return style < 0 ? rich : Cell.style(style);
  }

  void unpack(Row row) {
    row.clear();
    row.reserve(cells);
    row.length = cells;
    row.wrapped = is(RowPacker.WRAPPED);
    row.startsOutput = is(RowPacker.STARTS_OUTPUT);
    row.promptColumn = promptColumn;
    text.position = textStart;
    notes.position = textEnd;
    style = 0;
    nextNoteAt = 0;
    findNextNote();
    for (int x = 0; x < cells || nextNoteAt <= x; ) {
      x = nextNoteAt <= x ? readNote(row, x) : unpackGlyph(row, unpackAscii(row, x));
    }
  }

  /** Unpacks a run of ASCII but for its last character, which may have an accent. */
  private int unpackAscii(Row row, int x) {
    byte[] bytes = text.array;
    int at = text.position;
    int last = style < 0 ? x : Math.min(cells, nextNoteAt) - 1;
    while (x < last && (bytes[at] | bytes[at + 1]) >= 0) {
      row.cells[x++] = style | bytes[at++];
    }
    text.position = at;
    return x;
  }

  private int unpackGlyph(Row row, int x) {
    int word = Utf8.word(text.array, text.position, textEnd);
    int codePoint = Utf8.decode(word);
    text.position += Utf8.size(word);
    long cell = style | codePoint;
    if (text.position < textEnd && (text.array[text.position] & 0xfe) == ACCENT_LEAD) {
      int next = Utf8.word(text.array, text.position, textEnd);
      if (Cell.isAccent(Utf8.decode(next))) {
        cell = Cell.withAccent(cell, Utf8.decode(next));
        text.position += Utf8.size(next);
      }
    }
    return place(row, x, cell, Glyphs.width(codePoint));
  }

  private int place(Row row, int x, long cell, int width) {
    row.cells[x] = cell;
    if (width == 2) {
      row.cells[x] |= Cell.WIDE;
      row.cells[x + 1] = style | Cell.SPACER;
    }
    if (style < 0) {
      row.setRichStyle(x, x + width, rich);
    }
    return x + width;
  }

  private int readNote(Row row, int x) {
    int kind = notes.take(1);
    if (kind == RowPacker.CLUSTER_NOTE) {
      x = unpackCluster(row, x);
    } else if (kind == RowPacker.RICH_NOTE) {
      readRichStyle();
    } else {
      for (int shift = 32; kind != 0; shift += 8, kind >>= 1) {
        if ((kind & 1) != 0) {
          style = (style & ~(255L << shift)) | (long) notes.take(1) << shift;
        }
      }
    }
    findNextNote();
    return x;
  }

  private int unpackCluster(Row row, int x) {
    String cluster = takeString(text, notes.take(1));
    int after = place(row, x, style | cluster.codePointAt(0), notes.take(1));
    row.setCluster(x, cluster);
    return after;
  }

  private void readRichStyle() {
    int foreground = notes.take(4);
    int background = notes.take(4);
    int underline = notes.take(4);
    int attributes = notes.take(2);
    String link = takeString(notes, notes.take(2));
    rich = new Style(foreground, background, underline, attributes, link.isEmpty() ? null : link);
    style = Cell.RICH;
  }

  private static String takeString(Bytes from, int size) {
    from.position += size;
    return new String(from.array, from.position - size, size, UTF_8);
  }

  private void findNextNote() {
    nextNoteAt = notes.position < end ? nextNoteAt + notes.take(1) : Integer.MAX_VALUE;
  }
}
