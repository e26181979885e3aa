package dev.gatemux.panes.os;

import java.io.IOException;

/** epoll, whose own bits for reading and writing are those of {@link Poller}. */
final class LinuxPoller implements Poller {
  private static final int ERROR_OR_HANG_UP = 0x8 | 0x10;
  private static final int ADD = 1;
  private static final int REMOVE = 2;
  private static final int CHANGE = 3;

  /** {@code struct epoll_event} is packed on x86-64 alone. */
  private static final int DATA_OFFSET = "amd64".equals(System.getProperty("os.arch")) ? 4 : 8;

  private static final int EVENT_SIZE = DATA_OFFSET + 8;
  private static final Libc CONTROL = Libc.function("epoll_ctl");
  private static final Libc WAIT = Libc.function("epoll_wait");

  private final Descriptor epoll;
  private final int capacity;
  private final Memory events;
  private final Memory change = new Memory(EVENT_SIZE);

  LinuxPoller(int capacity) throws IOException {
    this.capacity = capacity;
    events = new Memory(EVENT_SIZE * capacity);
    epoll = new Descriptor(Libc.check(Libc.function("epoll_create1").call(Abi.O_CLOEXEC), "epoll"));
  }

  @Override
  public void change(int number, int tag, int before, int after) {
    change.bytes().putInt(0, after).putInt(DATA_OFFSET, number).putInt(DATA_OFFSET + 4, tag);
    // With no interest left it must leave the set, or a hang-up would wake every turn.
    int operation = before == 0 ? ADD : after == 0 ? REMOVE : CHANGE;
    CONTROL.call(epoll.number(), operation, number, change.address());
  }

  @Override
  public int await(int millis) {
    return Math.max(0, WAIT.call(epoll.number(), events.address(), capacity, millis));
  }

  @Override
  public int number(int event) {
    return events.bytes().getInt(event * EVENT_SIZE + DATA_OFFSET);
  }

  @Override
  public int tag(int event) {
    return events.bytes().getInt(event * EVENT_SIZE + DATA_OFFSET + 4);
  }

  @Override
  public int ready(int event) {
    int what = events.bytes().getInt(event * EVENT_SIZE);
    return (what & ERROR_OR_HANG_UP) != 0 ? READ | WRITE : what;
  }

  @Override
  public void close() {
    epoll.close();
  }
}
