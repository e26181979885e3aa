package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.Decision;
import java.util.concurrent.CompletableFuture;

/** Puts a confirmation to a person. */
@FunctionalInterface
public interface Asker {
  /**
   * Called on the gate's thread, which it must not hold up, and only for a verdict of confirm. A
   * future that fails or is cancelled counts as {@link Answer#CANCEL}; the gate itself completes it
   * with {@link Answer#CLOSED} when it closes.
   */
  CompletableFuture<Answer> ask(Decision decision);
}
