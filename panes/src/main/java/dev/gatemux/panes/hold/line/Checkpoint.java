package dev.gatemux.panes.hold.line;

import dev.gatemux.gate.backup.Plan;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Asker;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.os.EventLoop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pane's one door to the gate. It takes a line at a time, keeps the question that the line
 * raises, and brings every answer back to the event loop.
 */
public final class Checkpoint {
  /** The pane around the checkpoint. */
  public interface Listener {
    /** Whether a person could see a question now. */
    boolean attended();

    /** The least profile of the pane's session. */
    Profile floor();

    /** A confirmation has begun to wait. */
    void asking();

    /** The line will not run. This comes before the hold that sent it hears so. */
    void refused(Fate fate);

    /** The question or the last decision is another now. */
    void changed();

    void notice(String text);

    /** That of the pane's program, which says where backups go. */
    Map<String, String> environment();

    Errand.Prompt prompt();
  }

  /** What a hold does with the gate's word. */
  public interface Outcomes {
    default void asking() {}

    void released(Passage passage);

    void refused();
  }

  private final EventLoop loop;
  private final Gate gate;
  private final Listener listener;
  private @Nullable Outcomes waiting;
  private @Nullable Question question;
  private @Nullable Decision last;
  private @Nullable Decision keptBack;
  private Round.@Nullable Seat seat;
  private @Nullable ApprovedLines approvedLines;
  private @Nullable String pasteDoubt;
  private @Nullable BackupFirst backup;
  private boolean asked;

  public Checkpoint(EventLoop loop, Gate gate, Listener listener) {
    this.loop = loop;
    this.gate = gate;
    this.listener = listener;
  }

  public @Nullable Question question() {
    return question;
  }

