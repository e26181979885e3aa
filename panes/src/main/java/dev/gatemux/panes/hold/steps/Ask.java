package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One way through the gate, with its question in a pane. A job makes one for its command. */
final class Ask extends Step<Passage> {
  private final EventLoop loop;
  private final Checkpoint checkpoint;
  private final CompletableFuture<Answer> answer = new CompletableFuture<>();
  private final Alarm alarm;
  private @Nullable Question question;

  Ask(EventLoop loop, Checkpoint checkpoint) {
    this.loop = loop;
    this.checkpoint = checkpoint;
    alarm = new Alarm(loop, () -> cancel(Answer.TIMED_OUT));
  }

  /** {@code edited} takes a person's own version of a command that holds the prompt. */
  void submit(
      Request request,
      Question.@Nullable Details details,
      @Nullable Duration patience,
      @Nullable Consumer<String> edited) {
    await(
        checkpoint.passAside(
            request,
            decision -> {
              loop.execute(
                  () -> {
                    if (!answer.isDone()) {
                      question = checkpoint.raise(decision, details, edited, answer::complete);
                      if (patience != null) {
                        alarm.ringBy(System.nanoTime() + patience.toNanos());
                      }
                      asking.complete(null);
                    }
                  });
              return answer;
            }));
  }

  /** Writes the row of a step that has ended before the gate saw it. */
  void writeOff(Request request, Answer how) {
    await(checkpoint.decline(request, how));
  }

  @Override
  public void cancel(Answer how) {
    answer.complete(how);
    if (question != null) {
      question.answer(how);
    }
  }

  @Override
  public void decline(Answer how) {
    cancel(how);
  }

  private void await(CompletableFuture<Passage> passing) {
    var _ =
        passing.whenCompleteAsync(
            (passage, failure) -> {
              alarm.cancel();
              cancel(Answer.CLOSED);
              if (failure == null) {
                ended.complete(passage);
              } else {
                ended.completeExceptionally(failure);
              }
            },
            loop);
  }
}
