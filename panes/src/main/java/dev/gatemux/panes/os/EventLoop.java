package dev.gatemux.panes.os;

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
  private static final int IN = 0x1;
  private static final int OUT = 0x4;
  private static final int ERROR_OR_HANG_UP = 0x8 | 0x10;
  private static final int ADD = 1;
  private static final int REMOVE = 2;
  private static final int CHANGE = 3;
  private static final int EVENTS_PER_TURN = 64;

  /** {@code struct epoll_event} is packed on x86-64 alone. */
  private static final int DATA_OFFSET = "amd64".equals(System.getProperty("os.arch")) ? 4 : 8;

  private static final int EVENT_SIZE = DATA_OFFSET + 8;
  private static final byte[] WAKE = {1, 0, 0, 0, 0, 0, 0, 0};
  private static final Libc CONTROL = Libc.function("epoll_ctl");
  private static final Libc WAIT = Libc.function("epoll_wait");

  private final Consumer<Throwable> faults;
  private final Descriptor epoll;
  private final Descriptor wake;
  private final Memory events = new Memory(EVENT_SIZE * EVENTS_PER_TURN);
  private final Memory change = new Memory(EVENT_SIZE);
  private final Queue<Runnable> handedOver = new ConcurrentLinkedQueue<>();
  private final Queue<Runnable> atEndOfTurn = new ArrayDeque<>();
  private final PriorityQueue<Timer> timers = new PriorityQueue<>();
  private @Nullable Watch[] watches = new Watch[64];
  private int serials;
  private volatile boolean stopped;

  /** {@code faults} hears of every exception that a callback lets out. */
  public EventLoop(Consumer<Throwable> faults) throws IOException {
    this.faults = faults;
    int flags = Descriptor.CLOSE_ON_EXEC;
    epoll = new Descriptor(Libc.check(Libc.function("epoll_create1").call(flags), "epoll"));
    int counter = Libc.function("eventfd").call(0, flags | Descriptor.NON_BLOCKING);
    Descriptor opened = new Descriptor(Libc.check(counter, "eventfd"));
    wake = opened;
    byte[] count = new byte[WAKE.length];
    new Watch(opened, () -> opened.read(count, 0, count.length), () -> {}).start();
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

  @Override
  public void execute(Runnable task) {
    handedOver.add(task);
    synchronized (wake) {
      wake.write(WAKE, 0, WAKE.length);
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
    epoll.close();
    synchronized (wake) {
      wake.close();
    }
  }

  private void turn() {
    int ready = WAIT.call(epoll.number(), events.address(), EVENTS_PER_TURN, millisToSleep());
    for (int i = 0; i < ready; i++) {
      serve(i * EVENT_SIZE);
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

  private void serve(int at) {
    int what = events.bytes().getInt(at);
    Watch watch = watches[events.bytes().getInt(at + DATA_OFFSET)];
    // An earlier callback of this turn may have closed the descriptor and reused its number.
    if (watch == null || watch.serial != events.bytes().getInt(at + DATA_OFFSET + 4)) {
      return;
    }
    if ((what & (OUT | ERROR_OR_HANG_UP)) != 0 && (watch.wanted & OUT) != 0) {
      guarded(watch.writable);
    }
    if ((what & (IN | ERROR_OR_HANG_UP)) != 0 && (watch.wanted & IN) != 0) {
      guarded(watch.readable);
    }
  }

  private void drain(Queue<Runnable> tasks) {
    for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
      guarded(task);
    }
  }

  private void guarded(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error fault) {
      faults.accept(fault);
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
      want(IN);
    }

    public void wantRead(boolean on) {
      want(on ? wanted | IN : wanted & ~IN);
    }

    public void wantWrite(boolean on) {
      want(on ? wanted | OUT : wanted & ~OUT);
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
      change.bytes().putInt(0, next).putInt(DATA_OFFSET, number).putInt(DATA_OFFSET + 4, serial);
      // With no interest left it must leave the set, or a hang-up would wake every turn.
      int operation = wanted == 0 ? ADD : next == 0 ? REMOVE : CHANGE;
      CONTROL.call(epoll.number(), operation, number, change.address());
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
