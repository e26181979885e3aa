package dev.gatemux.panes.pty;

import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.Platform;
import java.io.IOException;

/** Tells, once and with no polling, that a process has ended. It need not be our child. */
public final class ExitWatch {
  private final Descriptor exit;
  private final EventLoop.Watch watch;

  /** If the process is already gone, it either throws or tells at once. */
  public ExitWatch(EventLoop loop, int pid, Runnable ended) throws IOException {
    exit = Platform.CURRENT.exitOf(pid);
    watch =
        loop.watch(
            exit,
            () -> {
              cancel();
              ended.run();
            });
  }

  public void cancel() {
    watch.cancel();
    exit.close();
  }
}
