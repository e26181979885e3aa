package dev.gatemux.agents.run;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.panes.hold.steps.Step;
import dev.gatemux.panes.session.Tile;
import org.jspecify.annotations.Nullable;

/** A call that is under way in a pane. */
sealed interface Flight {
  Tile tile();

  /** Whether a person's answer is what it waits for. */
  boolean waits();

  /** Nobody is attached any more. Only a hook's call ends for that. */
  default void leftAlone() {}

  /** Ends it unless it has been released. */
  void decline(Answer how);

  /** As {@link #decline}, and interrupts it if it runs. */
  void cancel(Answer how);

  record OfStep(Tile tile, Step<?> step, @Nullable Answer whenAlone) implements Flight {
    @Override
    public void leftAlone() {
      if (whenAlone != null) {
        step.decline(whenAlone);
      }
    }

    @Override
    public boolean waits() {
      return step.asking().isDone() && !step.started().isDone() && !step.ended().isDone();
    }

    @Override
    public void decline(Answer how) {
      step.decline(how);
    }

    @Override
    public void cancel(Answer how) {
      step.cancel(how);
    }
  }

  record OfPlan(Proposal plan) implements Flight {
    @Override
    public Tile tile() {
      return plan.tile();
    }

    @Override
    public boolean waits() {
      return true;
    }

    @Override
    public void decline(Answer how) {
      plan.withdraw(
          how == Answer.TIMED_OUT
              ? "Nobody answered in time."
              : "It was withdrawn before anybody answered.");
    }

    @Override
    public void cancel(Answer how) {
      decline(how);
    }
  }
}
