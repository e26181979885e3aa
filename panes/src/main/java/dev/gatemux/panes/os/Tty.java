package dev.gatemux.panes.os;

import java.io.IOException;

/** The size and line settings of a terminal, through either end of it. */
public final class Tty {
  /** The size of {@code struct termios}, with room to spare. */
  private static final int SETTINGS_SIZE = 64;

  private static final int GET_SIZE = 0x5413;
  private static final int NOW = 0;
  private static final Libc IOCTL = Libc.function("ioctl");
  private static final Libc GET = Libc.function("tcgetattr");
  private static final Libc SET = Libc.function("tcsetattr");

  private final Descriptor descriptor;

  public Tty(Descriptor descriptor) {
    this.descriptor = descriptor;
  }

  /** Columns and rows. A terminal that was never given a size reports zeros. */
  public record Size(int cols, int rows) {}

  public boolean isTerminal() {
    return Libc.function("isatty").call(descriptor.number()) == 1;
  }

  public Size size() {
    try (Memory size = new Memory(8)) {
      IOCTL.call(descriptor.number(), GET_SIZE, size.address());
      return new Size(size.bytes().getChar(2), size.bytes().getChar(0));
    }
  }

  /** Passes every byte through untouched, and returns the settings to {@link #restore}. */
  public byte[] makeRaw() throws IOException {
    try (Memory settings = new Memory(SETTINGS_SIZE)) {
      Libc.check(GET.call(descriptor.number(), settings.address()), "cannot read the terminal");
      byte[] before = new byte[SETTINGS_SIZE];
      settings.bytes().get(0, before);
      Libc.function("cfmakeraw").call(settings.address());
      Libc.check(SET.call(descriptor.number(), NOW, settings.address()), "cannot set the terminal");
      return before;
    }
  }

  /** Puts settings back, if the terminal is still there. */
  public void restore(byte[] before) {
    try (Memory settings = new Memory(SETTINGS_SIZE)) {
      settings.bytes().put(0, before);
      SET.call(descriptor.number(), NOW, settings.address());
    }
  }
}
