package dev.gatemux.dist.server;

import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.vt.Terminal;
import java.time.Duration;

/**
 * Keeps the server's memory in proportion to what is alive in it.
 *
 * <p>The serial collector grows its old generation to a quarter of the machine's memory before it
 * looks there for garbage, and a pane can make such garbage without end: a link on every cell lives
 * just long enough to be moved there. Scrollback lies outside the heap, so the collector does not
 * even count it, yet only a collection frees it.
 */
final class Sweeper implements Sessions.Listener {
  private static final long LEAST_GARBAGE = 48L << 20;
  private static final long LEAST_DISCARDED = 8L << 20;

  /** Roughly what a pane takes besides its scrollback. */
  private static final long PANE = 256L << 10;

  /** Lets panes that close together cost one collection, after their programs have ended. */
  private static final long DELAY = Duration.ofSeconds(3).toNanos();

  private final Alarm alarm;
  private long sweepAbove = used() + LEAST_GARBAGE;
  private long discarded;

  Sweeper(EventLoop loop) {
    alarm = new Alarm(loop, this::sweep);
  }

  @Override
  public void output(Tile tile) {
    if (used() > sweepAbove) {
      sweep();
    }
  }

  @Override
  public void discarding(Terminal terminal) {
    discarded += PANE + terminal.historyBytes();
    if (discarded >= LEAST_DISCARDED) {
      alarm.ringBy(System.nanoTime() + DELAY);
    }
  }

  private void sweep() {
    System.gc();
    long alive = used();
    sweepAbove = alive + Math.max(alive, LEAST_GARBAGE);
    discarded = 0;
  }

  private static long used() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory();
  }
}
