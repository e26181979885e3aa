package dev.gatemux.dist.server;

import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;

/**
 * Keeps the heap in proportion to what is alive in it.
 *
 * <p>The serial collector grows its old generation to a quarter of the machine's memory before it
 * looks there for garbage, and a pane can make such garbage without end: a link on every cell lives
 * just long enough to be moved there.
 */
final class Sweeper implements Sessions.Listener {
  private static final long LEAST_GARBAGE = 48L << 20;

  private long sweepAbove = used() + LEAST_GARBAGE;

  @Override
  public void output(Tile tile) {
    if (used() > sweepAbove) {
      System.gc();
      long alive = used();
      sweepAbove = alive + Math.max(alive, LEAST_GARBAGE);
    }
  }

  private static long used() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory();
  }
}
