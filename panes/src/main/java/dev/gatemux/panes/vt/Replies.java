package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;

/**
 * Answers a program's queries.
 *
 * <p>An answer is typed into the pane, so it is built from constants and numbers alone. Queries
 * whose answers would hold text that a program chose (the title, the clipboard, a capability's
 * name) get none, or a bare refusal.
 */
final class Replies {
  private static final int UNKNOWN_MODE = 0;

  private final Screen screen;
  private final Modes modes;
  private final Terminal.Listener listener;

  /** The outer terminal's own colours, where they are known. */
  int foreground = Colour.DEFAULT;

  int background = Colour.DEFAULT;

  Replies(Screen screen, Modes modes, Terminal.Listener listener) {
    this.screen = screen;
    this.modes = modes;
    this.listener = listener;
  }

  void answer(Parameters query, int last) {
    int first = query.get(0, 0);
    switch (query.prefix << 16 | query.intermediate << 8 | last) {
      case 'c' -> sendIf(first == 0, "[?62;22c");
      case '>' << 16 | 'c' -> sendIf(first == 0, "[>1;10;0c");
      case '>' << 16 | 'q' -> sendIf(first == 0, "P>|gatemux\033\\");
      case 'n' -> sendIf(first == 5 || first == 6, first == 5 ? "[0n" : "[" + position() + "R");
      case '?' << 16 | 'n' -> sendIf(first == 6, "[?" + position() + "R");
      case '?' << 16 | 'm' -> sendIf(first == 4, "[>4;" + modes.modifyOtherKeys + "m");
      case '$' << 8 | 'p' -> send("[" + first + ";" + ansiMode(first) + "$y");
      case '?' << 16 | '$' << 8 | 'p' -> send("[?" + first + ";" + privateMode(first) + "$y");
      default -> {}
    }
  }

  void answerSize() {
    send("[8;" + screen.rows + ";" + screen.cols + "t");
  }

  /** Answers OSC 10 or 11. */
  void answerColour(int command, boolean endedByBell) {
    int colour = command == 10 ? foreground : background;
    StringBuilder reply = new StringBuilder("]").append(command).append(";rgb");
    for (int shift = 16; shift >= 0; shift -= 8) {
      String part = HexFormat.of().toHexDigits((byte) (colour >> shift));
      reply.append(shift == 16 ? ':' : '/').append(part).append(part);
    }
    sendIf(Colour.isRgb(colour), reply.append(endedByBell ? "\007" : "\033\\").toString());
  }

  void answerDeviceControl(String request) {
    switch (request) {
      case "$qm" -> sendSetting(sgr());
      case "$qr" -> sendSetting((screen.top + 1) + ";" + (screen.bottom + 1) + "r");
      case "$q q" -> sendSetting(modes.cursorShape + " q");
      default -> {
        sendIf(request.startsWith("$q"), "P0$r\033\\");
        sendIf(request.startsWith("+q"), "P0+r\033\\");
      }
    }
  }

  private String sgr() {
    Style style = screen.pen.style();
    StringBuilder out = new StringBuilder("0;");
    Style.appendSgr(out, style.attributes());
    int[] colours = {style.foreground(), style.background(), style.underlineColour()};
    for (int i = 0; i < colours.length; i++) {
      if (colours[i] != Colour.DEFAULT) {
        Colour.appendSgr(out, colours[i], 30 + 10 * i);
        out.append(';');
      }
    }
    out.setCharAt(out.length() - 1, 'm');
    return out.toString();
  }

  private String position() {
    int line = screen.y - (screen.origin ? screen.top : 0);
    int column = Math.min(screen.x, screen.cols - 1) - (screen.origin ? screen.left : 0);
    return (line + 1) + ";" + (column + 1);
  }

  private int ansiMode(int mode) {
    return switch (mode) {
      case 4 -> state(screen.insert);
      case 20 -> state(modes.newline);
      default -> UNKNOWN_MODE;
    };
  }

  private int privateMode(int mode) {
    return switch (mode) {
      case 1 -> state(modes.applicationCursor);
      case 6 -> state(screen.origin);
      case 7 -> state(screen.autowrap);
      case 25 -> state(modes.cursorVisible);
      case 47, 1047, 1049 -> state(screen.onAlternate());
      case 1000 -> state(modes.mouse == Modes.Mouse.CLICKS);
      case 1002 -> state(modes.mouse == Modes.Mouse.DRAGS);
      case 1003 -> state(modes.mouse == Modes.Mouse.MOTION);
      case 1004 -> state(modes.focusEvents);
      case 1005 -> state(modes.utf8Mouse);
      case 1006 -> state(modes.sgrMouse);
      case 2004 -> state(modes.bracketedPaste);
      case 2026 -> state(modes.synchronizedOutput);
      default -> UNKNOWN_MODE;
    };
  }

  private static int state(boolean set) {
    return set ? 1 : 2;
  }

  private void sendSetting(String setting) {
    send("P1$r" + setting + "\033\\");
  }

  private void sendIf(boolean asked, String afterEscape) {
    if (asked) {
      send(afterEscape);
    }
  }

  private void send(String afterEscape) {
    listener.reply(("\033" + afterEscape).getBytes(US_ASCII));
  }
}
