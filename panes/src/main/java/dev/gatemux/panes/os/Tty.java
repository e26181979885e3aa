package dev.gatemux.panes.os;

import java.io.IOException;

/** The size and line settings of a terminal, through either end of it. For one thread at a time. */
public final class Tty {
  /** Holds a {@code struct termios} or a terminal's name, with room to spare. */
  private static final int SCRATCH_SIZE = 128;

  private static final int NOW = 0;
  private static final int INPUT_FLAGS = 0;
  private static final int IUTF8 = 0x4000;
  private static final int ECHO = 0x8;
  private static final Libc IOCTL = Libc.function("ioctl");
  private static final Libc GET = Libc.function("tcgetattr");
  private static final Libc SET = Libc.function("tcsetattr");
  private static final Libc FOREGROUND = Libc.function("tcgetpgrp");
  private static final Libc FLUSH = Libc.function("tcflush");

  private final Descriptor descriptor;
  private final Memory scratch = new Memory(SCRATCH_SIZE);

  public Tty(Descriptor descriptor) {
    this.descriptor = descriptor;
  }

  /** Columns and rows. A terminal that was never given a size reports zeros. */
  public record Size(int cols, int rows) {}

  public boolean isTerminal() {
    return Libc.function("isatty").call(descriptor.number()) == 1;
  }

  /** For a new pty's master: lets its other end be opened, and returns that end's path. */
  public String unlock() throws IOException {
    int master = descriptor.number();
    String what = "cannot open a terminal";
    Libc.check(Libc.function("grantpt").call(master), what);
    Libc.check(Libc.function("unlockpt").call(master), what);
    if (Libc.function("ptsname_r").call(master, scratch.address(), SCRATCH_SIZE) != 0) {
      throw new IOException(what + ": it has no name");
    }
    return scratch.string(0);
  }

  public Size size() {
    scratch.bytes().putLong(0, 0);
    control(Abi.TIOCGWINSZ);
    return new Size(scratch.bytes().getChar(2), scratch.bytes().getChar(0));
  }

  public void resize(int cols, int rows) {
    scratch.bytes().putLong(0, 0).putChar(0, (char) rows).putChar(2, (char) cols);
    control(Abi.TIOCSWINSZ);
  }

  /** The process group that has the terminal, or 0. */
  public int foregroundGroup() {
    return Math.max(0, FOREGROUND.call(descriptor.number()));
  }

  /** Whether the kernel gathers whole lines. */
  public boolean gathersLines() {
    return (localFlags() & Abi.ICANON) != 0;
  }

  /** Whether it gathers them without showing them. */
  public boolean hidesLines() {
    return (localFlags() & (Abi.ICANON | ECHO)) == Abi.ICANON;
  }

  /** Throws away what this end has not read yet. */
  public void discardInput() {
    FLUSH.call(descriptor.number(), Abi.TCIFLUSH);
  }

  /** Makes the kernel's Backspace take a whole character. */
  public void expectUtf8() {
    if (load()) {
      scratch.bytes().putInt(INPUT_FLAGS, scratch.bytes().getInt(INPUT_FLAGS) | IUTF8);
      store();
    }
  }

  /** The line settings, to {@link #restore} later. */
  public byte[] settings() {
    byte[] copy = new byte[SCRATCH_SIZE];
    if (load()) {
      scratch.bytes().get(0, copy);
    }
    return copy;
  }

  /** Passes every byte through untouched. */
  public void makeRaw() {
    if (load()) {
      Libc.function("cfmakeraw").call(scratch.address());
      store();
    }
  }

  /** Puts settings back, if the terminal is still there. */
  public void restore(byte[] before) {
    scratch.bytes().put(0, before);
    store();
  }

  private int localFlags() {
    return load() ? scratch.bytes().getInt(Abi.TERMIOS_LOCAL_FLAGS) : 0;
  }

  private boolean load() {
    return GET.call(descriptor.number(), scratch.address()) == 0;
  }

  private void store() {
    try (Memory settings = scratch) {
      SET.call(descriptor.number(), NOW, settings.address());
    }
  }

  private void control(int request) {
    try (Memory argument = scratch) {
      IOCTL.callVariadic(descriptor.number(), Integer.toUnsignedLong(request), argument.address());
    }
  }
}
