package dev.gatemux.tui.verbs;

import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** The signals and locks of {@code wait-for}. A signal that nobody awaits is kept for the next. */
final class Channels {
  private final Map<String, CompletableFuture<Void>> signals = new HashMap<>();

  /** A channel that is here is locked; its queue holds those who wait for it. */
  private final Map<String, Queue<CompletableFuture<Void>>> locks = new HashMap<>();

  void signal(String channel) {
    CompletableFuture<Void> awaited = signals.remove(channel);
    if (awaited == null || !awaited.complete(null)) {
      signals.put(channel, CompletableFuture.completedFuture(null));
    }
  }

  CompletableFuture<Void> await(String channel) {
    CompletableFuture<Void> signal =
        signals.computeIfAbsent(channel, _ -> new CompletableFuture<>());
    if (signal.isDone()) {
      signals.remove(channel, signal);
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
    if (waiting.isEmpty()) {
      locks.remove(channel);
    } else {
      waiting.remove().complete(null);
    }
  }
}
