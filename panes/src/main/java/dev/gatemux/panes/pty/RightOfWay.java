package dev.gatemux.panes.pty;

import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets an echo overtake a flood. From a key to its program's answer, for two milliseconds at most,
 * the other ptys are not read, which leaves a processor free for that program.
 */
public final class RightOfWay {
  private static final long LONGEST = Duration.ofMillis(2).toNanos();

  /** So that a stream of keys or mouse reports cannot starve the other panes. */
  private static final long INTERVAL = Duration.ofMillis(10).toNanos();

  private final List<EventLoop.Watch> waiting = new ArrayList<>();
  private final Alarm alarm;
  private @Nullable Pty holder;
  private long givenAt = System.nanoTime() - INTERVAL;

  public RightOfWay(EventLoop loop) {
    alarm = new Alarm(loop, this::end);
  }

  void giveTo(Pty pty) {
    long now = System.nanoTime();
    if (now - givenAt >= INTERVAL) {
      holder = pty;
      givenAt = now;
    }
  }

  /** If not, its watch is switched off until it may. */
  boolean mayRead(Pty pty, EventLoop.Watch watch) {
    if (holder == null || pty.equals(holder) || System.nanoTime() - givenAt >= LONGEST) {
      end();
      return true;
    }
    watch.wantRead(false);
    waiting.add(watch);
    alarm.ringBy(givenAt + LONGEST);
    return false;
  }

  private void end() {
    holder = null;
    if (!waiting.isEmpty()) {
      alarm.cancel();
      waiting.forEach(watch -> watch.wantRead(true));
      waiting.clear();
    }
  }
}
