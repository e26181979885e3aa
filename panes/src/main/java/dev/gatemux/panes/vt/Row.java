package dev.gatemux.panes.vt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One row of packed {@link Cell}s.
 *
 * <p>A row knows how far it was written. Cells from {@link #length} on read as empty whatever the
 * array holds, so clearing a row costs nothing. No change ever leaves half of a wide glyph. A
 * terminal's rows are for reading; only a row that you made is yours to change.
 */
public final class Row {
  static final int NO_PROMPT = -1;

  long[] cells = {};
  int length;
  boolean wrapped;
  int promptColumn = NO_PROMPT;
  boolean startsOutput;

  // Parallel to cells, made on first use, and meaningful only where the cell's flag says so.
  private @Nullable Style[] styles = {};
  private @Nullable String[] clusters = {};
  private final int usualLength;
  private long version;

  /** A row that takes memory for this many cells when it is first written to. */
  public Row(int usualLength) {
    this.usualLength = usualLength;
  }

  /** The cells written so far; the rest are empty. */
  public int length() {
    return length;
  }

  /** Whether the text ran past the edge and goes on in the next row. */
  public boolean wrapped() {
    return wrapped;
  }

  /** The column at which a shell said that its prompt starts (OSC 133;A), or -1. */
  public int promptColumn() {
    return promptColumn;
  }

  /** Whether a shell said that a command's output starts here (OSC 133;C). */
  public boolean startsOutput() {
    return startsOutput;
  }

  /** Changes whenever the cells do. */
  public long version() {
    return version;
  }

  /** 1, or 2 for the left half of a wide glyph and 0 for its right half. */
  public int width(int x) {
    long cell = cell(x);
    return (cell & Cell.WIDE) != 0 ? 2 : (cell & Cell.SPACER) != 0 ? 0 : 1;
  }

  /** The cell's first character; a space if it has none. */
  public int codePoint(int x) {
    return Math.max(' ', (int) cell(x) & Cell.CODE_POINT);
  }

  /** Whether the cell holds more than one character. */
  public boolean isCluster(int x) {
    return (cell(x) & (Cell.CLUSTER | Cell.ACCENT)) != 0;
  }

  /** The cell's text: a space if it is empty, nothing if it is the right half of a wide glyph. */
  public String glyph(int x) {
    StringBuilder text = new StringBuilder(4);
    appendGlyph(text, x);
    return text.toString();
  }

  public void appendGlyph(StringBuilder out, int x) {
    long cell = cell(x);
    if ((cell & Cell.CLUSTER) != 0) {
      out.append(clusters[x]);
    } else if ((cell & Cell.SPACER) == 0) {
      out.appendCodePoint(codePoint(x));
      if ((cell & Cell.ACCENT) != 0) {
        out.append((char) Cell.accent(cell));
      }
    }
  }

  public Style style(int x) {
    Style rich = richStyle(x);
    return rich != null ? rich : Cell.style(cell(x));
  }

  /** The row's text without trailing spaces. */
  public String text() {
    return text(0, textEnd());
  }

  /** The text of these columns, with spaces for empty cells. */
  public String text(int from, int to) {
    StringBuilder text = new StringBuilder(Math.max(0, to - from));
    for (int x = from; x < to; x++) {
      appendGlyph(text, x);
    }
    return text.toString();
  }

  /** The column after the last character that is not a space. */
  public int textEnd() {
    int end = length;
    while (end > 0 && isSpace(end - 1)) {
      end--;
    }
    return end;
  }

  /** The column after the last character, be it a space; erased cells do not count. */
  int writtenEnd() {
    int end = length;
    while (end > 0 && (int) cells[end - 1] == 0) {
      end--;
    }
    return end;
  }

  /** Whether the cell is empty or holds a plain space, in any style. */
  public boolean isSpace(int x) {
    return ((int) cell(x) & ~' ') == 0;
  }

  public boolean sameStyle(int x, Row other, int otherX) {
    long cell = cell(x);
    return ((cell ^ other.cell(otherX)) & Cell.STYLE) == 0
        && (cell >= 0 || style(x).equals(other.style(otherX)));
  }

  /** The first column of a range that looks different in another row, or the range's end. */
  public int firstDifference(Row other, int from, int to) {
    while (from < to && sameCell(from, other)) {
      from++;
    }
    return from;
  }

  private boolean sameCell(int x, Row other) {
    long cell = cell(x);
    if (cell != other.cell(x)) {
      return isSpace(x) && other.isSpace(x) && sameStyle(x, other, x);
    }
    return (cell & (Cell.RICH | Cell.CLUSTER)) == 0
        || (sameStyle(x, other, x) && glyph(x).equals(other.glyph(x)));
  }

  /** A hash of the cells, equal for rows that look the same. */
  public int fingerprint() {
    long hash = 0;
    for (int x = length - 1; x >= 0; x--) {
      hash = hash * 0x9e3779b97f4a7c15L + (isSpace(x) ? cells[x] & Cell.STYLE : cells[x]);
    }
    return Long.hashCode(hash);
  }

  /**
   * Writes text up to column {@code limit}, and gives the column after it. A control character
   * becomes U+FFFD, so text can never act on a terminal.
   */
  public int put(int x, String text, Style style, int limit) {
    long bits = Cell.bits(style);
    for (int at = 0, end; at < text.length(); at = end) {
      end = Glyphs.clusterEnd(text, at);
      int width = Glyphs.clusterWidth(text, at, end);
      int first = text.codePointAt(at);
      if (x + width > limit) {
        break;
      } else if (Character.isISOControl(first)) {
        put(x, Utf8.REPLACEMENT, width, bits, style);
      } else if (width > 0) {
        put(x, first, width, bits, style);
        if (end - at > Character.charCount(first) && end - at <= Glyphs.MAX_CLUSTER) {
          setCluster(x, text.substring(at, end));
        }
      }
      x += width;
    }
    return x;
  }

  void put(int x, int codePoint, int width, long bits, Style rich) {
    open(x, x + width);
    if (width == 1) {
      cells[x] = bits | codePoint;
    } else {
      cells[x] = bits | codePoint | Cell.WIDE;
      cells[x + 1] = bits | Cell.SPACER;
    }
    if (bits < 0) {
      setRichStyle(x, x + width, rich);
    }
  }

  /** Empties these cells, leaving them in a style. */
  public void fill(int from, int to, Style style) {
    long bits = Cell.bits(style);
    if (bits == 0 && to >= length) {
      truncate(from);
    } else if (from < to) {
      open(from, to);
      Arrays.fill(cells, from, to, bits);
      if (bits < 0) {
        setRichStyle(from, to, style);
      }
    }
  }

  /** Changes the style of these cells and keeps their text. */
  public void restyle(int from, int to, Style style) {
    long bits = Cell.bits(style);
    padTo(to);
    for (int x = from; x < to; x++) {
      cells[x] = (cells[x] & ~Cell.STYLE) | bits;
    }
    if (bits < 0) {
      setRichStyle(from, to, style);
    }
    version++;
  }

  /** Copies cells from another row. A wide glyph that the range cuts becomes empty. */
  public void copy(Row source, int from, int to, int count) {
    int written = Math.clamp(source.length - from, 0, count);
    if (written > 0) {
      open(to, to + written);
      System.arraycopy(source.cells, from, cells, to, written);
      if (source.styles.length > from) {
        System.arraycopy(
            source.styles, from, styles(), to, Math.min(written, source.styles.length - from));
      }
      if (source.clusters.length > from) {
        int aside = Math.min(written, source.clusters.length - from);
        System.arraycopy(source.clusters, from, clusters(), to, aside);
      }
      if ((cells[to] & Cell.SPACER) != 0) {
        cells[to] &= Cell.STYLE;
      }
      if ((cells[to + written - 1] & Cell.WIDE) != 0) {
        cells[to + written - 1] &= Cell.STYLE;
      }
    }
    if (written < count) {
      fill(to + written, to + count, Style.PLAIN);
    }
  }

  /** A row of its own with the same cells and marks. */
  public Row duplicate() {
    Row copy = new Row(usualLength);
    copy.copy(this, 0, 0, length);
    copy.wrapped = wrapped;
    copy.promptColumn = promptColumn;
    copy.startsOutput = startsOutput;
    return copy;
  }

  public void clear() {
    length = 0;
    wrapped = false;
    promptColumn = NO_PROMPT;
    startsOutput = false;
    version++;
  }

  /** This column, or the next if this is the right half of a wide glyph. */
  int boundary(int x) {
    return width(x) == 0 ? x + 1 : x;
  }

  long cell(int x) {
    return x < length ? cells[x] : 0;
  }

  @Nullable Style richStyle(int x) {
    return cell(x) < 0 ? styles[x] : null;
  }

  /** Writes printable ASCII. */
  void putAscii(int x, byte[] text, int from, int count, long bits, Style rich) {
    open(x, x + count);
    long[] target = cells;
    for (int i = 0; i < count; i++) {
      target[x + i] = bits | text[from + i];
    }
    if (bits < 0) {
      setRichStyle(x, x + count, rich);
    }
  }

  /** Takes cells that were written straight into the array, after the end, as part of the row. */
  void extendTo(int end) {
    length = end;
    version++;
  }

  /** Adds a character to the glyph at {@code x}. */
  void combine(int x, int codePoint) {
    long cell = cells[x];
    if (Cell.takesAccent(cell, codePoint)) {
      cells[x] = Cell.withAccent(cell, codePoint);
    } else {
      String longer = glyph(x).concat(Character.toString(codePoint));
      if (longer.length() <= Glyphs.MAX_CLUSTER) {
        setCluster(x, longer);
      }
    }
    version++;
  }

  void setCluster(int x, String text) {
    clusters()[x] = text;
    cells[x] = (cells[x] & ~Cell.ACCENT) | Cell.CLUSTER;
  }

  void setRichStyle(int from, int to, Style style) {
    Arrays.fill(styles(), from, to, style);
  }

  /**
   * Marks the row as going on in the next. Neither the erased cell that a wide glyph has skipped
   * nor what a resize has left beyond the edge is part of the line.
   */
  void wrapAt(int x, int cols) {
    truncate(boundary(x < cols && writtenEnd() > x ? cols : x));
    wrapped = true;
  }

  void truncate(int end) {
    if (end < length) {
      splitAt(end);
      length = end;
      version++;
    }
  }

  void reserve(int capacity) {
    if (capacity > cells.length) {
      cells = Arrays.copyOf(cells, Math.max(capacity, usualLength));
    }
  }

  /** Makes these cells ready to be overwritten. */
  private void open(int from, int to) {
    version++;
    if (from < length) {
      splitAt(from);
      splitAt(to);
    } else if (from > length) {
      padTo(from);
    }
    if (to > length) {
      reserve(to);
      length = to;
    }
  }

  private void padTo(int end) {
    if (end > length) {
      reserve(end);
      Arrays.fill(cells, length, end, 0);
      length = end;
    }
  }

  /** Empties a wide glyph that lies across the boundary before column {@code x}. */
  private void splitAt(int x) {
    if (x < length && (cells[x] & Cell.SPACER) != 0) {
      cells[x - 1] &= Cell.STYLE;
      cells[x] &= Cell.STYLE;
    }
  }

  private @Nullable Style[] styles() {
    if (styles.length < cells.length) {
      styles = Arrays.copyOf(styles, cells.length);
    }
    return styles;
  }

  private @Nullable String[] clusters() {
    if (clusters.length < cells.length) {
      clusters = Arrays.copyOf(clusters, cells.length);
    }
    return clusters;
  }
}