  public @Nullable Decision lastDecision() {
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

  /** Whether a line is waiting for a person. */
  public boolean asking() {
    return question != null && !question.blocked();
  }

  /** Whether the person has answered, and the gate has yet to act on it. */
  public boolean answered() {
    return asked && question == null && (backup == null || !backup.holdsLine());
  }

  /** Ends a backup that is under way. Says whether that used up the key that asked for it. */
  public boolean interruptBackup() {
    boolean held = backup != null && backup.holdsLine();
    if (backup != null) {
      backup.fail("it was interrupted");
    }
    return held;
  }

  public boolean dryRun() {
    return gate.controls().dryRun();
  }

  /** A line of this pane as the gate gets it. */
  public Request underFloor(Request request) {
    Request line = request.withFloor(request.floor().max(listener.floor()));
    return line.doubt() == null ? line.withDoubt(pasteDoubt) : line;
  }

  /** Makes the line at the prompt ask, because of what was pasted into it. */
  public void doubtNext(String doubt) {
    pasteDoubt = doubt;
  }

  /** The line at the prompt has been erased. */
  public void dropDoubt() {
    pasteDoubt = null;
  }

  /** Spares the lines of an approved paste a second question. */
  public void approveLines(Request paste, Decision decision) {
    approvedLines = new ApprovedLines(paste, decision);
  }

  public void forgetPaste() {
    approvedLines = null;
  }

  /** Judges a line with no question and no row, so it may be given what could be a password. */
  public void weigh(Request request, Consumer<Decision> then) {
    var _ = gate.decideLater(underFloor(request)).thenAcceptAsync(then, loop);
  }

  /** Writes the row of a Safe line that went ahead of its echo. */
  public void record(Request request) {
    var _ =
        gate.submit(underFloor(request), _ -> CompletableFuture.completedFuture(Answer.CANCEL))
            .thenAcceptAsync(passage -> decided(passage.decision()), loop);
  }

  /** Takes a line through the gate, in place of any that is still on its way. */
  public void submit(Request request, Outcomes outcomes) {
    if (backup != null && backup.takes(request, outcomes)) {
      return;
    }
    withdraw();
    waiting = outcomes;
    Round.Seat taken = seat;
    seat = null;
    if (taken == null || dryRun()) {
      pass(request, outcomes, null);
    } else {
      weigh(request, decision -> taken.bring(new InRound(request, decision, outcomes)));
    }
  }

  /** Says that the next line waits for those of other panes, or with null that it does not. */
  public void expect(Round.@Nullable Seat seat) {
    this.seat = seat;
  }

  public boolean inRound() {
    return seat != null;
  }

  /** {@code approved} is a decision that a person has just said yes to. */
  private void pass(Request request, Outcomes outcomes, @Nullable Decision approved) {
    CompletableFuture<Passage> passed = new CompletableFuture<>();
    var _ =
        gate.submit(
                underFloor(request),
                decision -> {
                  if (approved != null
                      && approved.verdict() == Verdict.CONFIRM
                      && approved.dialogTier().atLeast(decision.dialogTier())) {
                    return CompletableFuture.completedFuture(Answer.RUN);
                  }
                  CompletableFuture<Answer> answer = new CompletableFuture<>();
                  Plan plan = backupFor(request, decision);
                  var line = new BackupFirst.Original(request, decision, answer, passed);
                  loop.execute(() -> ask(line, plan, outcomes));
                  return answer;
                })
            .whenComplete((passage, _) -> loop.execute(() -> conclude(passage, outcomes, true)))
            .thenAccept(passed::complete);
  }

  /** Only a person's own line is offered one, and a fault here must not cost them the question. */
  private static @Nullable Plan backupFor(Request request, Decision decision) {
    try {
      boolean own = request.author() == Author.TYPED || request.author() == Author.SCRIPT;
      return own ? Plan.of(request, decision.assessment()).orElse(null) : null;
    } catch (RuntimeException e) {
      return null;
    }
  }

  /** Takes a backup through the gate while its original waits there. */
  CompletableFuture<Passage> passAside(Request request, Asker asker) {
    return gate.submit(underFloor(request), asker);
  }

  /** Clears the waiting line from its prompt, though the gate still awaits its answer. */
  void setAside() {
    Outcomes outcomes = waiting;
    waiting = null;
    asked = false;
    if (outcomes != null) {
      refuse(Fate.DECLINED, outcomes);
    }
  }

  /** A line that was set aside has been entered again. */
  void takeUp(CompletableFuture<Passage> passage, Outcomes outcomes) {
    waiting = outcomes;
    var _ = passage.thenAcceptAsync(passed -> conclude(passed, outcomes, true), loop);
  }

  /** Declines the line that is on its way. Its hold hears nothing more of it. */
  public void withdraw() {
    waiting = null;
    asked = false;
    if (backup != null) {
      backup.fail("its line was withdrawn");
      backup = null;
    }
    cancel();
  }

  /** Answers the question, if there is one, with Cancel. */
  public void cancel() {
    if (question != null) {
      question.answer(Answer.CANCEL);
    }
  }

  private void ask(BackupFirst.Original line, @Nullable Plan plan, Outcomes outcomes) {
    Decision decision = line.decision();
    CompletableFuture<Answer> answer = line.answer();
    if (awaited(outcomes)
        && approvedLines != null
        && approvedLines.take(line.request(), decision)) {
      answer.complete(Answer.RUN);
      return;
    }
    if (!awaited(outcomes) || !seenByAPerson(decision)) {
      answer.complete(Answer.CANCEL);
      return;
    }
    asked = true;
    Question shown = question(decision, false, answer::complete);
    if (plan != null) {
      shown.offerBackup(plan.whole(), () -> backUp(line, plan));
    }
    listener.changed();
    outcomes.asking();
    listener.asking();
  }

  private void backUp(BackupFirst.Original line, Plan plan) {
    question = null;
    backup = new BackupFirst(loop, this, listener, line, plan);
    backup.start();
    listener.changed();
  }

  /** Other lines wait for a person to come back, but a script wants its exit code now. */
  private boolean seenByAPerson(Decision decision) {
    return decision.author() != Author.SCRIPT || listener.attended();
  }

  void show(Decision decision, boolean blocked, Consumer<Answer> reply) {
    question(decision, blocked, reply);
    listener.changed();
  }

  private Question question(Decision decision, boolean blocked, Consumer<Answer> reply) {
    cancel();
    question =
        new Question(
            decision,
            blocked,
            List.of(),
            answer -> {
              question = null;
              reply.accept(answer);
              listener.changed();
            });
    return question;
  }

  private void conclude(@Nullable Passage passage, Outcomes outcomes, boolean showsBlock) {
    if (!awaited(outcomes)) {
      return;
    }
    withdraw();
    dropDoubt();
    if (passage == null) {
      listener.notice("The gate failed, so the line did not run");
      refuse(Fate.DECLINED, outcomes);
      return;
    }
    Decision decision = passage.decision();
    decided(decision);
    if (passage.released()) {
      outcomes.released(passage);
    } else if (passage.outcome() == Outcome.BLOCKED) {
      if (showsBlock && seenByAPerson(decision)) {
        show(decision, true, _ -> {});
      }
      refuse(Fate.BLOCKED, outcomes);
    } else if (passage.outcome() == Outcome.DRY_RUN) {
      keptBack = decision;
      listener.notice(Outcome.DRY_RUN.title() + ": " + Visible.text(decision.command()));
      refuse(Fate.DRY_RUN, outcomes);
    } else {
      refuse(Fate.DECLINED, outcomes);
    }
  }

  private void refuse(Fate fate, Outcomes outcomes) {
    listener.refused(fate);
    outcomes.refused();
  }

  /** Whether the line that was submitted with these is still on its way. */
  public boolean awaited(Outcomes outcomes) {
    return outcomes.equals(waiting);
  }

  private void decided(Decision decision) {
    last = decision;
    keptBack = null;
    listener.changed();
  }

  private final class InRound implements Round.Entry {
    private final Request request;
    private final Decision decision;
    private final Outcomes outcomes;

    InRound(Request request, Decision decision, Outcomes outcomes) {
      this.request = request;
      this.decision = decision;
      this.outcomes = outcomes;
    }

    @Override
    public Decision decision() {
      return decision;
    }

    @Override
    public boolean waits() {
      return awaited(outcomes);
    }

    @Override
    public boolean seen() {
      return seenByAPerson(decision);
    }

    @Override
    public void show(Question shared) {
      if (shared.blocked() ? waiting != null : !waits()) {
        return;
      }
      question = shared;
      listener.changed();
      if (!shared.blocked()) {
        asked = true;
        outcomes.asking();
        listener.asking();
      }
    }

    @Override
    public void hide(Question shared) {
      if (shared.equals(question)) {
        question = null;
        listener.changed();
      }
    }

    @Override
    public void release(boolean approved) {
      pass(request, outcomes, approved ? decision : null);
    }

    @Override
    public CompletableFuture<Void> refuse() {
      return gate.refuse(decision).thenAcceptAsync(row -> conclude(row, outcomes, false), loop);
    }
  }
}
