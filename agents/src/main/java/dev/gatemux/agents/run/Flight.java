package dev.gatemux.agents.run;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.panes.hold.steps.Step;
import dev.gatemux.panes.session.Tile;

/** A call that is under way in a pane. */
sealed interface Flight {
  Tile tile();

  /** Whether a person's answer is what it waits for. */
  boolean waits();

  /** Whether its agent could put the question itself, should the person leave. */
  boolean agentCanAsk();

  /** Ends it unless it has been released. */
  void decline(Answer how);

  /** As {@link #decline}, and interrupts it if it runs. */
  void cancel(Answer how);

  record OfStep(Tile tile, Step<?> step, boolean agentCanAsk) implements Flight {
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
    public boolean agentCanAsk() {
      return false;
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
