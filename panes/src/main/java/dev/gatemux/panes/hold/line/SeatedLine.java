package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Decision;
import java.util.concurrent.CompletableFuture;

/** A pane's judged line, while it waits in a {@link Round} for those of the other panes. */
record SeatedLine(
    Checkpoint checkpoint, Request request, Decision decision, Checkpoint.Outcomes outcomes)
    implements Round.Entry {

  @Override
  public boolean waits() {
    return checkpoint.awaited(outcomes);
  }

  @Override
  public boolean seen() {
    return checkpoint.seenByAPerson(decision);
  }

  @Override
  public void show(Question shared) {
    if (shared.blocked() ? checkpoint.idle() : waits()) {
      checkpoint.show(shared, outcomes);
    }
  }

  @Override
  public void hide() {
    checkpoint.questions.dropAnswered();
  }

  @Override
  public void release(boolean approved) {
    checkpoint.pass(request, outcomes, approved ? decision : null);
  }

  @Override
  public CompletableFuture<Void> refuse() {
    return checkpoint.refuseUnasked(decision, outcomes);
  }
}
