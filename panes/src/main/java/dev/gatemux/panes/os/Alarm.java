package dev.gatemux.panes.os;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One task that can be called for again and again, and runs at the earliest time asked. */
public final class Alarm {
  private final EventLoop loop;
  private final Runnable task;
  private EventLoop.@Nullable Timer timer;
  private long due;

  public Alarm(EventLoop loop, Runnable task) {
    this.loop = loop;
    this.task = task;
  }

  /** Runs the task no later than this {@link System#nanoTime}. */
  public void ringBy(long time) {
    if (timer == null || time - due < 0) {
      cancel();
      due = time;
      timer = loop.schedule(Duration.ofNanos(time - System.nanoTime()), this::ring);
    }
  }

  public boolean isSet() {
    return timer != null;
  }

  public void cancel() {
    if (timer != null) {
      timer.cancel();
      timer = null;
    }
  }

  private void ring() {
    timer = null;
    task.run();
  }
}
