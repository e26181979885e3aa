package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Gives xterm's controls and escape sequences their meaning on a {@link Screen}. */
final class Emulator implements Parser.Actions {
  private record SavedCursor(int x, int y, Style style, Charsets charsets, boolean origin) {
    static final SavedCursor HOME = new SavedCursor(0, 0, Style.PLAIN, Charsets.ASCII, false);
  }

  final Modes modes = new Modes();
  final Replies replies;
  final Announcements announcements;
  private final Screen screen;
  private final Printer printer;
  private final Terminal.Listener listener;
  private Charsets charsets = Charsets.ASCII;
  private SavedCursor savedOnMain = SavedCursor.HOME;
  private SavedCursor savedOnAlternate = SavedCursor.HOME;
  private @Nullable SavedCursor beforeAlternate;
  private boolean sideMargins;

  /** The character that REP repeats, or 0. */
  private int lastPrinted;

  Emulator(Screen screen, Terminal.Listener listener) {
    this.screen = screen;
    this.listener = listener;
    printer = new Printer(screen);
    replies = new Replies(screen, modes, listener);
    announcements = new Announcements(screen, replies, listener);
  }

  @Override
  public void text(byte[] bytes, int from, int to) {
    if (charsets.drawsLines()) {
      drawLines(bytes, from, to);
    } else {
      printer.write(bytes, from, to);
      lastPrinted = bytes[to - 1];
    }
  }

