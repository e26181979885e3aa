package dev.gatemux.panes.os;

import java.io.IOException;
import java.nio.file.Path;

/** Linux 5.3 and later, with glibc. */
final class Linux implements Platform {
  private static final int SO_PEERCRED = 17;
  private static final int PIDFD_OPEN = 434;

  private final Processes processes = new LinuxProcesses();

  @Override
  public Processes processes() {
    return processes;
  }

  @Override
  public Poller poller(int capacity) throws IOException {
    return new LinuxPoller(capacity);
  }

  @Override
  public Descriptor exitOf(int pid) throws IOException {
    return new Descriptor(
        Libc.check(Linked.SYSCALL.call(PIDFD_OPEN, pid, 0), "cannot watch a process"));
  }

  @Override
  public Removals removals() throws IOException {
    int number = Libc.check(Libc.function("inotify_init").call(), "cannot watch a folder");
    return new Inotify(new Descriptor(number).adopt());
  }

  @Override
  public UnixSockets.Peer peer(Descriptor socket) throws IOException {
    // A struct ucred, and then its size.
    try (Memory credentials = new Memory(16)) {
      long at = credentials.address();
      credentials.bytes().putInt(12, 12);
      Libc.check(
          Libc.function("getsockopt")
              .call(socket.number(), Abi.SOL_SOCKET, SO_PEERCRED, at, at + 12, 0),
          UnixSockets.UNKNOWN_PEER);
      return new UnixSockets.Peer(credentials.bytes().getInt(0), credentials.bytes().getInt(4));
    }
  }

  /**
   * Its path is one of our descriptors in {@code /proc}. Unlike a FIFO that is nothing that a
   * cleaner could remove, and opening it never blocks: once we are gone it is not there.
   */
  @Override
  public Pipe pipe(Path privateFolder) throws IOException {
    try (Descriptor.Ends ends = Descriptor.pipe()) {
      Path either = Path.of("/proc/self/fd/" + ends.read().number());
      Descriptor both = Descriptor.open(either, Descriptor.READ_WRITE | Descriptor.NON_BLOCKING);
      return new Pipe(
          both, "/proc/" + ProcessHandle.current().pid() + "/fd/" + both.number(), false);
    }
  }

  @Override
  public Descriptor openOwnTerminal(int flags) throws IOException {
    try {
      return Descriptor.open(Path.of("/dev/stdin"), flags);
    } catch (IOException ownedByAnotherUser) {
      // As after su: the device is someone else's, but it is still this process's terminal.
      return Descriptor.open(Path.of("/dev/tty"), flags);
    }
  }

  /** Apart, so that C is linked only on its first use. */
  private static final class Linked {
    static final Libc SYSCALL = Libc.function("syscall");
  }

  private record Inotify(Descriptor descriptor) implements Removals {
    private static final int REMOVED_OR_MOVED = 0x40 | 0x200 | 0x400 | 0x800;

    @Override
    public void follow(Path folder) {
      try (Memory name = Memory.of(folder.toString())) {
        Libc.function("inotify_add_watch")
            .call(descriptor.number(), name.address(), REMOVED_OR_MOVED);
      }
    }

    @Override
    public void clear() {
      byte[] events = new byte[4096];
      descriptor.read(events, 0, events.length);
    }
  }
}
