package dev.gatemux.panes.os;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One task that can be called for again and again. It costs nothing while it is not set. */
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

  /** Runs the task after this delay, in place of any time asked before. */
  public void ringIn(Duration delay) {
    cancel();
    ringBy(System.nanoTime() + delay.toNanos());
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
