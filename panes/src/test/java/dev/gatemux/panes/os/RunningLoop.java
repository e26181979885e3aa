package dev.gatemux.panes.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An event loop on a thread of its own. Closing it fails the test if any callback threw. */
public final class RunningLoop implements AutoCloseable {
  private final List<Throwable> faults = new CopyOnWriteArrayList<>();
  private final EventLoop loop;
  private final Thread thread;

  public RunningLoop() throws IOException {
    loop = new EventLoop(faults::add);
    thread = Thread.ofPlatform().daemon().name("loop").start(loop::run);
  }

  public EventLoop loop() {
    return loop;
  }

  /** What has been thrown so far, which then no longer fails the test. */
  public List<Throwable> takeFaults() {
    List<Throwable> taken = List.copyOf(faults);
    faults.removeAll(taken);
    return taken;
  }

  /** Computes something on the loop's thread, and waits for it. */
  public <T> T get(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    loop.execute(task);
    try {
      return task.get(60, TimeUnit.SECONDS);
    } catch (ExecutionException | InterruptedException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  /** Does something on the loop's thread, and waits for it. */
  public void run(Runnable work) {
    get(
        () -> {
          work.run();
          return true;
        });
  }

  @Override
  public void close() {
    loop.stop();
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    loop.close();
    assertThat(faults).isEmpty();
  }
}
