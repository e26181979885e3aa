package dev.gatemux.tui.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.panes.vt.Modes;
import dev.gatemux.tui.input.InputEvent.Mouse;

/** The bytes that xterm would send a program. There are none for an event it has not asked for. */
public final class KeyEncoder {
  private static final byte[] NOTHING = {};

  /** Characters that make a control character with Ctrl though they are not letters. */
  private static final String ODD_CONTROLS = " 2345678/-?";

  private static final String ODD_CONTROL_CODES = "\0\0\033\034\035\036\037\177\037\037\177";

  private KeyEncoder() {}

  public static byte[] key(Key key, Modes modes) {
    NamedKey named = NamedKey.ofCode(key.code());
    return (named == null ? character(key, modes) : named(named, key, modes)).getBytes(UTF_8);
  }

  private static String character(Key key, Modes modes) {
    int control = key.has(Key.CTRL) ? controlCode(key.code()) : -1;
    boolean losesModifier = key.has(Key.SHIFT) || (key.has(Key.CTRL) && control < 0);
    int level = modes.modifyOtherKeys();
    if ((level == 2 && key.modifiers() != 0) || (level == 1 && losesModifier)) {
      return "\033[27;" + (key.modifiers() + 1) + ";" + key.code() + "~";
    }
    String text = Character.toString(control < 0 ? key.code() : control);
    return key.has(Key.META) ? "\033" + text : text;
  }

  private static int controlCode(int code) {
    int odd = ODD_CONTROLS.indexOf(code);
    if (odd >= 0) {
      return ODD_CONTROL_CODES.charAt(odd);
    }
    return code >= '@' && code <= '~' ? code & 0x1f : code == 0x7f ? '\b' : -1;
  }

  private static String named(NamedKey named, Key key, Modes modes) {
    if (named.number == 0) {
      // The keypad's sequences end in its own characters, moved up by 64.
      return modes.applicationKeypad()
          ? "\033O" + named.last
          : character(new Key(named.last - 64, key.modifiers()), modes);
    } else if (key.modifiers() != 0) {
      return "\033[" + named.number + ";" + (key.modifiers() + 1) + named.last;
    } else if (named.last == '~') {
      return "\033[" + named.number + "~";
    }
    boolean function = named.last >= 'P' && named.last <= 'S';
    boolean application = modes.applicationCursor() && named != NamedKey.BACK_TAB;
    return (function || application ? "\033O" : "\033[") + named.last;
  }

  public static byte[] focus(boolean gained, Modes modes) {
    return modes.focusEvents() ? (gained ? "\033[I" : "\033[O").getBytes(UTF_8) : NOTHING;
  }

  /** A mouse event whose position counts from the pane's corner. */
  public static byte[] mouse(Mouse mouse, Modes modes) {
    Modes.Mouse needed =
        switch (mouse.kind()) {
          case RELEASE -> Modes.Mouse.CLICKS;
          case DRAG -> Modes.Mouse.DRAGS;
          case MOVE -> Modes.Mouse.MOTION;
          default -> Modes.Mouse.PRESSES;
        };
    if (modes.mouse().compareTo(needed) < 0) {
      return NOTHING;
    }
    boolean released = mouse.kind() == Mouse.Kind.RELEASE;
    int code = MouseCode.encode(mouse);
    int x = Math.max(0, mouse.x()) + 1;
    int y = Math.max(0, mouse.y()) + 1;
    if (modes.sgrMouse()) {
      return ("\033[<" + code + ";" + x + ";" + y + (released ? "m" : "M")).getBytes(UTF_8);
    }
    int largest = modes.utf8Mouse() ? 0x7ff : 0xff;
    StringBuilder report = new StringBuilder("\033[M");
    for (int value : new int[] {released ? code | MouseCode.NO_BUTTON : code, x, y}) {
      report.append((char) Math.min(' ' + value, largest));
    }
    return report.toString().getBytes(modes.utf8Mouse() ? UTF_8 : ISO_8859_1);
  }
}
