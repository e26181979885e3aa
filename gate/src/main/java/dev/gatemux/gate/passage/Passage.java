package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.Decision;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;

/** How a line came through the gate. Its row is already written. */
public final class Passage {
  private final Decision decision;
  private final Outcome outcome;
  private final IntConsumer exit;
  private final AtomicBoolean ended = new AtomicBoolean();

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

  /** Logs the exit code of a released line, once. It does not block; any thread may call it. */
  public void exited(int code) {
    if (released() && ended.compareAndSet(false, true)) {
      exit.accept(code);
    }
  }
}
