package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * An xterm with no display: output goes in, and rows come out.
 *
 * <p>Rows count from 0 at the top of the screen, and down from -1 into the scrollback. Output is
 * untrusted: whatever it holds, feeding it never throws and memory stays bounded. One thread owns a
 * terminal.
 */
public final class Terminal {
  /** What programs in a pane are told that they talk to. */
  public static final String TERM = "xterm-256color";

  /** The most columns, and the most rows. Sizes are brought within 1 and this. */
  public static final int MAX_SIZE = 10_000;

  /** Hears what the output asks for besides drawing. All text in it is untrusted. */
  public interface Listener {
    /** The answer to a query, for the program's input. It holds no text of the program's. */
    default void reply(byte[] bytes) {}

    default void bell() {}

    default void titleChanged(String title) {}

    /** The shell says where it is (OSC 7). The host may be empty. */
    default void folderChanged(String host, String path) {}

    /** The program offers text for the clipboard (OSC 52). */
    default void clipboard(String text) {}

    /** OSC 133: A starts a prompt, B the command line, C the output, and D ends it. */
    default void promptMark(char kind) {}
  }

  private static final Listener NOBODY = new Listener() {};

  private final Screen screen;
  private final Emulator emulator;
  private final Parser parser;
  private long changes;

  public Terminal(int cols, int rows, int scrollback, Listener listener) {
    this(new Screen(allowed(cols), allowed(rows), new Scrollback(scrollback)), listener);
  }

  /** A terminal that nobody listens to. */
  public Terminal(int cols, int rows, int scrollback) {
    this(cols, rows, scrollback, NOBODY);
  }

  private Terminal(Screen screen, Listener listener) {
    this.screen = screen;
    emulator = new Emulator(screen, listener);
    parser = new Parser(emulator);
  }

  public void feed(byte[] bytes, int offset, int length) {
    changes++;
    parser.feed(bytes, offset, offset + length);
  }

  public void feed(String output) {
    byte[] bytes = output.getBytes(UTF_8);
    feed(bytes, 0, bytes.length);
  }

  /** Changes the size, and breaks the lines of the main screen and the scrollback anew. */
  public void resize(int cols, int rows) {
    if (allowed(cols) != screen.cols || allowed(rows) != screen.rows) {
      changes++;
      Reflow.resize(screen, allowed(cols), allowed(rows));
    }
  }

  /** Does what the {@code reset} command does. The scrollback stays. */
  public void reset() {
    changes++;
    parser.reset();
    emulator.reset();
  }

  /** A copy of the visible screen, cursor and scrollback that later output leaves alone. */
  public Terminal snapshot() {
    Screen copy = new Screen(screen.cols, screen.rows, screen.scrollback.copy());
    for (int y = 0; y < screen.rows; y++) {
      copy.grid.set(y, screen.grid.row(y).duplicate());
    }
    copy.x = screen.x;
    copy.y = screen.y;
    return new Terminal(copy, NOBODY);
  }

  /** Counts feeds and resizes: while it stands still, nothing has changed. */
  public long changes() {
    return changes;
  }

  public int cols() {
    return screen.cols;
  }

  public int rows() {
    return screen.rows;
  }

  /** A row of the screen, which later output changes, or a fresh copy of one in the scrollback. */
  public Row row(int y) {
    if (y >= 0) {
      return screen.grid.row(y);
    }
    Row row = new Row(screen.cols);
    screen.scrollback.read(historySize() + y, row, screen.cols);
    return row;
  }

  /** The same as {@code row(y).wrapped()}, but cheap in the scrollback. */
  public boolean wrapped(int y) {
    return y >= 0 ? row(y).wrapped : screen.scrollback.wrapped(historySize() + y);
  }

  /**
   * The text of a whole line, given its first row and its last. It is cheap in the scrollback, so a
   * search should try it before it asks for rows. The oldest line may bring some text that has left
   * the scrollback.
   */
  public String lineText(int first, int last) {
    int size = historySize();
    String text =
        first < 0 ? screen.scrollback.text(size + first, size + Math.min(0, last + 1)) : "";
    if (last < 0) {
      return text;
    }
    StringBuilder whole = new StringBuilder(text);
    for (int y = Math.max(0, first); y <= last; y++) {
      whole.append(row(y).text(0, row(y).length));
    }
    return whole.toString();
  }

  /** The cursor's column; the last one while a wrap is pending. */
  public int cursorX() {
    return Math.min(screen.x, screen.cols - 1);
  }

  public int cursorY() {
    return screen.y;
  }

  /** Whether text has just filled the last column, so that more will start a new row. */
  public boolean wrapPending() {
    return screen.x == screen.cols;
  }

  public boolean cursorVisible() {
    return emulator.modes.cursorVisible;
  }

  /** As DECSCUSR counts: 0 the default, then blinking and steady block, underline and bar. */
  public int cursorShape() {
    return emulator.modes.cursorShape;
  }

  public boolean alternateScreen() {
    return screen.onAlternate();
  }

  public Modes modes() {
    return emulator.modes;
  }

  /** The title that the program set, free of control characters; empty if it has set none. */
  public String title() {
    return emulator.announcements.title();
  }

  /** The rows in the scrollback. */
  public int historySize() {
    return screen.scrollback.size();
  }

  /** The memory that the scrollback takes. */
  public long historyBytes() {
    return screen.scrollback.bytes();
  }

  public int historyLimit() {
    return screen.scrollback.limit();
  }

  public void clearHistory() {
    screen.scrollback.clear();
  }

  /** Gives the outer terminal's own RGB {@link Colour}s, for programs that ask (OSC 10 and 11). */
  public void defaultColours(int foreground, int background) {
    emulator.replies.foreground = foreground;
    emulator.replies.background = background;
  }

  private static int allowed(int size) {
    return Math.clamp(size, 1, MAX_SIZE);
  }
}
