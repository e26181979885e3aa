package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One Enter of synchronized input, from when it goes to its panes until its lines are settled.
 *
 * <p>Each pane's hold reads its own line and has it judged, as always, but then brings it here. No
 * line goes on until every pane has brought one or is known to have none. If any needs a person,
 * all the panes share one question. A line that comes too late for that question is declined.
 */
public final class Round {
  private static final Duration PATIENCE = Duration.ofSeconds(6);

  /** A pane, and the verdict on its line; none if the line has not gone there. */
  public record Target(String pane, @Nullable Decision decision) {}

  /** A judged line that waits in its pane. */
  interface Entry {
    Decision decision();

    /** False once its pane has given it up. */
    boolean waits();

    /** Whether a person could be asked about it. */
    boolean seen();

    void show(Question question);

    void hide();

    void release(boolean approved);

    /** Completes, on the event loop, when its row is written and its pane knows. */
    CompletableFuture<Void> refuse();
  }

  private final List<Seat> seats = new ArrayList<>();
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();
  private final Runnable asking;
  private final Alarm alarm;
  private @Nullable Question question;
  private boolean gathering = true;
  private boolean allClear;

  /** Take every seat before the first Enter goes. {@code asking} hears of the question. */
  public Round(EventLoop loop, Runnable asking) {
    this.asking = asking;
    alarm = new Alarm(loop, this::settle);
    alarm.ringBy(System.nanoTime() + PATIENCE.toNanos());
  }

  /** A place for a pane. One that does not get the Enter is only listed. */
  public Seat seat(String pane, boolean expected) {
    seats.add(new Seat(pane, expected));
    return seats.getLast();
  }

  /** Completes with whether the input behind these lines may follow them. */
  public CompletableFuture<Boolean> over() {
    return over;
  }

  public boolean asking() {
    return question != null && !over.isDone();
  }

  /** Whether any pane took the Enter for the end of a command. */
  public boolean hadLines() {
    return seats.stream().anyMatch(seat -> seat.entry != null);
  }

  public void cancel() {
    if (question != null) {
      question.answer(Answer.CANCEL);
    }
  }

  private void settle() {
    gathering = false;
    alarm.cancel();
    List<Entry> entries = new ArrayList<>();
    List<Target> targets = new ArrayList<>();
    for (Seat seat : seats) {
      Entry entry = seat.entry;
      if (entry != null && entry.waits()) {
        entries.add(entry);
        targets.add(new Target(seat.pane, entry.decision()));
        continue;
      }
      targets.add(new Target(seat.pane, null));
      if (entry != null) {
        var _ = entry.refuse();
      }
    }
    allClear = entries.stream().allMatch(entry -> entry.decision().verdict() == Verdict.RUN);
    if (allClear) {
      entries.forEach(entry -> entry.release(false));
      over.complete(true);
    } else if (entries.stream().noneMatch(Entry::seen)) {
      conclude(entries, Answer.CANCEL);
    } else if (entries.stream().allMatch(Round::blocked)) {
      var refusals = entries.stream().map(Entry::refuse).toArray(CompletableFuture<?>[]::new);
      var _ = CompletableFuture.allOf(refusals).thenRun(() -> show(entries, targets, true));
      over.complete(false);
    } else {
      show(entries, targets, false);
      asking.run();
    }
  }

  private void show(List<Entry> entries, List<Target> targets, boolean blocked) {
    Decision worst =
        entries.stream()
            .map(Entry::decision)
            .max(Comparator.comparing(Decision::verdict).thenComparing(Decision::dialogTier))
            .orElseThrow();
    Question shown =
        new Question(
            worst,
            blocked,
            List.copyOf(targets),
            answer -> {
              entries.forEach(Entry::hide);
              if (!blocked) {
                conclude(entries, answer);
              }
            });
    question = shown;
    entries.forEach(entry -> entry.show(shown));
  }

  private void conclude(List<Entry> entries, Answer answer) {
    for (Entry entry : entries) {
      if (answer == Answer.RUN && entry.waits() && !blocked(entry)) {
        entry.release(true);
      } else {
        var _ = entry.refuse();
      }
    }
    over.complete(answer == Answer.RUN && entries.stream().noneMatch(Round::blocked));
  }

  private static boolean blocked(Entry entry) {
    return entry.decision().verdict() == Verdict.BLOCK;
  }

  /** One pane's place. */
  public final class Seat {
    private final String pane;
    private boolean expected;
    private @Nullable Entry entry;

    private Seat(String pane, boolean expected) {
      this.pane = pane;
      this.expected = expected;
    }

    /** The others need wait for this pane no longer. */
    public void done() {
      expected = false;
      if (gathering && seats.stream().noneMatch(seat -> seat.expected)) {
        settle();
      }
    }

    void bring(Entry line) {
      if (gathering) {
        entry = line;
        done();
      } else if (allClear && line.waits()) {
        line.release(false);
      } else {
        var _ = line.refuse();
      }
    }
  }
}
