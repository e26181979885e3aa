package dev.gatemux.tui.input;

import dev.gatemux.tui.input.InputEvent.Mouse;
import dev.gatemux.tui.input.InputEvent.Mouse.Kind;

/** xterm's number for a mouse event's button, modifiers and motion. */
final class MouseCode {
  static final int NO_BUTTON = 3;
  private static final int MOTION = 32;
  private static final int WHEEL = 64;
  private static final int EXTRA_BUTTONS = 128;
  private static final int FIRST_EXTRA_BUTTON = 8;

  private MouseCode() {}

  /** The event for a code and a position counted from 1. */
  static Mouse decode(int code, boolean released, int column, int line) {
    int low = code & 3;
    int button = (code & EXTRA_BUTTONS) != 0 ? FIRST_EXTRA_BUTTON + low : (low + 1) & 3;
    Kind kind;
    if ((code & WHEEL) != 0) {
      kind = Kind.values()[Kind.WHEEL_UP.ordinal() + low];
      button = 0;
    } else if ((code & MOTION) != 0) {
      kind = button == 0 ? Kind.MOVE : Kind.DRAG;
    } else {
      kind = released || button == 0 ? Kind.RELEASE : Kind.PRESS;
    }
    return new Mouse(kind, button, Math.max(0, column - 1), Math.max(0, line - 1), (code >> 2) & 7);
  }

  static int encode(Mouse mouse) {
    int code = mouse.modifiers() << 2;
    if (mouse.isWheel()) {
      return code | WHEEL | (mouse.kind().ordinal() - Kind.WHEEL_UP.ordinal());
    }
    code |= mouse.kind() == Kind.DRAG || mouse.kind() == Kind.MOVE ? MOTION : 0;
    return mouse.button() >= FIRST_EXTRA_BUTTON
        ? code | EXTRA_BUTTONS | (mouse.button() - FIRST_EXTRA_BUTTON)
        : code | ((mouse.button() - 1) & 3);
  }
}
