package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.passage.Answer;
import java.util.concurrent.CompletableFuture;

/** A step on its way. Use it on the event loop, which is also where its futures complete. */
public abstract sealed class Step<T> permits Ask, Run {
  final CompletableFuture<Void> asking = new CompletableFuture<>();
  final CompletableFuture<Void> started = new CompletableFuture<>();
  final CompletableFuture<T> ended = new CompletableFuture<>();

  /** Completes if it comes to wait for a person. */
  public CompletableFuture<Void> asking() {
    return asking;
  }

  /** Completes if a shell starts it. */
  public CompletableFuture<Void> started() {
    return started;
  }

  public CompletableFuture<T> ended() {
    return ended;
  }

  /** Declines it if it waits, with {@code how} in its row, and interrupts it if it runs. */
  public abstract void cancel(Answer how);

  /** As {@link #cancel}, but what runs is left alone. */
  public abstract void decline(Answer how);
}
