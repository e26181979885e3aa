package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Visible;
import org.jspecify.annotations.Nullable;

/** What became of a pane's last line, as the person is told of it. */
public final class LastLine {
  private final Checkpoint.Listener listener;
  private final Questions questions;
  private @Nullable Decision last;
  private @Nullable Decision keptBack;

  LastLine(Checkpoint.Listener listener, Questions questions) {
    this.listener = listener;
    this.questions = questions;
  }

  public @Nullable Decision decision() {
    return last;
  }

  /** The last line, if Dry Run kept it back and nothing has been typed since. */
  public @Nullable Decision keptBack() {
    return keptBack;
  }

  /** More input has come, so the last line is past. */
  public void moveOn() {
    if (keptBack != null) {
      keptBack = null;
      listener.changed();
    }
  }

  /**
   * Takes a line's passage, or null if the gate failed. An agent's block gets only a notice, since
   * the agent is told why and goes on.
   */
  public void announce(@Nullable Passage passage, boolean showsBlock) {
    if (passage == null) {
      listener.notice("The gate failed, so the line did not run");
      return;
    }
    Decision decision = passage.decision();
    Outcome outcome = passage.outcome();
    last = decision;
    keptBack = outcome == Outcome.DRY_RUN ? decision : null;
    listener.changed();
    boolean blocked = outcome == Outcome.BLOCKED;
    if (outcome == Outcome.DRY_RUN || (blocked && decision.author() == Author.AGENT)) {
      listener.notice(outcome.title() + ": " + Visible.text(decision.command()));
    } else if (blocked && showsBlock && listener.seenByAPerson(decision)) {
      questions.addOfLine(questions.create(decision, true, _ -> {}));
    }
  }

  /** The line went ahead of its row. */
  void recorded(Decision decision) {
    last = decision;
    keptBack = null;
    listener.changed();
  }
}
