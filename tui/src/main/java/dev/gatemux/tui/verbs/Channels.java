package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The signals and locks of {@code wait-for}. A signal that nobody awaits is kept for the next. A
 * waiter who has gone away has cancelled its future, and takes neither a signal nor a lock.
 */
final class Channels {
  private final Set<String> kept = new HashSet<>();
  private final Map<String, List<CompletableFuture<Void>>> waiters = new HashMap<>();

  /** A channel that is here is locked; its queue holds those who wait for it. */
  private final Map<String, Queue<CompletableFuture<Void>>> locks = new HashMap<>();

  void signal(String channel) {
    boolean heard = false;
    for (CompletableFuture<Void> waiter : waiters.getOrDefault(channel, List.of())) {
      heard |= waiter.complete(null);
    }
    waiters.remove(channel);
    if (!heard) {
      kept.add(channel);
    }
  }

  CompletableFuture<Void> await(String channel) {
    var signal = new CompletableFuture<Void>();
    if (kept.remove(channel)) {
      signal.complete(null);
    } else {
      waiters.computeIfAbsent(channel, _ -> new ArrayList<>()).add(signal);
    }
    return signal;
  }

  CompletableFuture<Void> lock(String channel) {
    var turn = new CompletableFuture<Void>();
    Queue<CompletableFuture<Void>> waiting = locks.putIfAbsent(channel, new ArrayDeque<>());
    if (waiting == null) {
      turn.complete(null);
    } else {
      waiting.add(turn);
    }
    return turn;
  }

  void unlock(String channel) {
    Queue<CompletableFuture<Void>> waiting = locks.get(channel);
    if (waiting == null) {
      throw new VerbException("channel " + channel + " not locked");
    }
    while (!waiting.isEmpty()) {
      if (waiting.remove().complete(null)) {
        return;
      }
    }
    locks.remove(channel);
  }
}
