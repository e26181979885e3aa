package dev.gatemux.panes.os;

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

  /** The line settings, to {@link #restore} later. */
  public byte[] settings() {
    try (Memory settings = new Memory(SETTINGS_SIZE)) {
      GET.call(descriptor.number(), settings.address());
      byte[] copy = new byte[SETTINGS_SIZE];
      settings.bytes().get(0, copy);
      return copy;
    }
  }

  /** Passes every byte through untouched. */
  public void makeRaw() {
    try (Memory settings = new Memory(SETTINGS_SIZE)) {
      GET.call(descriptor.number(), settings.address());
      Libc.function("cfmakeraw").call(settings.address());
      SET.call(descriptor.number(), NOW, settings.address());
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
