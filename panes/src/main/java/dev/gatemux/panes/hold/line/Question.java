package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import java.util.function.Consumer;

/** A confirmation that holds its pane, or the notice of a block, which holds nothing. */
public final class Question {
  private final Decision decision;
  private final boolean blocked;
  private final Consumer<Answer> reply;
  private boolean answered;

  Question(Decision decision, boolean blocked, Consumer<Answer> reply) {
    this.decision = decision;
    this.blocked = blocked;
    this.reply = reply;
  }

  public Decision decision() {
    return decision;
  }

  /** Whether the line is already refused, so that any answer only puts the notice away. */
  public boolean blocked() {
    return blocked;
  }

  /** Only the first answer counts. Call it on the event loop. */
  public void answer(Answer answer) {
    if (!answered) {
      answered = true;
      reply.accept(answer);
    }
  }
}
