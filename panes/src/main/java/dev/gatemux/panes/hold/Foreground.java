package dev.gatemux.panes.hold;

import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pty.ExitWatch;
import dev.gatemux.panes.pty.Running;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps up with the processes that have a pane's keyboard, and never polls an idle pane.
 *
 * <p>Nothing announces a fork or an exec. But one follows an Enter, some output or the end of
 * another process, so those are the times to look.
 */
final class Foreground {
  private static final long SPELL_NANOS = Duration.ofMillis(150).toNanos();
  private static final int INTERVAL_MILLIS = 20;
  private static final int OUTPUT_INTERVAL_MILLIS = 50;

  /** The interval grows by as much again for this many processes, which bounds the cost. */
  private static final int PROCESSES_PER_INTERVAL = 8;

  private static final int MOST_WATCHED = 16;

  private final EventLoop loop;
  private final int root;
  private final Runnable due;
  private final Map<Integer, ExitWatch> exits = new HashMap<>();
  private List<Running> processes = List.of();
  private final Alarm alarm;
  private long spellEnds;
  private boolean closed;

  /** {@code due} is told whenever it is time to {@link #look}. */
  Foreground(EventLoop loop, int root, Runnable due) {
    this.loop = loop;
    this.root = root;
    this.due = due;
    alarm = new Alarm(loop, this::tick);
  }

  /** As of the last look, parents first. */
  List<Running> processes() {
    return processes;
  }

  /** A line has been entered or a process has ended, so another may be starting. */
  void stir() {
    spellEnds = System.nanoTime() + SPELL_NANOS;
    schedule(INTERVAL_MILLIS);
  }

  /** The shell is at its prompt, so nothing is starting. */
  void rest() {
    spellEnds = System.nanoTime();
    alarm.cancel();
  }

  /** There has been output, which is worth one look. */
  void nudge() {
    if (!alarm.isSet()) {
      schedule(OUTPUT_INTERVAL_MILLIS);
    }
  }

  List<Running> look() {
    processes = closed ? List.of() : Running.under(root);
    Map<Integer, ExitWatch> earlier = new HashMap<>(exits);
    exits.clear();
    for (Running process : processes) {
      ExitWatch watch = earlier.remove(process.pid());
      if (watch != null) {
        exits.put(process.pid(), watch);
      } else if (process.pid() != root && exits.size() < MOST_WATCHED) {
        watch(process.pid());
      }
    }
    earlier.values().forEach(ExitWatch::cancel);
    return processes;
  }

  void close() {
    closed = true;
    alarm.cancel();
    look();
  }

  private void watch(int pid) {
    try {
      exits.put(pid, new ExitWatch(loop, pid, this::stir));
    } catch (IOException alreadyGone) {
      stir();
    }
  }

  private void schedule(int interval) {
    if (!closed) {
      int millis = interval * (1 + processes.size() / PROCESSES_PER_INTERVAL);
      alarm.ringBy(System.nanoTime() + Duration.ofMillis(millis).toNanos());
    }
  }

  private void tick() {
    if (System.nanoTime() - spellEnds < 0) {
      schedule(INTERVAL_MILLIS);
    }
    due.run();
  }
}
