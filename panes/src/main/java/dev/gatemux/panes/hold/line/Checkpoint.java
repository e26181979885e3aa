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
import dev.gatemux.panes.os.EventLoop;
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

    /** Other lines wait for a person to come back, but a script wants its exit code now. */
    default boolean seenByAPerson(Decision decision) {
      return decision.author() != Author.SCRIPT || attended();
    }

    /** The least profile of the pane's session. */
    Profile floor();

    /** A confirmation has begun to wait. */
    void asking();

    /** The line will not run. This comes before the hold that sent it hears so. */
    void refused(Fate fate);

    /** The holds must let go of whatever line they have. */
    void gaveUp();

    /** The question or the last decision is another now. */
    void changed();

    void notice(String text);

    /** That of the pane's program, which says where backups go. */
    Map<String, String> environment();

    Errand.Prompt prompt();

    /** Whether an agent's run or a runbook is in progress. */
    boolean runsSteps();

    /** Takes a hook's line if a job has typed it. */
    boolean jobTakes(Request line, Outcomes hook);
  }

  /** What a hold does with the gate's word. */
  public interface Outcomes {
    default void asking() {}

    void released(Passage passage);

    void refused();
  }

  final Questions questions;
  private final LastLine last;
  private final LastPaste paste = new LastPaste();
  private final EventLoop loop;
  private final Gate gate;
  private final Listener listener;
  private @Nullable Outcomes waiting;
  private Round.@Nullable Seat seat;
  private @Nullable BackupFirst backup;
  private boolean asked;

  public Checkpoint(EventLoop loop, Gate gate, Listener listener) {
    this.loop = loop;
    this.gate = gate;
    this.listener = listener;
    questions = new Questions(listener::changed);
    last = new LastLine(listener, questions);
  }

  public @Nullable Question question() {
    return questions.shown();
  }

  public int unanswered() {
    return questions.unanswered();
  }

  public LastLine lastLine() {
    return last;
  }

  public LastPaste lastPaste() {
    return paste;
  }

  /** Whether a line is waiting for a person. */
  public boolean asking() {
    Question question = questions.ofLine();
    return question != null && !question.blocked();
  }

  /** Whether the person has answered, and the gate has yet to act on it. */
  public boolean answered() {
    return asked && questions.ofLine() == null && (backup == null || !backup.holdsLine());
  }

  /** Ends a backup that is under way. Says whether that used up the key that asked for it. */
  public boolean interruptBackup() {
    boolean held = backup != null && backup.holdsLine();
    if (backup != null) {
      backup.fail("it was interrupted");
    }
    return held;
  }

  public boolean backingUp() {
    return backup != null && !backup.over();
  }

  /** The pane has printed something. */
  public void output() {
    if (backup != null) {
      backup.output();
    }
  }

  public boolean dryRun() {
    return gate.controls().dryRun();
  }

  /** A line of this pane as the gate gets it. */
  public Request underFloor(Request request) {
    return paste.doubted(floored(request));
  }

  private Request floored(Request request) {
    return request.withFloor(request.floor().max(listener.floor()));
  }

  /** Judges a line with no question and no row, so it may be given what could be a password. */
  public void weigh(Request request, Consumer<Decision> then) {
    var _ =
        gate.decideLater(underFloor(request))
            .thenAcceptAsync(decision -> guarded(() -> then.accept(decision)), loop);
  }

  /** Writes the row of a Safe line that went ahead of its echo. */
  public void record(Request request) {
    var _ =
        gate.submit(underFloor(request), _ -> CompletableFuture.completedFuture(Answer.CANCEL))
            .thenAcceptAsync(passage -> last.recorded(passage.decision()), loop);
  }

  /** Takes a line through the gate, in place of any that is still on its way. */
  public void submit(Request request, Outcomes outcomes) {
    if (listener.jobTakes(request, outcomes)
        || (backup != null && backup.takes(request, outcomes))) {
      return;
    }
    withdraw();
    waiting = outcomes;
    Round.Seat taken = seat;
    seat = null;
    if (taken == null || dryRun()) {
      pass(request, outcomes, null);
    } else {
      weigh(request, decision -> taken.bring(new SeatedLine(this, request, decision, outcomes)));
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
  void pass(Request request, Outcomes outcomes, @Nullable Decision approved) {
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
                  loop.execute(() -> askOrDecline(line, plan, outcomes));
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

  /** Takes a backup or a step through the gate, whatever line waits there. */
  public CompletableFuture<Passage> passAside(Request request, Asker asker) {
    return gate.submit(floored(request), asker);
  }

  /** Writes the row of a step that has ended before its turn came. */
  public CompletableFuture<Passage> decline(Request request, Answer how) {
    return gate.decline(floored(request), how);
  }

  /** Raises a step's question. One that can be {@code edited} is a command, and has the prompt. */
  public Question raise(
      Decision decision,
      Question.@Nullable Details details,
      @Nullable Consumer<String> edited,
      Consumer<Answer> reply) {
    Question question = questions.create(decision, false, reply);
    question.describe(details, edited);
    if (edited == null) {
      questions.addAside(question);
    } else {
      questions.addOfLine(question);
      listener.asking();
    }
    return question;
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

  /**
   * Takes a line a step on its way. After a fault of ours the line does not run, and the input
   * behind it is dropped: left waiting, they would hold up all later keys.
   */
  public void guarded(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error fault) {
      loop.report(fault);
      withdraw();
      listener.refused(Fate.DECLINED);
      listener.gaveUp();
      listener.notice("An internal error has kept a line from running");
    }
  }

  /** Answers the question, if there is one, with Cancel. */
  public void cancel() {
    questions.cancelOfLine();
  }

  private void askOrDecline(BackupFirst.Original line, @Nullable Plan plan, Outcomes outcomes) {
    try {
      ask(line, plan, outcomes);
    } catch (RuntimeException | Error fault) {
      line.answer().complete(Answer.CANCEL);
      loop.report(fault);
    }
  }

  private void ask(BackupFirst.Original line, @Nullable Plan plan, Outcomes outcomes) {
    Decision decision = line.decision();
    CompletableFuture<Answer> answer = line.answer();
    if (awaited(outcomes) && paste.covers(line.request(), decision)) {
      answer.complete(Answer.RUN);
      return;
    }
    if (!awaited(outcomes) || !seenByAPerson(decision)) {
      answer.complete(Answer.CANCEL);
      return;
    }
    Question question = questions.create(decision, false, answer::complete);
    if (plan != null && !listener.runsSteps()) {
      question.offerBackup(plan.whole(), () -> backUp(line, plan));
    }
    show(question, outcomes);
  }

  void show(Question question, Outcomes outcomes) {
    questions.addOfLine(question);
    if (!question.blocked()) {
      asked = true;
      outcomes.asking();
      listener.asking();
    }
  }

  private void backUp(BackupFirst.Original line, Plan plan) {
    backup = new BackupFirst(loop, this, listener, line, plan);
    backup.start();
    questions.dropAnswered();
  }

  boolean seenByAPerson(Decision decision) {
    return listener.seenByAPerson(decision);
  }

  void show(Decision decision, Consumer<Answer> reply) {
    questions.addOfLine(questions.create(decision, false, reply));
  }

  CompletableFuture<Void> refuseUnasked(Decision decision, Outcomes outcomes) {
    return gate.refuse(decision).thenAcceptAsync(row -> conclude(row, outcomes, false), loop);
  }

  private void conclude(@Nullable Passage passage, Outcomes outcomes, boolean showsBlock) {
    if (!awaited(outcomes)) {
      return;
    }
    withdraw();
    paste.dropDoubt();
    last.announce(passage, showsBlock);
    if (passage != null && passage.released()) {
      outcomes.released(passage);
    } else {
      refuse(
          switch (passage == null ? Outcome.DECLINED : passage.outcome()) {
            case BLOCKED -> Fate.BLOCKED;
            case DRY_RUN -> Fate.DRY_RUN;
            default -> Fate.DECLINED;
          },
          outcomes);
    }
  }

  private void refuse(Fate fate, Outcomes outcomes) {
    listener.refused(fate);
    outcomes.refused();
  }

  boolean idle() {
    return waiting == null;
  }

  /** Whether the line that was submitted with these is still on its way. */
  public boolean awaited(Outcomes outcomes) {
    return outcomes.equals(waiting);
  }
}
