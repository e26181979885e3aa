package dev.gatemux.agents.run.link;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A call in flight. */
public abstract class Pending<T> extends CompletableFuture<T> {
  /** How far a call has come. It may pass over either. */
  public enum Stage {
    /** It waits for a person. */
    WAITING,
    /** Its command has been released. */
    RUNNING
  }

  private @Nullable Stage stage;
  private @Nullable Consumer<Stage> listener;

  /** Tells the stage that it is at, if any, and each later one. */
  public final synchronized void onStage(Consumer<Stage> listener) {
    this.listener = listener;
    if (stage != null) {
      listener.accept(stage);
    }
  }

  protected final synchronized void reach(Stage reached) {
    stage = reached;
    if (listener != null) {
      listener.accept(reached);
    }
  }

  /** Gives the row of a released {@link AgentLink#step} its exit code. */
  public abstract void exited(int code);
}
