package dev.gatemux.panes.os;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Processes as sysctl and libproc show them. A status comes from sysctl, which unlike libproc also
 * tells of another user's process, such as sudo.
 */
final class MacOsProcesses implements Processes {
  private static final int CTL_KERN = 1;
  private static final int KERN_PROC = 14;
  private static final int KERN_PROC_PID = 1;
  private static final int KERN_PROCARGS2 = 49;
  private static final int ARG_MAX = 1 << 20;

  // struct kinfo_proc.
  private static final int STATE = 36;
  private static final int PID = 40;
  private static final int NAME = 243;
  private static final int PARENT = 560;
  private static final int GROUP = 564;
  private static final int TERMINAL = 572;
  private static final int FOREGROUND_GROUP = 576;
  private static final int STATUS_SIZE = 648;
  private static final int SZOMB = 5;

  // struct proc_vnodepathinfo.
  private static final int PROC_PIDVNODEPATHINFO = 9;
  private static final int FOLDER_PATH = 152;
  private static final int ROOT_PATH = 1328;
  private static final int FOLDERS_SIZE = 2352;

  // struct vnode_fdinfowithpath.
  private static final int PROC_PIDFDVNODEPATHINFO = 2;
  private static final int FILE_PATH = 176;
  private static final int FILE_SIZE = 1200;

  /** Given less room than it needs, KERN_PROCARGS2 cuts off the start. */
  private static final ThreadLocal<Memory> ANSWER =
      ThreadLocal.withInitial(() -> new Memory(ARG_MAX));

  /** What a process was started with. The environment of Apple's own programs is withheld. */
  record Start(List<String> arguments, List<String> environment) {
    /**
     * From a count, the program's path, padding, the arguments, and variables up to an empty one.
     */
    static Start of(ByteBuffer answer) {
      if (answer.limit() <= Integer.BYTES) {
        return new Start(List.of(), List.of());
      }
      byte[] text = new byte[answer.limit() - Integer.BYTES];
      answer.get(Integer.BYTES, text);
      List<String> strings = OsText.strings(OsText.decode(text));
      int first = 1;
      while (first < strings.size() && strings.get(first).isEmpty()) {
        first++;
      }
      int variables = Math.clamp((long) first + answer.getInt(0), first, strings.size());
      int end = variables;
      while (end < strings.size() && !strings.get(end).isEmpty()) {
        end++;
      }
      return new Start(strings.subList(first, variables), strings.subList(variables, end));
    }
  }

  /** Null for the empty answer that a missing process gets. */
  static @Nullable Status statusIn(ByteBuffer answer, int session) {
    if (answer.limit() < STATUS_SIZE) {
      return null;
    }
    return new Status(
        answer.getInt(PID),
        OsText.string(answer, NAME),
        answer.get(STATE) == SZOMB,
        answer.getInt(PARENT),
        answer.getInt(GROUP),
        session,
        answer.getInt(TERMINAL),
        answer.getInt(FOREGROUND_GROUP),
        false);
  }

  @Override
  public @Nullable Status status(int pid) {
    return statusIn(
        sysctl(STATUS_SIZE, CTL_KERN, KERN_PROC, KERN_PROC_PID, pid),
        Libc.function("getsid").call(pid));
  }

  @Override
  public List<Integer> children(Status parent, int enough) {
    Memory pids = ANSWER.get();
    int count =
        Libc.function("proc_listchildpids")
            .call(parent.pid(), pids.address(), (long) enough * Integer.BYTES);
    List<Integer> children = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      children.add(pids.bytes().getInt(i * Integer.BYTES));
    }
    // Oldest first, as on Linux, unless the ids have wrapped round.
    children.sort(null);
    return children;
  }

  @Override
  public List<String> arguments(int pid) {
    return start(pid).arguments();
  }

  @Override
  public List<String> environment(int pid) {
    return start(pid).environment();
  }

  @Override
  public boolean withholdsEnvironments() {
    return true;
  }

  @Override
  public @Nullable String folder(int pid) {
    return folderAt(pid, FOLDER_PATH);
  }

  @Override
  public @Nullable String input(int pid) {
    Memory file = ANSWER.get();
    int size =
        Libc.function("proc_pidfdinfo")
            .call(pid, 0, PROC_PIDFDVNODEPATHINFO, file.address(), FILE_SIZE, 0);
    if (size == FILE_SIZE) {
      return file.string(FILE_PATH);
    }
    // The call fails for a pipe or a socket, as it does for a process that is private.
    return folder(pid) == null ? null : "no file";
  }

  /** Only a process that has called chroot has a root of its own. */
  @Override
  public boolean sharesFiles(int pid) {
    return "".equals(folderAt(pid, ROOT_PATH));
  }

  @Override
  public List<String> ownArguments() throws IOException {
    return ownStart().arguments();
  }

  /** The kernel's notes for the loader may follow the variables with nothing between. */
  @Override
  public List<String> ownEnvironment() throws IOException {
    return ownStart().environment().stream()
        .filter(entry -> System.getenv(entry.split("=", 2)[0]) != null)
        .toList();
  }

  private static Start ownStart() throws IOException {
    Start own = start(Libc.function("getpid").call());
    if (own.arguments().isEmpty()) {
      throw new IOException("cannot read this process's own arguments");
    }
    return own;
  }

  private static Start start(int pid) {
    return Start.of(sysctl(ARG_MAX, CTL_KERN, KERN_PROCARGS2, pid));
  }

  private static @Nullable String folderAt(int pid, int offset) {
    Memory folders = ANSWER.get();
    int size =
        Libc.function("proc_pidinfo")
            .call(pid, PROC_PIDVNODEPATHINFO, 0, folders.address(), FOLDERS_SIZE, 0);
    return size == FOLDERS_SIZE ? folders.string(offset) : null;
  }

  /** Empty after a failure, and good until this thread's next question. */
  private static ByteBuffer sysctl(int room, int... name) {
    Memory answer = ANSWER.get();
    // The answer's size, and then the name.
    try (Memory question = new Memory(Long.BYTES + name.length * Integer.BYTES)) {
      question.bytes().putLong(0, room);
      for (int i = 0; i < name.length; i++) {
        question.bytes().putInt(Long.BYTES + i * Integer.BYTES, name[i]);
      }
      long at = question.address();
      int result =
          Libc.function("sysctl").call(at + Long.BYTES, name.length, answer.address(), at, 0, 0);
      int size = result == 0 ? (int) question.bytes().getLong(0) : 0;
      return answer.bytes().slice(0, size).order(answer.bytes().order());
    }
  }
}
