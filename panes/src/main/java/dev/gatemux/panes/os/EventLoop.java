package dev.gatemux.panes.os;

import static dev.gatemux.panes.os.Poller.READ;
import static dev.gatemux.panes.os.Poller.WRITE;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The server's one thread of state: it sleeps until a descriptor is ready, a timer is due or
 * another thread hands it work.
 *
 * <p>A turn serves every ready descriptor once, then handed-over work, then timers, then what was
 * put off to its end. A callback that throws is reported and harms no other. Only {@link #execute}
 * and {@link #stop} may be called from other threads.
 */
public final class EventLoop implements Executor, AutoCloseable {
  private static final int EVENTS_PER_TURN = 64;
  private static final int WAKES_PER_TURN = 4096;
  private static final byte[] WAKE = {1};

  private final Consumer<Throwable> faults;
  private final Poller poller;
  private final Descriptor.Ends wake;
  private final Queue<Runnable> handedOver = new ConcurrentLinkedQueue<>();
  private final Queue<Runnable> atEndOfTurn = new ArrayDeque<>();
  private final PriorityQueue<Timer> timers = new PriorityQueue<>();
  private @Nullable Watch[] watches = new Watch[64];
  private int serials;
  private volatile boolean stopped;

  /** {@code faults} hears of every exception that a callback lets out. */
  public EventLoop(Consumer<Throwable> faults) throws IOException {
    this.faults = faults;
    poller = Platform.CURRENT.poller(EVENTS_PER_TURN);
    wake = Descriptor.pipe();
    wake.write().adopt();
    Descriptor woken = wake.read().adopt();
    byte[] wakes = new byte[WAKES_PER_TURN];
    new Watch(woken, () -> woken.read(wakes, 0, wakes.length), () -> {}).start();
  }

  /** Calls {@code readable} in each turn while there is input, or the other end is gone. */
  public Watch watch(Descriptor descriptor, Runnable readable) {
    return watch(descriptor, readable, () -> {});
  }

  /** The same, and {@code writable} while there is room and {@link Watch#wantWrite} is on. */
  public Watch watch(Descriptor descriptor, Runnable readable, Runnable writable) {
    Watch watch = new Watch(descriptor, readable, writable);
    watch.start();
    return watch;
  }

  public Timer schedule(Duration delay, Runnable task) {
    Timer timer = new Timer(System.nanoTime() + delay.toNanos(), task);
    timers.add(timer);
    return timer;
  }

  /** Runs a task once all the events of this turn have been served. */
  public void atEndOfTurn(Runnable task) {
    atEndOfTurn.add(task);
  }

  /** Runs a task now. If it throws, that is reported, and the caller goes on with its own work. */
  public void guarded(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error fault) {
      report(fault);
    }
  }

  /** Tells of a fault of ours that the caller has caught, and will recover from. */
  public void report(Throwable fault) {
    faults.accept(fault);
  }

  @Override
  public void execute(Runnable task) {
    handedOver.add(task);
    synchronized (wake) {
      wake.write().write(WAKE, 0, WAKE.length);
    }
  }

  /** Serves events on the calling thread until {@link #stop}. */
  public void run() {
    while (!stopped) {
      turn();
    }
  }

  public void stop() {
    execute(() -> stopped = true);
  }

  @Override
  public void close() {
    poller.close();
    synchronized (wake) {
      wake.close();
    }
  }

  private void turn() {
    int ready = poller.await(millisToSleep());
    for (int i = 0; i < ready; i++) {
      serve(i);
    }
    drain(handedOver);
    long now = System.nanoTime();
    for (Timer next = timers.peek(); next != null && next.due - now <= 0; next = timers.peek()) {
      guarded(timers.remove().task);
    }
    drain(atEndOfTurn);
  }

  private int millisToSleep() {
    if (!atEndOfTurn.isEmpty()) {
      return 0;
    }
    Timer next = timers.peek();
    return next == null
        ? -1
        : Math.clamp(Math.ceilDiv(next.due - System.nanoTime(), 1_000_000L), 0, Integer.MAX_VALUE);
  }

  private void serve(int event) {
    int ready = poller.ready(event);
    Watch watch = watches[poller.number(event)];
    // An earlier callback of this turn may have closed the descriptor and reused its number.
    if (watch == null || watch.serial != poller.tag(event)) {
      return;
    }
    if ((ready & watch.wanted & WRITE) != 0) {
      guarded(watch.writable);
    }
    if ((ready & watch.wanted & READ) != 0) {
      guarded(watch.readable);
    }
  }

  private void drain(Queue<Runnable> tasks) {
    for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
      guarded(task);
    }
  }

  /** Interest in one descriptor. Cancel it before closing the descriptor. */
  public final class Watch {
    private final int number;
    private final int serial = ++serials;
    private final Runnable readable;
    private final Runnable writable;
    private int wanted;
    private boolean cancelled;

    private Watch(Descriptor descriptor, Runnable readable, Runnable writable) {
      this.number = descriptor.number();
      this.readable = readable;
      this.writable = writable;
    }

    private void start() {
      if (number >= watches.length) {
        watches = Arrays.copyOf(watches, number * 2);
      }
      watches[number] = this;
      want(READ);
    }

    public void wantRead(boolean on) {
      want(on ? wanted | READ : wanted & ~READ);
    }

    public void wantWrite(boolean on) {
      want(on ? wanted | WRITE : wanted & ~WRITE);
    }

    public void cancel() {
      if (!cancelled) {
        want(0);
        cancelled = true;
        watches[number] = null;
      }
    }

    private void want(int next) {
      if (next == wanted || cancelled) {
        return;
      }
      poller.change(number, serial, wanted, next);
      wanted = next;
    }
  }

  /** A task that runs once, unless it is cancelled first. */
  public final class Timer implements Comparable<Timer> {
    private final long due;
    private final int serial = ++serials;
    private final Runnable task;

    private Timer(long due, Runnable task) {
      this.due = due;
      this.task = task;
    }

    public void cancel() {
      timers.remove(this);
    }

    @Override
    public int compareTo(Timer other) {
      return due != other.due
          ? Long.signum(due - other.due)
          : Integer.compare(serial, other.serial);
    }
  }
}
