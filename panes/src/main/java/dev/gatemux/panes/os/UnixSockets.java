package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Local sockets that can carry a descriptor or a datagram, which the JDK's cannot. */
public final class UnixSockets {
  static final String UNKNOWN_PEER = "cannot tell who is connected";

  private static final int AF_UNIX = 1;
  private static final int STREAM = 1;
  private static final int DATAGRAM = 2;
  private static final int SCM_RIGHTS = 1;
  private static final int ADDRESS_SIZE = Abi.SOCKADDR_SIZE;
  private static final int PATH = 2;
  private static final int LONGEST_PATH = ADDRESS_SIZE - PATH - 1;
  private static final int BACKLOG = 128;

  // One block holds a msghdr, its iovec, a control message for one descriptor, and the data.
  // Some lengths are ints on macOS, but writing them as little-endian longs comes to the same.
  private static final int VECTOR = 56;
  private static final int CONTROL = VECTOR + 16;
  private static final int CONTROL_SIZE = Abi.CMSG_ONE_DESCRIPTOR;
  private static final int LEVEL = CONTROL + Abi.CMSG_LEVEL;
  private static final int TYPE = LEVEL + 4;
  private static final int PASSED = TYPE + 4;
  private static final int DATA = CONTROL + CONTROL_SIZE;
  private static final ThreadLocal<Memory> MESSAGE =
      ThreadLocal.withInitial(() -> new Memory(DATA + Descriptor.CHUNK));
  private static final Libc RECEIVE = Libc.function("recvmsg");

  private UnixSockets() {}

  /** A non-blocking listener on a new socket file that only this user can open. */
  public static Descriptor listen(Path path) throws IOException {
    Descriptor socket = create(STREAM).adopt();
    try (Memory address = address(path)) {
      // Linux gives the file the mode of the socket, so it is never open to others for a moment.
      boolean hasMode = Libc.function("fchmod").call(socket.number(), 0600) == 0;
      String what = "cannot listen on " + path;
      Libc.check(
          Libc.function("bind").call(socket.number(), address.address(), ADDRESS_SIZE), what);
      if (!hasMode) {
        // macOS refuses that, but nobody can connect before it listens.
        Libc.check(Libc.function("chmod").call(address.address() + PATH, 0600), what);
      }
      Libc.check(Libc.function("listen").call(socket.number(), BACKLOG), what);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** The next waiting connection, non-blocking, or null. */
  public static @Nullable Descriptor accept(Descriptor listener) {
    int accepted = Libc.function("accept").call(listener.number(), 0, 0);
    return accepted < 0 ? null : new Descriptor(accepted).adopt();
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
      if (result != -Libc.ENOENT && result != -Abi.ECONNREFUSED) {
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
                  0,
                  address.address(),
                  ADDRESS_SIZE),
          "cannot send to " + to);
    }
  }

  /** The process at the other end of a connection, as the kernel knows it. */
  public record Peer(int pid, int user) {}

  public static Peer peer(Descriptor socket) throws IOException {
    return Platform.CURRENT.peer(socket);
  }

  /**
   * Sends a few bytes with a copy of {@code passed}. If the peer is gone, the next read says so.
   */
  public static void send(Descriptor socket, byte[] bytes, Descriptor passed) {
    Memory message = message(bytes.length);
    message.bytes().put(DATA, bytes).putLong(CONTROL, PASSED + 4 - CONTROL);
    message.bytes().putInt(LEVEL, Abi.SOL_SOCKET).putInt(TYPE, SCM_RIGHTS);
    message.bytes().putInt(PASSED, passed.number());
    Libc.function("sendmsg").call(socket.number(), message.address(), 0);
  }

  /** As {@link Descriptor#read}; a descriptor that came with the bytes goes to {@code passed}. */
  public static int receive(Descriptor socket, byte[] into, Consumer<Descriptor> passed) {
    Memory message = message(Math.min(into.length, Descriptor.CHUNK));
    int count = RECEIVE.call(socket.number(), message.address(), 0);
    if (count <= 0) {
      return Descriptor.nothingMoved(count);
    }
    message.bytes().get(DATA, into, 0, count);
    if (message.bytes().getInt(40) > 0) {
      passed.accept(new Descriptor(message.bytes().getInt(PASSED)).hide());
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
    int socket = Libc.function("socket").call(AF_UNIX, type, 0);
    return new Descriptor(Libc.check(socket, "cannot make a socket")).hide();
  }

  private static Memory address(Path path) throws IOException {
    byte[] name = path.toString().getBytes(UTF_8);
    if (name.length > LONGEST_PATH) {
      throw new IOException(
          path + " is too long for a socket; set GATEMUX_TMPDIR to a shorter folder");
    }
    Memory address = new Memory(ADDRESS_SIZE);
    address.bytes().put(Abi.SOCKADDR_FAMILY, (byte) AF_UNIX).put(PATH, name);
    return address;
  }
}
