package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.Decision;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/** How a line came through the gate. Its row is already written. */
public final class Passage {
  private final Decision decision;
  private final Outcome outcome;
  private final IntConsumer exit;
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();

  Passage(Decision decision, Outcome outcome, IntConsumer exit) {
    this.decision = decision;
    this.outcome = outcome;
    this.exit = exit;
  }

  public Decision decision() {
    return decision;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** Whether the line may now be sent to the shell. */
  public boolean released() {
    return outcome.released();
  }

  /** Completes when an exit code is reported, which may be never. */
  public CompletableFuture<Integer> exit() {
    return ended.copy();
  }

  /** Logs the exit code of a released line, once. It does not block; any thread may call it. */
  public void exited(int code) {
    if (released() && ended.complete(code)) {
      exit.accept(code);
    }
  }
}
