package dev.gatemux.panes.os;

import java.io.IOException;
import java.nio.file.Path;

/**
 * macOS, written from Apple's headers and the sources of its kernel. It has never been run there.
 *
 * <p>A kqueue is readable while it holds an event, so one with a single filter stands in for each
 * of Linux's special descriptors.
 */
final class MacOs implements Platform {
  private static final int ESRCH = 3;
  private static final int SOL_LOCAL = 0;
  private static final int LOCAL_PEERPID = 2;
  private static final int EVFILT_PROC = -5;
  private static final int NOTE_EXIT = 0x80000000;
  private static final int LONGEST_TERMINAL_NAME = 128;

  private final Processes processes = new MacOsProcesses();

  @Override
  public Processes processes() {
    return processes;
  }

  @Override
  public Poller poller(int capacity) throws IOException {
    return new MacOsPoller(capacity);
  }

  @Override
  public Descriptor exitOf(int pid) throws IOException {
    MacOsPoller queue = new MacOsPoller(1);
    int result = queue.add(pid, EVFILT_PROC, NOTE_EXIT);
    if (result == 0) {
      return queue.descriptor();
    }
    queue.close();
    if (result != -ESRCH) {
      Libc.check(result, "cannot watch a process");
    }
    // A quick child is refused even before it is reaped. A pipe with no writer is readable at once.
    Descriptor.Ends ended = Descriptor.pipe();
    ended.write().close();
    return ended.read();
  }

  @Override
  public Removals removals() throws IOException {
    return new FolderChanges(new MacOsPoller(1));
  }

  @Override
  public UnixSockets.Peer peer(Descriptor socket) throws IOException {
    // A pid, its size, a user and a group.
    try (Memory found = new Memory(16)) {
      long at = found.address();
      found.bytes().putInt(4, Integer.BYTES);
      Libc.check(
          Libc.function("getsockopt")
              .call(socket.number(), SOL_LOCAL, LOCAL_PEERPID, at, at + 4, 0),
          UnixSockets.UNKNOWN_PEER);
      Libc.check(
          Libc.function("getpeereid").call(socket.number(), at + 8, at + 12),
          UnixSockets.UNKNOWN_PEER);
      return new UnixSockets.Peer(found.bytes().getInt(0), found.bytes().getInt(8));
    }
  }

  /** kqueue never reports the end of a FIFO, but one that we hold both ends of has none. */
  @Override
  public Pipe pipe(Path privateFolder) throws IOException {
    return Pipe.fifoIn(privateFolder);
  }

  /** By its own name: /dev/stdin would share its flags, and kqueue cannot watch /dev/tty. */
  @Override
  public Descriptor openOwnTerminal(int flags) throws IOException {
    try (Memory name = new Memory(LONGEST_TERMINAL_NAME)) {
      if (Libc.function("ttyname_r").call(0, name.address(), LONGEST_TERMINAL_NAME) != 0) {
        throw new IOException("the terminal has no name");
      }
      return Descriptor.open(Path.of(name.string(0)), flags);
    }
  }

  private static final class FolderChanges implements Removals {
    private static final int O_EVTONLY = 0x8000;
    private static final int EVFILT_VNODE = -4;
    private static final int DELETE_WRITE_OR_RENAME = 0x1 | 0x2 | 0x20;

    private final MacOsPoller queue;
    private Descriptor followed = new Descriptor(-1);

    FolderChanges(MacOsPoller queue) {
      this.queue = queue;
    }

    @Override
    public Descriptor descriptor() {
      return queue.descriptor();
    }

    @Override
    public void follow(Path folder) {
      followed.close();
      try {
        followed = Descriptor.open(folder, O_EVTONLY);
        queue.add(followed.number(), EVFILT_VNODE, DELETE_WRITE_OR_RENAME);
      } catch (IOException missing) {
        // Whoever uses the folder next says so.
      }
    }

    @Override
    public void clear() {
      queue.await(0);
    }
  }
}
