package dev.gatemux.panes.os;

import java.io.IOException;
import java.nio.file.Path;

/** An open file descriptor, read and written with no allocation. */
public final class Descriptor implements AutoCloseable {
  public static final int READ_ONLY = 0;
  public static final int WRITE_ONLY = 1;
  public static final int READ_WRITE = 2;
  public static final int NON_BLOCKING = Abi.O_NONBLOCK;

  /** The result of a read or write when the other end is gone, or the descriptor has failed. */
  public static final int ENDED = -1;

  /** The most that one read or write moves. */
  public static final int CHUNK = 64 * 1024;

  private static final int F_SETFD = 2;
  private static final int F_GETFL = 3;
  private static final int F_SETFL = 4;

  private static final Libc OPEN = Libc.function("open");
  private static final Libc READ = Libc.function("read");
  private static final Libc WRITE = Libc.function("write");
  private static final Libc CLOSE = Libc.function("close");
  private static final Libc FCNTL = Libc.function("fcntl");
  private static final ThreadLocal<Memory> BUFFER =
      ThreadLocal.withInitial(() -> new Memory(CHUNK));

  private int number;

  public Descriptor(int number) {
    this.number = number;
  }

  /** Opens an existing file. Children never inherit it, and it never becomes our own terminal. */
  public static Descriptor open(Path path, int flags) throws IOException {
    try (Memory name = Memory.of(path.toString())) {
      int opened = OPEN.call(name.address(), flags | Abi.O_CLOEXEC | Abi.O_NOCTTY);
      return new Descriptor(Libc.check(opened, path.toString()));
    }
  }

  record Ends(Descriptor read, Descriptor write) implements AutoCloseable {
    @Override
    public void close() {
      write.close();
      read.close();
    }
  }

  /** A new pipe, whose ends are yet to be {@linkplain #adopt adopted}. */
  static Ends pipe() throws IOException {
    try (Memory ends = new Memory(2 * Integer.BYTES)) {
      Libc.check(Libc.function("pipe").call(ends.address()), "cannot make a pipe");
      return new Ends(
          new Descriptor(ends.bytes().getInt(0)), new Descriptor(ends.bytes().getInt(4)));
    }
  }

  /** The number, or -1 once closed, so that a late use cannot reach whatever took its place. */
  public int number() {
    return number;
  }

  /** Makes a descriptor that a library opened non-blocking, and hides it from children. */
  public Descriptor adopt() {
    FCNTL.callVariadic(number, F_SETFL, FCNTL.call(number, F_GETFL) | NON_BLOCKING);
    return hide();
  }

  /** Hides it from children. Those that start before this close all that they inherit anyway. */
  Descriptor hide() {
    FCNTL.callVariadic(number, F_SETFD, 1);
    return this;
  }

  /** Returns the count read, 0 if nothing is there yet, or {@link #ENDED}. */
  public int read(byte[] into, int offset, int length) {
    Memory buffer = BUFFER.get();
    int count = READ.call(number, buffer.address(), Math.min(length, CHUNK));
    if (count <= 0) {
      return nothingMoved(count);
    }
    buffer.bytes().get(0, into, offset, count);
    return count;
  }

  /** Returns the count written, 0 if there is no room yet, or {@link #ENDED}. */
  public int write(byte[] from, int offset, int length) {
    int size = Math.min(length, CHUNK);
    Memory buffer = BUFFER.get();
    buffer.bytes().put(0, from, offset, size);
    int count = WRITE.call(number, buffer.address(), size);
    return count >= 0 ? count : nothingMoved(count);
  }

  static int nothingMoved(int result) {
    return result == -Abi.EAGAIN || result == -Libc.EINTR ? 0 : ENDED;
  }

  @Override
  public void close() {
    if (number >= 0) {
      CLOSE.call(number);
      number = -1;
    }
  }
}
