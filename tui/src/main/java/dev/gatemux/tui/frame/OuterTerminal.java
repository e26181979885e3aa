package dev.gatemux.tui.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** The sequences that set a client's terminal up, put it back, and speak to it between frames. */
public final class OuterTerminal {
  private static final String MOUSE_OFF = "\033[?1003l\033[?1002l\033[?1000l\033[?1006l";

  /**
   * Where there is no alternate screen, as in GNU screen by default, the shell goes on from here.
   */
  private static final String BELOW_THE_PANES = "\033[999H\033[K";

  private OuterTerminal() {}

  /** The alternate screen, bracketed paste, focus events and modified keys. */
  public static byte[] enter() {
    return bytes("\033[?1049h\033[22;0t\033(B\033[4l\033[?7h\033[?2004h\033[?1004h\033[>4;1m");
  }

  /** Undoes {@link #enter} and whatever frames have changed, even after half a frame. */
  public static byte[] leave() {
    return bytes(
        "\033[?2026l\033[m\033[r\033[?7h\033[0 q\033[?25h\033[>4m\033[?1004l\033[?2004l"
            + MOUSE_OFF
            + "\033[23;0t"
            + BELOW_THE_PANES
            + "\033[?1049l");
  }

  /** Asks for clicks and drags, with all motion too if {@code motion}; or for no mouse events. */
  public static byte[] mouse(boolean on, boolean motion) {
    String wanted = "\033[?1000h\033[?1002h\033[?1006h" + (motion ? "\033[?1003h" : "");
    return bytes(on ? MOUSE_OFF + wanted : MOUSE_OFF);
  }

  /** Asks for the terminal's own foreground and background. The answers come as input. */
  public static byte[] queryColours() {
    return bytes("\033]10;?\033\\\033]11;?\033\\");
  }

  /** Asks whether the terminal is there. It answers once it has read all that came before. */
  public static byte[] queryStatus() {
    return bytes("\033[5n");
  }

  /** Puts text on the system clipboard (OSC 52), which works over SSH too. */
  public static byte[] clipboard(String text) {
    return bytes("\033]52;c;" + Base64.getEncoder().encodeToString(bytes(text)) + "\007");
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
