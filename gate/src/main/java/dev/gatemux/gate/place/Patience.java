package dev.gatemux.gate.place;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Waits for a read only so long.
 *
 * <p>A system call on a dead mount cannot be interrupted, so the read runs on a daemon thread that
 * is abandoned when time is up. The number of such threads is capped; past the cap every answer is
 * the fallback at once.
 */
public final class Patience {
  private static final int MAX_READERS = 64;
  private static final int IDLE_SECONDS = 10;

  private final Duration wait;
  private final ExecutorService readers =
      new ThreadPoolExecutor(
          0,
          MAX_READERS,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Thread.ofPlatform().daemon().name("gate-read").factory());

  public Patience(Duration wait) {
    this.wait = wait;
  }

  public <T> T read(Callable<T> read, T fallback) {
    try {
      return readers.submit(read).get(wait.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
      return fallback;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return fallback;
    }
  }
}