  private void drawLines(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      lastPrinted = Charsets.lineDrawing(bytes[at]);
      printer.print(lastPrinted);
    }
  }

  @Override
  public void characters(int[] codePoints, int count) {
    for (int i = 0; i < count && charsets.drawsLines(); i++) {
      codePoints[i] = Charsets.lineDrawing(codePoints[i]);
    }
    printer.print(codePoints, count);
    lastPrinted = codePoints[count - 1];
  }

  @Override
  public void control(int code) {
    lastPrinted = 0;
    switch (code) {
      case '\n', 0x0b, '\f' -> {
        screen.lineFeed();
        if (modes.newline) {
          screen.carriageReturn();
        }
      }
      case '\r' -> screen.carriageReturn();
      case '\b' -> screen.moveAcross(-1);
      case '\t' -> screen.tab(1);
      case 0x07 -> listener.bell();
      case 0x0e, 0x0f -> charsets = charsets.shift(code == 0x0e);
      default -> {}
    }
  }

  @Override
  public void escape(int intermediate, int last) {
    lastPrinted = 0;
    if (intermediate == '(' || intermediate == ')') {
      charsets = charsets.designate(intermediate == ')', last == '0');
    } else if (intermediate == '#' && last == '8') {
      fillForAlignment();
    } else if (intermediate == 0) {
      plainEscape(last);
    }
  }

  private void plainEscape(int last) {
    switch (last) {
      case '7' -> saveCursor();
      case '8' -> restoreCursor();
      case '=', '>' -> modes.applicationKeypad = last == '=';
      case 'D' -> screen.lineFeed();
      case 'E' -> {
        screen.lineFeed();
        screen.carriageReturn();
      }
      case 'H' -> screen.tabStops.set(screen.x);
      case 'M' -> screen.reverseLineFeed();
      case 'c' -> reset();
      default -> {}
    }
  }

  @Override
  public void controlSequence(Parameters parameters, int last) {
    if (parameters.prefix != 0 || parameters.intermediate != 0) {
      extendedSequence(parameters, last);
    } else if (last == 'm') {
      screen.pen.select(parameters);
    } else {
      plainSequence(parameters, last);
    }
    lastPrinted = 0;
  }

  private void plainSequence(Parameters parameters, int last) {
    int count = parameters.atLeastOne(0);
    switch (last) {
      case '@' -> screen.insertCells(count);
      case 'A' -> screen.moveDown(-count);
      case 'B', 'e' -> screen.moveDown(count);
      case 'C', 'a' -> screen.moveAcross(count);
      case 'D' -> screen.moveAcross(-count);
      case 'E', 'F' -> {
        screen.moveDown(last == 'E' ? count : -count);
        screen.carriageReturn();
      }
      case 'G', '`' -> screen.moveToColumn(count - 1);
      case 'H', 'f' -> screen.moveTo(parameters.atLeastOne(1) - 1, count - 1);
      case 'I' -> screen.tab(count);
      case 'J' -> eraseInDisplay(parameters.get(0, 0));
      case 'K' -> eraseInLine(parameters.get(0, 0));
      case 'L' -> screen.insertLines(count);
      case 'M' -> screen.deleteLines(count);
      case 'P' -> screen.deleteCells(count);
      case 'S' -> screen.scrollUp(count);
      case 'T' -> screen.shiftDown(screen.top, count);
      case 'X' -> screen.erase(screen.x, screen.x + count);
      case 'Z' -> screen.backTab(count);
      case 'b' -> repeat(count);
      case 'd' -> screen.moveToLine(count - 1);
      case 'g' -> clearTabStops(parameters.get(0, 0));
      case 'h', 'l' -> setModes(parameters, last == 'h');
      case 'r' -> setTopAndBottom(parameters);
      case 's' -> saveCursorOrSetSides(parameters);
      case 't' -> announcements.windowOperation(parameters);
      case 'u' -> restoreCursor();
      default -> replies.answer(parameters, last);
    }
  }

  private void extendedSequence(Parameters parameters, int last) {
    int first = parameters.get(0, 0);
    switch (parameters.prefix << 16 | parameters.intermediate << 8 | last) {
      case '?' << 16 | 'h', '?' << 16 | 'l' -> {
        for (int i = 0; i < parameters.count; i++) {
          setPrivateMode(parameters.get(i, 0), last == 'h');
        }
      }
      case '?' << 16 | 'J' -> eraseInDisplay(first);
      case '?' << 16 | 'K' -> eraseInLine(first);
      case '>' << 16 | 'm', '>' << 16 | 'n' -> {
        if (parameters.get(0, 4) == 4) {
          modes.modifyOtherKeys = last == 'm' ? Math.min(2, parameters.get(1, 0)) : 0;
        }
      }
      case ' ' << 8 | 'q' -> modes.cursorShape = first <= 6 ? first : modes.cursorShape;
      case '!' << 8 | 'p' -> softReset();
      default -> replies.answer(parameters, last);
    }
  }

  @Override
  public void string(int kind, byte[] bytes, int length, boolean endedByBell) {
    lastPrinted = 0;
    if (kind == ']') {
      announcements.receive(new String(bytes, 0, length, UTF_8), endedByBell);
    } else if (kind == 'P') {
      replies.answerDeviceControl(new String(bytes, 0, length, UTF_8));
    }
  }

  private void eraseInDisplay(int part) {
    switch (part) {
      case 0 -> screen.eraseBelow();
      case 1 -> screen.eraseAbove();
      case 2 -> screen.eraseScreen();
      case 3 -> screen.scrollback.clear();
      default -> {}
    }
  }

  private void eraseInLine(int part) {
    if (part <= 2) {
      screen.erase(part == 0 ? screen.x : 0, part == 1 ? screen.x + 1 : screen.cols);
    }
  }

  /** Repeats at most a row's worth, so that a few bytes cannot ask for much work. */
  private void repeat(int count) {
    for (int i = Math.min(count, screen.cols); i > 0 && lastPrinted != 0; i--) {
      printer.print(lastPrinted);
    }
  }

  private void clearTabStops(int which) {
    if (which == 0) {
      screen.tabStops.clear(screen.x);
    } else if (which == 3) {
      screen.tabStops.clear();
    }
  }

  private void setTopAndBottom(Parameters parameters) {
    int top = parameters.atLeastOne(0) - 1;
    int bottom = farMargin(parameters, screen.rows) - 1;
    if (top < bottom) {
      screen.top = top;
      screen.bottom = bottom;
      screen.moveTo(0, 0);
    }
  }

  private void saveCursorOrSetSides(Parameters parameters) {
    if (!sideMargins) {
      saveCursor();
    } else if (parameters.atLeastOne(0) < farMargin(parameters, screen.cols)) {
      screen.left = parameters.atLeastOne(0) - 1;
      screen.right = farMargin(parameters, screen.cols);
      screen.moveTo(0, 0);
    }
  }

  private static int farMargin(Parameters parameters, int size) {
    int given = parameters.get(1, 0);
    return given == 0 ? size : Math.min(given, size);
  }

  private void setModes(Parameters parameters, boolean on) {
    for (int i = 0; i < parameters.count; i++) {
      switch (parameters.get(i, 0)) {
        case 4 -> screen.insert = on;
        case 20 -> modes.newline = on;
        default -> {}
      }
    }
  }

  private void setPrivateMode(int mode, boolean on) {
    switch (mode) {
      case 1 -> modes.applicationCursor = on;
      case 5 -> {
        if (on) {
          listener.bell(); // reverse video is how terminfo's visible bell starts
        }
      }
      case 6 -> {
        screen.origin = on;
        screen.moveTo(0, 0);
      }
      case 7 -> screen.autowrap = on;
      case 9 -> modes.mouse = on ? Modes.Mouse.PRESSES : Modes.Mouse.OFF;
      case 25 -> modes.cursorVisible = on;
      case 47, 1047 -> screen.useAlternate(on);
      case 66 -> modes.applicationKeypad = on;
      case 69 -> {
        sideMargins = on;
        screen.left = on ? screen.left : 0;
        screen.right = on ? screen.right : screen.cols;
      }
      case 1000 -> modes.mouse = on ? Modes.Mouse.CLICKS : Modes.Mouse.OFF;
      case 1002 -> modes.mouse = on ? Modes.Mouse.DRAGS : Modes.Mouse.OFF;
      case 1003 -> modes.mouse = on ? Modes.Mouse.MOTION : Modes.Mouse.OFF;
      case 1004 -> modes.focusEvents = on;
      case 1005 -> modes.utf8Mouse = on;
      case 1006 -> modes.sgrMouse = on;
      case 1048 -> {
        if (on) {
          saveCursor();
        } else {
          restoreCursor();
        }
      }
      case 1049 -> switchScreenAndCursor(on);
      case 2004 -> modes.bracketedPaste = on;
      case 2026 -> modes.synchronizedOutput = on;
      default -> {}
    }
  }

  private void switchScreenAndCursor(boolean alternate) {
    if (alternate && !screen.onAlternate()) {
      beforeAlternate = cursor();
    } else if (!alternate && beforeAlternate != null) {
      restore(beforeAlternate);
      // Unlike the rest, the position has followed its text through any resize.
      screen.x = Math.min(screen.mainX, screen.cols - 1);
      screen.y = Math.min(screen.mainY, screen.rows - 1);
    }
    screen.useAlternate(alternate);
  }

  private SavedCursor cursor() {
    return new SavedCursor(screen.x, screen.y, screen.pen.style(), charsets, screen.origin);
  }

  private void saveCursor() {
    if (screen.onAlternate()) {
      savedOnAlternate = cursor();
    } else {
      savedOnMain = cursor();
    }
  }

  private void restoreCursor() {
    restore(screen.onAlternate() ? savedOnAlternate : savedOnMain);
  }

  private void restore(SavedCursor saved) {
    screen.x = Math.min(saved.x(), screen.cols - 1);
    screen.y = Math.min(saved.y(), screen.rows - 1);
    screen.pen.set(saved.style());
    screen.origin = saved.origin();
    charsets = saved.charsets();
  }

  private void fillForAlignment() {
    screen.resetMargins();
    screen.moveTo(0, 0);
    byte[] letters = "E".repeat(screen.cols).getBytes(UTF_8);
    for (int y = 0; y < screen.rows; y++) {
      screen.grid.row(y).clear();
      screen.grid.row(y).putAscii(0, letters, 0, letters.length, 0, Style.PLAIN);
    }
  }

  private void softReset() {
    modes.softReset();
    screen.resetMargins();
    screen.pen.set(Style.PLAIN);
    screen.autowrap = true;
    screen.insert = false;
    screen.origin = false;
    sideMargins = false;
    charsets = Charsets.ASCII;
    savedOnMain = SavedCursor.HOME;
    savedOnAlternate = SavedCursor.HOME;
  }

  void reset() {
    softReset();
    modes.reset();
    beforeAlternate = null;
    screen.pen.resetPalette();
    screen.useAlternate(false);
    screen.setDefaultTabStops(0);
    screen.eraseScreen();
    screen.moveTo(0, 0);
    screen.atPrompt = false;
  }
}
