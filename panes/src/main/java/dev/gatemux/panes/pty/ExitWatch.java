package dev.gatemux.panes.pty;

import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.Libc;
import java.io.IOException;

/** Tells, once and with no polling, that a process has ended. It need not be our child. */
public final class ExitWatch {
  private static final int PIDFD_OPEN = 434;
  private static final Libc SYSCALL = Libc.function("syscall");

  private final Descriptor pidfd;
  private final EventLoop.Watch watch;

  /** Throws if the process is already gone. */
  public ExitWatch(EventLoop loop, int pid, Runnable ended) throws IOException {
    pidfd = new Descriptor(Libc.check(SYSCALL.call(PIDFD_OPEN, pid, 0), "cannot watch a process"));
    watch =
        loop.watch(
            pidfd,
            () -> {
              cancel();
              ended.run();
            });
  }

  public void cancel() {
    watch.cancel();
    pidfd.close();
  }
}
