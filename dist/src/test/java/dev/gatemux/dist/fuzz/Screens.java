package dev.gatemux.dist.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.vt.Capture;
import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.frame.Display;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.frame.FrameWriter;
import dev.gatemux.tui.input.InputDecoder;
import dev.gatemux.tui.input.InputEvent;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.input.KeyEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Targets for the bytes that come from a pane, and from a client's terminal. */
final class Screens {
  // No UTF-8 text holds these two, so recorded output serves as a seed just as it is.
  private static final byte DRAW = (byte) 0xFE;
  private static final byte RESIZE = (byte) 0xFF;

  private static final int HISTORY = 20;
  private static final int SEEN_ON_SPACE =
      Style.REVERSE | Style.ANY_UNDERLINE | Style.STRIKE | Style.OVERLINE;

  private final Terminal whole = new Terminal(20, 6, HISTORY);
  private final Terminal inPieces = new Terminal(20, 6, HISTORY);

  /**
   * Narrowing loses no text: it may pass the scrollback's limit, and leaves an edited line whole.
   */
  private boolean resized;

  private Terminal outer;
  private Frame frame;
  private FrameWriter writer;

  private Screens() {
    resize(20, 6);
  }

  /** Output, with marks at which a frame is drawn or the next two bytes give a new size. */
  static boolean output(byte[] input) {
    Screens screens = new Screens();
    for (int from = 0, at = 0; at <= input.length; at++) {
      if (at == input.length || input[at] == DRAW || input[at] == RESIZE) {
        screens.feed(input, from, at);
        screens.check();
        if (at + 2 < input.length && input[at] == RESIZE) {
          screens.resize(1 + (input[at + 1] & 31), 1 + (input[at + 2] & 7));
          screens.resized = true;
          screens.check();
          at += 2;
        }
        from = at + 1;
      }
    }
    assertThat(captured(screens.inPieces))
        .isEqualTo(captured(screens.whole))
        .doesNotContain("\033");
    return true;
  }

  private static String captured(Terminal terminal) {
    return Capture.text(terminal, -HISTORY, terminal.rows(), Set.of(Capture.Option.JOIN));
  }

  private void resize(int cols, int rows) {
    whole.resize(cols, rows);
    inPieces.resize(cols, rows);
    outer = new Terminal(whole.cols(), whole.rows(), 0);
    frame = new Frame(whole.cols(), whole.rows());
    writer = new FrameWriter(Display.FULL);
  }

  private void feed(byte[] input, int from, int to) {
    whole.feed(input, from, to - from);
    for (int at = from; at < to; at += pieceAt(at)) {
      inPieces.feed(input, at, Math.min(pieceAt(at), to - at));
    }
  }

  static int pieceAt(int offset) {
    return 1 + offset * offset % 7 % 3;
  }

  private void check() {
    require(whole.cursorX() >= 0 && whole.cursorX() < whole.cols(), "the cursor's column");
    require(whole.cursorY() >= 0 && whole.cursorY() < whole.rows(), "the cursor's row");
    require(resized || whole.historySize() <= HISTORY, "the scrollback's limit");
    for (int y = -whole.historySize(); y < whole.rows(); y++) {
      checkCells(whole.row(y));
    }
    frame.blit(whole, 0, 0, frame.cols(), frame.rows());
    frame.cursor(whole.cursorX(), whole.cursorY(), 0);
    byte[] sent = writer.write(frame);
    outer.feed(sent, 0, sent.length);
    requireAlike(inPieces, "fed in pieces");
    requireAlike(outer, "replayed from frames");
  }

  private void checkCells(Row row) {
    require(resized || row.length() <= whole.cols(), "a row's length");
    require(row.width(0) != 0, "half a wide glyph");
    for (int x = 0; x < row.length(); x++) {
      require((row.width(x) == 2) == (row.width(x + 1) == 0), "half a wide glyph");
      require(!Character.isISOControl(row.codePoint(x)), "a control character in a cell");
    }
  }

  private void requireAlike(Terminal other, String how) {
    for (int y = 0; y < whole.rows(); y++) {
      Row expected = whole.row(y);
      Row actual = other.row(y);
      for (int x = 0; x < whole.cols(); x++) {
        if (x + expected.width(x) <= whole.cols() && !looksAlike(expected, actual, x)) {
          throw new AssertionError(
              "%s, cell %d,%d of %s is %s %s and not %s %s"
                  .formatted(
                      how,
                      x,
                      y,
                      Capture.screen(whole),
                      actual.glyph(x),
                      actual.style(x),
                      expected.glyph(x),
                      expected.style(x)));
        }
      }
    }
    require(
        other.cursorX() == whole.cursorX() && other.cursorY() == whole.cursorY(),
        "the cursor " + how);
  }

  /** Of a plain space, only the background can be seen. */
  private static boolean looksAlike(Row one, Row other, int x) {
    if (isBlank(one, x) && isBlank(other, x)) {
      return one.style(x).background() == other.style(x).background();
    }
    return one.glyph(x).equals(other.glyph(x)) && seen(one.style(x)).equals(seen(other.style(x)));
  }

  /** Links never leave the server. */
  private static Style seen(Style style) {
    return new Style(
        style.foreground(), style.background(), style.underlineColour(), style.attributes(), null);
  }

  private static boolean isBlank(Row row, int x) {
    return row.isSpace(x) && !row.style(x).has(SEEN_ON_SPACE);
  }

  /** AssertJ would take most of the time here. */
  private static void require(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError("wrong: " + what);
    }
  }

  /** However the bytes are cut, they are the same events, and each can be passed on to a pane. */
  static boolean keys(byte[] input) {
    List<String> atOnce = new ArrayList<>();
    List<String> cut = new ArrayList<>();
    Terminal pane = new Terminal(1, 1, 0);
    pane.feed(input.length % 2 == 0 ? "\033[?1;1003;1006;2004h\033[>4;2m" : "\033[?1000h");
    InputDecoder first = new InputDecoder(event -> atOnce.add(passOn(event, pane)));
    InputDecoder second = new InputDecoder(event -> cut.add(passOn(event, pane)));
    first.feed(input, 0, input.length);
    for (int at = 0; at < input.length; at += pieceAt(at)) {
      second.feed(input, at, Math.min(pieceAt(at), input.length - at));
    }
    first.timeOut();
    second.timeOut();
    // On purpose, a paste ends at the last of the markers that arrive together.
    if (new String(input, ISO_8859_1).split("\033\\[201~", -1).length <= 2) {
      assertThat(cut).isEqualTo(atOnce);
    }
    assertThat(first.waitMillis()).as("the wait after a time-out").isNegative();
    return !atOnce.isEmpty();
  }

  private static String passOn(InputEvent event, Terminal pane) {
    return switch (event) {
      case InputEvent.KeyPress(Key key) -> key + Arrays.toString(KeyEncoder.key(key, pane.modes()));
      case InputEvent.Paste paste -> "paste " + Arrays.toString(paste.text());
      case InputEvent.Mouse mouse -> mouse + Arrays.toString(KeyEncoder.mouse(mouse, pane.modes()));
      case InputEvent.Reply reply -> reply + " " + reply.foreground() + " " + reply.background();
      case InputEvent.Focus focus -> focus.toString();
      case InputEvent.Unknown unknown -> Arrays.toString(unknown.bytes());
    };
  }
}
