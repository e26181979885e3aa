package dev.gatemux.dist.forward;

import dev.gatemux.gate.config.Forward;
import dev.gatemux.panes.os.UnixSockets;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries records to one log service, in order, on a thread that starts with the first of them. A
 * service that is slow, stopped or absent holds up only that thread. Records wait for it in memory;
 * past a limit the oldest go, which their numbers show to whoever collects them.
 */
final class Courier {
  private static final int MAX_WAITING_BYTES = 4 << 20;
  private static final Duration RETRY = Duration.ofSeconds(1);
  private static final Duration LAST_RECORDS = Duration.ofSeconds(1);

  private final Forward to;
  private final Consumer<String> complaints;
  private final Queue<byte[]> waiting = new ArrayDeque<>();
  private final CountDownLatch closing = new CountDownLatch(1);
  private @Nullable Thread thread;
  private long waitingBytes;

  Courier(Forward to, Consumer<String> complaints) {
    this.to = to;
    this.complaints = complaints;
  }

  synchronized void offer(byte[] lines) {
    while (waitingBytes + lines.length > MAX_WAITING_BYTES && !waiting.isEmpty()) {
      waitingBytes -= waiting.remove().length;
    }
    waiting.add(lines);
    waitingBytes += lines.length;
    if (thread == null) {
      thread = Thread.ofPlatform().daemon().name("forward").start(this::carry);
    }
    notifyAll();
  }

  /** Null once it is closed and nothing waits. */
  private synchronized byte @Nullable [] take() throws InterruptedException {
    while (waiting.isEmpty() && closing.getCount() > 0) {
      wait();
    }
    byte[] lines = waiting.poll();
    waitingBytes -= lines == null ? 0 : lines.length;
    return lines;
  }

  private void carry() {
    Messages messages = new Messages(to.service());
    try {
      for (byte[] lines = take(); lines != null; lines = take()) {
        for (byte[] message : messages.of(lines)) {
          if (!deliver(message)) {
            return;
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Tries until it has gone, and returns false if the program ends first. */
  private boolean deliver(byte[] message) throws InterruptedException {
    for (boolean first = true; ; first = false) {
      boolean lastTry = closing.getCount() == 0;
      try {
        UnixSockets.sendDatagram(to.socket(), message);
        return true;
      } catch (IOException e) {
        if (first) {
          complaints.accept("The audit log is not being forwarded: " + e.getMessage());
        }
      }
      if (lastTry) {
        return false;
      }
      var _ = closing.await(RETRY.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  void close() {
    Thread carrier;
    synchronized (this) {
      closing.countDown();
      notifyAll();
      carrier = thread;
    }
    try {
      if (carrier != null && !carrier.join(LAST_RECORDS)) {
        complaints.accept("The last records were not forwarded: " + to.socket() + " takes none");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
