package dev.gatemux.tui.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.panes.vt.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns each frame into the few bytes that make one terminal show it.
 *
 * <p>It keeps a record of what the terminal shows, and compares only rows that were drawn on since
 * the last frame. Frames may be skipped freely, but every byte that it returns must be sent.
 */
public final class FrameWriter {
  private static final byte[] NOTHING = {};

  /** A frame longer than this could be seen half drawn, so it is sent as one update. */
  private static final int LARGE_FRAME = 256;

  /** Fewer damaged rows than this are not worth a search for a scroll. */
  private static final int MIN_SCROLLED_ROWS = 3;

  /** Up to this many unchanged cells are cheaper to write again than to skip. */
  private static final int MAX_REWRITTEN = 3;

  /** From this many blanks on, erasing and skipping them is cheaper than spaces. */
  private static final int MIN_ERASED = 10;

  private final Brush brush;
  private @Nullable Frame last;
  private Row[] shown = {};
  private long[] versions = {};
  private int cols;
  private boolean cursorVisible;
  private int cursorShape;

  public FrameWriter(Display display) {
    brush = new Brush(display);
  }

  /** Forgets what the terminal shows, so that the next frame is drawn whole. */
  public void invalidate() {
    shown = new Row[0];
  }

  /** The bytes that bring the terminal to this frame; none if it is there already. */
  public byte[] write(Frame frame) {
    return write(frame, false);
  }

  /** The same, or with {@code cursorRowOnly} just as far as the row that has the cursor. */
  public byte[] write(Frame frame, boolean cursorRowOnly) {
    StringBuilder out = brush.out;
    out.setLength(0);
    if (frame.rows() != shown.length || frame.cols() != cols) {
      startAfresh(frame);
    } else if (frame != last) {
      Arrays.fill(versions, -1);
    }
    last = frame;
    if (!cursorRowOnly) {
      scrollIfItPays(frame);
    }
    for (int y = 0; y < shown.length; y++) {
      if (frame.row(y).version() != versions[y] && (!cursorRowOnly || y == frame.cursorY())) {
        update(frame.row(y), y);
      }
    }
    boolean large = out.length() > LARGE_FRAME;
    if (large) {
      out.insert(0, cursorVisible ? "\033[?2026h\033[?25l" : "\033[?2026h");
      cursorVisible = false;
    }
    placeCursor(frame);
    out.append(large ? "\033[?2026l" : "");
    return out.isEmpty() ? NOTHING : out.toString().getBytes(UTF_8);
  }

  private void startAfresh(Frame frame) {
    cols = frame.cols();
    shown = new Row[frame.rows()];
    versions = new long[frame.rows()];
    for (int y = 0; y < shown.length; y++) {
      shown[y] = new Row(cols);
      versions[y] = -1;
    }
    brush.out.append("\033[?25l");
    cursorVisible = false;
    brush.clearScreen(frame.rows());
  }

  private void scrollIfItPays(Frame frame) {
    int damaged = 0;
    for (int y = 0; y < shown.length; y++) {
      damaged += frame.row(y).version() != versions[y] ? 1 : 0;
    }
    Scroll scroll = damaged < MIN_SCROLLED_ROWS ? null : Scroll.best(shown, frame);
    if (scroll != null) {
      brush.scroll(scroll.top(), scroll.bottom(), scroll.distance());
      scroll.apply(shown);
      Arrays.fill(versions, scroll.top(), scroll.bottom() + 1, -1);
    }
  }

  private void update(Row row, int y) {
    Row old = shown[y];
    int end = Math.min(cols, Math.max(row.length(), old.length()));
    int x = row.firstDifference(old, 0, end);
    boolean changed = x < end;
    int spoiledTo = 0;
    int styledAt = -1;
    while (x < end) {
      x -= row.width(x) == 0 ? 1 : 0;
      reach(row, x, y);
      if (styledAt < 0 || !row.sameStyle(x, row, styledAt)) {
        brush.style(row.style(x));
        styledAt = x;
      }
      int blanks = row.isSpace(x) ? erase(row, x) : 0;
      if (blanks == 0) {
        spoiledTo = Math.min(cols, Math.max(spoiledTo, x + brush.glyph(row, cols)));
        end = Math.max(end, spoiledTo);
      }
      x += Math.max(blanks, row.width(x));
      x = x < spoiledTo ? x : row.firstDifference(old, x, end);
    }
    if (changed) {
      old.copy(row, 0, 0, cols);
    }
    versions[y] = row.version();
  }

  /** Brings the cursor to a cell, by writing the few before it again if that is shortest. */
  private void reach(Row row, int x, int y) {
    int gap = brush.gapTo(x, y);
    boolean rewrite = gap <= MAX_REWRITTEN;
    for (int at = x - gap; rewrite && at < x; at++) {
      rewrite =
          row.codePoint(at) < 0x80
              && row.width(at) == 1
              && !row.isCluster(at)
              && brush.isIn(row.style(at));
    }
    for (int i = 0; rewrite && i < gap; i++) {
      brush.glyph(row, cols);
    }
    brush.moveTo(x, y);
  }

  /** Erases the run of blanks under the cursor if that pays, and gives the cells erased. */
  private int erase(Row row, int x) {
    int end = x + 1;
    while (end < row.length() && row.isSpace(end) && row.sameStyle(end, row, x)) {
      end++;
    }
    if (end >= row.length() && row.sameStyle(end, row, x)) {
      end = cols;
    }
    if ((end < cols && end - x < MIN_ERASED) || !brush.canErase(row.style(x))) {
      return 0;
    }
    brush.sequence(end < cols ? end - x : 1, end < cols ? 'X' : 'K');
    return end - x;
  }

  private void placeCursor(Frame frame) {
    if (frame.cursorVisible()) {
      reach(frame.row(frame.cursorY()), frame.cursorX(), frame.cursorY());
      if (frame.cursorShape() != cursorShape) {
        cursorShape = frame.cursorShape();
        brush.out.append("\033[").append(cursorShape).append(" q");
      }
    }
    if (frame.cursorVisible() != cursorVisible) {
      cursorVisible = frame.cursorVisible();
      brush.out.append(cursorVisible ? "\033[?25h" : "\033[?25l");
    }
  }
}
