package dev.gatemux.tui.input;

import dev.gatemux.panes.vt.Colour;

/** Something that a client's terminal has sent. */
public sealed interface InputEvent {
  /** A key was pressed. */
  record KeyPress(Key key) implements InputEvent {}

  /** A bracketed paste, without its markers. */
  record Paste(byte[] text) implements InputEvent {}

  /**
   * The mouse did something at a cell, counted from 0.
   *
   * @param button 1, 2 and 3 are left, middle and right; 0 is none
   * @param modifiers as in {@link Key}
   */
  record Mouse(Kind kind, int button, int x, int y, int modifiers) implements InputEvent {
    /** What the mouse did. */
    public enum Kind {
      PRESS,
      RELEASE,
      DRAG,
      MOVE,
      WHEEL_UP,
      WHEEL_DOWN,
      WHEEL_LEFT,
      WHEEL_RIGHT
    }

    /** The same event at another cell, such as its place within a pane. */
    public Mouse at(int column, int line) {
      return new Mouse(kind, button, column, line, modifiers);
    }

    public boolean isWheel() {
      return kind.compareTo(Kind.WHEEL_UP) >= 0;
    }
  }

  /** The terminal's window gained or lost the focus. */
  record Focus(boolean gained) implements InputEvent {}

  /**
   * The answer to a query, which no pane may be given.
   *
   * @param text the sequence without its first Esc, and without a string's terminator
   */
  record Reply(String text) implements InputEvent {
    public boolean isStatus() {
      return text.equals("[0n");
    }

    /** The terminal's foreground if this is that answer, else {@link Colour#DEFAULT}. */
    public int foreground() {
      return colourAfter("]10;");
    }

    /** The terminal's background if this is that answer, else {@link Colour#DEFAULT}. */
    public int background() {
      return colourAfter("]11;");
    }

    private int colourAfter(String start) {
      return text.startsWith(start) ? Colour.parse(text.substring(start.length())) : Colour.DEFAULT;
    }
  }

  /** Bytes that mean nothing to us, and go to the pane as they are. */
  record Unknown(byte[] bytes) implements InputEvent {}
}
