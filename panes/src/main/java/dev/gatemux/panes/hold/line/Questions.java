package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pane's questions, of which the oldest is shown. At most one is about the line at the prompt;
 * the others are about steps that need no shell.
 */
final class Questions {
  private final Deque<Question> open = new ArrayDeque<>();
  private final Runnable changed;
  private @Nullable Question ofLine;

  Questions(Runnable changed) {
    this.changed = changed;
  }

  @Nullable Question shown() {
    return open.peek();
  }

  @Nullable Question ofLine() {
    return ofLine;
  }

  int unanswered() {
    return (int) open.stream().filter(question -> !question.blocked()).count();
  }

  /** A question that leaves when it is answered. It is not shown until it is added. */
  Question create(Decision decision, boolean blocked, Consumer<Answer> reply) {
    return new Question(
        decision,
        blocked,
        List.of(),
        answer -> {
          reply.accept(answer);
          dropAnswered();
        });
  }

  void addOfLine(Question question) {
    cancelOfLine();
    ofLine = question;
    open.add(question);
    changed.run();
  }

  /** The notice of a block makes way, since nobody may come to put it away. */
  void addAside(Question question) {
    if (ofLine != null && ofLine.blocked()) {
      cancelOfLine();
    }
    open.add(question);
    changed.run();
  }

  void cancelOfLine() {
    if (ofLine != null) {
      ofLine.answer(Answer.CANCEL);
    }
  }

  void dropAnswered() {
    ofLine = ofLine == null || ofLine.answered() ? null : ofLine;
    if (open.removeIf(Question::answered)) {
      changed.run();
    }
  }
}
