package dev.gatemux.panes.vt;

/** What a pane's program has asked of the keyboard, the mouse and the display. */
public final class Modes {
  /** Which mouse events the program wants. */
  public enum Mouse {
    OFF,
    /** Presses only (mode 9). */
    PRESSES,
    /** Presses and releases (1000). */
    CLICKS,
    /** Also motion with a button down (1002). */
    DRAGS,
    /** Also all other motion (1003). */
    MOTION
  }

  boolean applicationCursor;
  boolean applicationKeypad;
  boolean bracketedPaste;
  boolean focusEvents;
  boolean sgrMouse;
  boolean utf8Mouse;
  boolean synchronizedOutput;
  boolean newline;
  boolean cursorVisible = true;
  int cursorShape;
  int modifyOtherKeys;
  Mouse mouse = Mouse.OFF;

  /** The modes of a fresh terminal. */
  public Modes() {}

  public boolean applicationCursor() {
    return applicationCursor;
  }

  public boolean applicationKeypad() {
    return applicationKeypad;
  }

  public boolean bracketedPaste() {
    return bracketedPaste;
  }

  public boolean focusEvents() {
    return focusEvents;
  }

  public Mouse mouse() {
    return mouse;
  }

  public boolean sgrMouse() {
    return sgrMouse;
  }

  public boolean utf8Mouse() {
    return utf8Mouse;
  }

  /** Whether the program is halfway through a frame, and would rather not be drawn yet. */
  public boolean synchronizedOutput() {
    return synchronizedOutput;
  }

  /** xterm's level: 0 off, 1 for keys that have no other encoding, 2 for all modified keys. */
  public int modifyOtherKeys() {
    return modifyOtherKeys;
  }

  void softReset() {
    applicationCursor = false;
    applicationKeypad = false;
    cursorVisible = true;
  }

  void reset() {
    softReset();
    bracketedPaste = false;
    focusEvents = false;
    sgrMouse = false;
    utf8Mouse = false;
    synchronizedOutput = false;
    newline = false;
    cursorShape = 0;
    modifyOtherKeys = 0;
    mouse = Mouse.OFF;
  }
}
