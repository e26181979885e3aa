package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Local sockets that can carry a descriptor or a datagram, which the JDK's cannot. */
public final class UnixSockets {
  private static final int AF_UNIX = 1;
  private static final int STREAM = 1;
  private static final int DATAGRAM = 2;
  private static final int SOL_SOCKET = 1;
  private static final int SCM_RIGHTS = 1;
  private static final int SO_PEERCRED = 17;
  private static final int NO_SIGNAL = 0x4000;
  private static final int RECEIVED_CLOSE_ON_EXEC = 0x40000000;
  private static final int ADDRESS_SIZE = 110;
  private static final int LONGEST_PATH = ADDRESS_SIZE - 3;
  private static final int BACKLOG = 128;

  // One block holds a msghdr, its iovec, a control message for one descriptor, and the data.
  private static final int VECTOR = 56;
  private static final int CONTROL = VECTOR + 16;
  private static final int CONTROL_SIZE = 24;
  private static final int DATA = CONTROL + CONTROL_SIZE;
  private static final ThreadLocal<Memory> MESSAGE =
      ThreadLocal.withInitial(() -> new Memory(DATA + Descriptor.CHUNK));
  private static final Libc RECEIVE = Libc.function("recvmsg");

  private UnixSockets() {}

  /** A non-blocking listener on a new socket file that only this user can open. */
  public static Descriptor listen(Path path) throws IOException {
    Descriptor socket = create(STREAM | Descriptor.NON_BLOCKING);
    try (Memory address = address(path)) {
      // Linux gives the file the mode of the socket, so it is never open to others for a moment.
      Libc.function("fchmod").call(socket.number(), 0600);
      String what = "cannot listen on " + path;
      Libc.check(
          Libc.function("bind").call(socket.number(), address.address(), ADDRESS_SIZE), what);
      Libc.check(Libc.function("listen").call(socket.number(), BACKLOG), what);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** The next waiting connection, non-blocking, or null. */
  public static @Nullable Descriptor accept(Descriptor listener) {
    int flags = Descriptor.NON_BLOCKING | Descriptor.CLOSE_ON_EXEC;
    int accepted = Libc.function("accept4").call(listener.number(), 0, 0, flags);
    return accepted < 0 ? null : new Descriptor(accepted);
  }

  /** A blocking connection, or null if nobody listens there. */
  public static @Nullable Descriptor connect(Path path) throws IOException {
    try (Memory address = address(path)) {
      Descriptor socket = create(STREAM);
      int result = Libc.function("connect").call(socket.number(), address.address(), ADDRESS_SIZE);
      if (result == 0) {
        return socket;
      }
      socket.close();
      if (result != -Libc.ENOENT && result != -Libc.ECONNREFUSED) {
        Libc.check(result, "cannot connect to " + path);
      }
      return null;
    }
  }

  /** Sends one datagram, and waits while its receiver has no room. */
  public static void sendDatagram(Path to, byte[] bytes) throws IOException {
    try (Memory address = address(to);
        Memory data = new Memory(bytes.length);
        Descriptor socket = create(DATAGRAM)) {
      data.bytes().put(0, bytes);
      Libc.check(
          Libc.function("sendto")
              .call(
                  socket.number(),
                  data.address(),
                  bytes.length,
                  NO_SIGNAL,
                  address.address(),
                  ADDRESS_SIZE),
          "cannot send to " + to);
    }
  }

  /** The process at the other end of a connection, as the kernel knows it. */
  public record Peer(int pid, int user) {}

  public static Peer peer(Descriptor socket) throws IOException {
    try (Memory credentials = new Memory(16)) {
      long at = credentials.address();
      credentials.bytes().putInt(12, 12);
      Libc.check(
          Libc.function("getsockopt")
              .call(socket.number(), SOL_SOCKET, SO_PEERCRED, at, at + 12, 0),
          "cannot tell who is connected");
      return new Peer(credentials.bytes().getInt(0), credentials.bytes().getInt(4));
    }
  }

  /**
   * Sends a few bytes with a copy of {@code passed}. If the peer is gone, the next read says so.
   */
  public static void send(Descriptor socket, byte[] bytes, Descriptor passed) {
    Memory message = message(bytes.length);
    message.bytes().put(DATA, bytes).putLong(CONTROL, 20);
    message.bytes().putInt(CONTROL + 8, SOL_SOCKET).putInt(CONTROL + 12, SCM_RIGHTS);
    message.bytes().putInt(CONTROL + 16, passed.number());
    Libc.function("sendmsg").call(socket.number(), message.address(), NO_SIGNAL);
  }

  /** As {@link Descriptor#read}; a descriptor that came with the bytes goes to {@code passed}. */
  public static int receive(Descriptor socket, byte[] into, Consumer<Descriptor> passed) {
    Memory message = message(Math.min(into.length, Descriptor.CHUNK));
    int count = RECEIVE.call(socket.number(), message.address(), RECEIVED_CLOSE_ON_EXEC);
    if (count <= 0) {
      return Descriptor.nothingMoved(count);
    }
    message.bytes().get(DATA, into, 0, count);
    if (message.bytes().getLong(40) > 0) {
      passed.accept(new Descriptor(message.bytes().getInt(CONTROL + 16)));
    }
    return count;
  }

  private static Memory message(int length) {
    Memory message = MESSAGE.get();
    long at = message.address();
    message.bytes().putLong(16, at + VECTOR).putLong(24, 1);
    message.bytes().putLong(32, at + CONTROL).putLong(40, CONTROL_SIZE);
    message.bytes().putLong(VECTOR, at + DATA).putLong(VECTOR + 8, length);
    return message;
  }

  private static Descriptor create(int type) throws IOException {
    int socket = Libc.function("socket").call(AF_UNIX, type | Descriptor.CLOSE_ON_EXEC, 0);
    return new Descriptor(Libc.check(socket, "cannot make a socket"));
  }

  private static Memory address(Path path) throws IOException {
    byte[] name = path.toString().getBytes(UTF_8);
    if (name.length > LONGEST_PATH) {
      throw new IOException(
          path + " is too long for a socket; set GATEMUX_TMPDIR to a shorter folder");
    }
    Memory address = new Memory(ADDRESS_SIZE);
    address.bytes().putShort(0, (short) AF_UNIX).put(2, name);
    return address;
  }
}
