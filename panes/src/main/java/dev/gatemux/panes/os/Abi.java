package dev.gatemux.panes.os;

import dev.gatemux.gate.config.Machine;

/**
 * The numbers and names that differ, Linux's first and macOS's second, on x86-64 and ARM64 alike.
 * {@code AbiTest} holds the numbers against the machine's own C headers.
 */
public final class Abi {
  public static final int EAGAIN = of(11, 35);
  public static final int ECONNREFUSED = of(111, 61);

  public static final int O_NONBLOCK = of(0x800, 0x4);
  public static final int O_NOCTTY = of(0x100, 0x20000);
  public static final int O_CLOEXEC = of(0x80000, 0x1000000);

  public static final int TIOCGWINSZ = of(0x5413, 0x40087468);
  public static final int TIOCSWINSZ = of(0x5414, 0x80087467);
  public static final int TCIFLUSH = of(0, 1);
  public static final int ICANON = of(0x2, 0x100);

  public static final int SOL_SOCKET = of(1, 0xFFFF);
  public static final int SIG_SETMASK = of(2, 3);
  public static final int LC_CTYPE_MASK = of(1, 2);

  // Sizes of structs, and offsets of their fields.
  public static final int TERMIOS_LOCAL_FLAGS = of(12, 24);
  public static final int SOCKADDR_SIZE = of(110, 106);
  public static final int SOCKADDR_FAMILY = of(0, 1);
  public static final int CMSG_LEVEL = of(8, 4);
  public static final int CMSG_ONE_DESCRIPTOR = of(24, 16);

  /** How the path of every pseudo-terminal starts. */
  public static final String PTY_PREFIX = of("/dev/pts/", "/dev/ttys");

  /** A UTF-8 locale that is always installed. */
  public static final String UTF8_LOCALE = of("C.UTF-8", "en_US.UTF-8");

  /** pty4j's native library, and its folder in pty4j's jar. */
  public static final String PTY_LIBRARY = of("libpty.so", "libpty.dylib");

  public static final String PTY_LIBRARY_FOLDER =
      of("linux/" + System.getProperty("os.arch").replace("amd64", "x86-64"), "darwin");

  private Abi() {}

  private static <T> T of(T linux, T macOs) {
    return Machine.MAC_OS ? macOs : linux;
  }
}
