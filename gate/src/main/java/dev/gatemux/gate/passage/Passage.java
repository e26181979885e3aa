package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.Decision;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** How a line came through the gate. Its row is already written. */
public final class Passage {
  private final Decision decision;
  private final Outcome outcome;
  private final @Nullable Answer answer;
  private final IntConsumer exit;
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();

  Passage(Decision decision, Outcome outcome, @Nullable Answer answer, IntConsumer exit) {
    this.decision = decision;
    this.outcome = outcome;
    this.answer = answer;
    this.exit = exit;
  }

  public Decision decision() {
    return decision;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** How its question ended, if it had one. */
  public Optional<Answer> answer() {
    return Optional.ofNullable(answer);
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
