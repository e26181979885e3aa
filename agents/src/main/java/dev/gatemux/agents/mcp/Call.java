package dev.gatemux.agents.mcp;

import static java.util.Objects.requireNonNull;

import dev.gatemux.agents.run.link.Pending;
import dev.gatemux.agents.run.link.Pending.Stage;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One tool call in flight. Calls take effect in the order in which they came, so each has the turn
 * until it ends, waits for a person, or has no more to do before the next.
 */
final class Call {
  /** Well inside the minute after which clients give up on a silent call. */
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(5);

  final CompletableFuture<Boolean> turnOver = new CompletableFuture<>();
  final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final Consumer<String> progress;
  private volatile @Nullable Stage stage;
  private volatile Consumer<Stage> watcher = _ -> {};
  private @Nullable Pending<?> awaited;
  private @Nullable String withdrawal;

  Call(Consumer<String> progress) {
    this.progress = progress;
  }

  void passTurn() {
    turnOver.complete(true);
  }

  /** Tells the stage that the call is at, if any, and each later one. */
  void watch(Consumer<Stage> watcher) {
    this.watcher = watcher;
    Stage now = stage;
    if (now != null) {
      watcher.accept(now);
    }
  }

  /** Sends something to the server, unless this call is withdrawn. */
  synchronized <T> Pending<T> send(Supplier<Pending<T>> ask) throws IOException {
    check();
    Pending<T> pending = ask.get();
    awaited = pending;
    return pending;
  }

  <T> T ask(Supplier<Pending<T>> ask) throws IOException {
    return await(send(ask));
  }

  <T> T await(Pending<T> pending) throws IOException {
    pending.onStage(this::reach);
    try {
      while (true) {
        try {
          return pending.get(PROGRESS_EVERY.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          progress.accept(stage == Stage.WAITING ? "Waiting for the user" : "Working");
        }
      }
    } catch (CancellationException | InterruptedException e) {
      check();
      throw new IOException("the call was interrupted", e);
    } catch (ExecutionException e) {
      throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
    } finally {
      stage = null;
    }
  }

  private void reach(Stage reached) {
    stage = reached;
    watcher.accept(reached);
    passTurn();
  }

  /** Declines a waiting step, interrupts a running command, and lets nothing more begin. */
  synchronized void withdraw(String why) {
    if (withdrawal == null) {
      withdrawal = why;
    }
    if (awaited != null) {
      awaited.cancel(false);
    }
    passTurn();
  }

  synchronized void check() throws IOException {
    if (withdrawal != null) {
      throw new IOException(withdrawal);
    }
  }
}
