package dev.gatemux.panes.os;

import java.io.IOException;

/** kqueue, in which reading and writing are a filter and an event each. */
final class MacOsPoller implements Poller {
  private static final int EVFILT_READ = -1;
  private static final int EVFILT_WRITE = -2;
  private static final int EV_ADD = 0x1;
  private static final int EV_DELETE = 0x2;
  private static final int EV_CLEAR = 0x20;

  // struct kevent, which starts with the descriptor's or the process's number.
  private static final int FILTER = 8;
  private static final int FLAGS = 10;
  private static final int NOTES = 12;
  private static final int TAG = 24;
  private static final int EVENT_SIZE = 32;

  private static final Libc KEVENT = Libc.function("kevent");

  private final Descriptor queue;
  private final int capacity;
  private final Memory events;
  private final Memory change = new Memory(EVENT_SIZE);
  private final Memory timeout = new Memory(2 * Long.BYTES);

  MacOsPoller(int capacity) throws IOException {
    this.capacity = capacity;
    events = new Memory(EVENT_SIZE * capacity);
    // No child inherits a kqueue.
    queue = new Descriptor(Libc.check(Libc.function("kqueue").call(), "kqueue"));
  }

  Descriptor descriptor() {
    return queue;
  }

  /** Adds a filter that reports each happening once. Returns 0, or minus errno. */
  int add(int subject, int filter, int notes) {
    return submit(subject, filter, EV_ADD | EV_CLEAR, notes, 0);
  }

  @Override
  public void change(int number, int tag, int before, int after) {
    if (((before ^ after) & READ) != 0) {
      submit(number, EVFILT_READ, (after & READ) != 0 ? EV_ADD : EV_DELETE, 0, tag);
    }
    if (((before ^ after) & WRITE) != 0) {
      submit(number, EVFILT_WRITE, (after & WRITE) != 0 ? EV_ADD : EV_DELETE, 0, tag);
    }
  }

  @Override
  public int await(int millis) {
    timeout.bytes().putLong(0, millis / 1000).putLong(Long.BYTES, millis % 1000 * 1_000_000L);
    long limit = millis < 0 ? 0 : timeout.address();
    return Math.max(0, KEVENT.call(queue.number(), 0, 0, events.address(), capacity, limit));
  }

  @Override
  public int number(int event) {
    return (int) events.bytes().getLong(event * EVENT_SIZE);
  }

  @Override
  public int tag(int event) {
    return (int) events.bytes().getLong(event * EVENT_SIZE + TAG);
  }

  @Override
  public int ready(int event) {
    return events.bytes().getShort(event * EVENT_SIZE + FILTER) == EVFILT_WRITE ? WRITE : READ;
  }

  @Override
  public void close() {
    queue.close();
  }

  private int submit(int subject, int filter, int flags, int notes, int tag) {
    change.bytes().putLong(0, subject).putShort(FILTER, (short) filter);
    change.bytes().putShort(FLAGS, (short) flags).putInt(NOTES, notes).putLong(TAG, tag);
    return KEVENT.call(queue.number(), change.address(), 1, 0, 0, 0);
  }
}
