package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import java.util.List;
import java.util.function.Consumer;

/** A confirmation that holds its pane, or the notice of a block, which holds nothing. */
public final class Question {
  private final Decision decision;
  private final boolean blocked;
  private final List<Round.Target> targets;
  private final Consumer<Answer> reply;
  private boolean answered;

  Question(Decision decision, boolean blocked, List<Round.Target> targets, Consumer<Answer> reply) {
    this.targets = targets;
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

  /** The synchronized panes that share this question; none for a line of one pane. */
  public List<Round.Target> targets() {
    return targets;
  }

  /** Only the first answer counts. Call it on the event loop. */
  public void answer(Answer answer) {
    if (!answered) {
      answered = true;
      reply.accept(answer);
    }
  }
}
