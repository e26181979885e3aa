package dev.gatemux.tui.view;

import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A timer that is set for one thing at a time, and costs nothing while it is not set. */
final class Alarm {
  private final EventLoop loop;
  private EventLoop.@Nullable Timer timer;

  Alarm(EventLoop loop) {
    this.loop = loop;
  }

  void set(Duration delay, Runnable task) {
    cancel();
    timer =
        loop.schedule(
            delay,
            () -> {
              timer = null;
              task.run();
            });
  }

  boolean isSet() {
    return timer != null;
  }

  void cancel() {
    if (timer != null) {
      timer.cancel();
      timer = null;
    }
  }
}
