package dev.gatemux.gate.passage;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.contexts.Contexts;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The one entry point for whatever wants to run.
 *
 * <p>All work that can block happens on one thread of the gate's own, so a line costs its caller a
 * single hand-off and rows are written in the order of their decisions. Futures complete on that
 * thread. A question does not hold it: the answer comes back as a new task.
 */
public final class Gate implements AutoCloseable {
  private static final Duration LAST_ROWS = Duration.ofSeconds(5);

  /** What says how risky a line is: the {@link Classifier}, except in tests. */
  @FunctionalInterface
  public interface Assessor {
    Assessment assess(String text, Language language, Surroundings surroundings);
  }

  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("gate").factory());
  private final Set<Runnable> declines = ConcurrentHashMap.newKeySet();
  private final Clock clock;
  private final Judge judge;
  private final Controls controls;
  private final Journal journal;

  public Gate(Settings settings, HostNames hostNames, Recorder recorder) {
    this(settings, new Classifier()::assess, hostNames, recorder, Clock.systemUTC());
  }

  public Gate(
      Settings settings, Assessor assessor, HostNames hostNames, Recorder recorder, Clock clock) {
    this.clock = clock;
    this.judge = new Judge(assessor, hostNames);
    this.controls = new Controls(settings, clock, this::logChange);
    this.journal = new Journal(recorder, this::onWorker, controls::changed);
  }

  public Controls controls() {
    return controls;
  }

  /** Why rows are waiting in memory, for the strip's warning. */
  public Optional<String> logTrouble() {
    return journal.trouble();
  }

  /**
   * Judges on the calling thread, and asks and logs nothing. It may read files, and never throws.
   */
  public Decision decide(Request request) {
    return judge.decide(request, controls.state(), false);
  }

  /**
   * As {@link #decide}, for a command that a person only tries, perhaps under a lower profile.
   *
   * @throws IllegalArgumentException for a word that names nothing
   */
  public Decision decide(Trial trial, Surroundings here) {
    return decide(trial, here, null);
  }

  /** The same, with the caller's {@link Request#doubt}. */
  public Decision decide(Trial trial, Surroundings here, @Nullable String doubt) {
    Controls.State now = controls.state();
    var laxest = new Controls.State(Profile.PERSONAL, now.dryRun(), now.policy(), now.overSsh());
    return judge.decide(trial.request(now.profile(), here).withDoubt(doubt), laxest, false);
  }

  /** As {@link #decide}, for the event loop. */
  public CompletableFuture<Decision> decideLater(Request request) {
    return CompletableFuture.supplyAsync(() -> decide(request), this::onWorker);
  }

  /**
   * The strictest profile among a pane's hosts, for its ring and label. Ask again after a change of
   * the {@link #controls}, and for a local pane too: this machine itself may match.
   */
  public CompletableFuture<Optional<HostProfile>> hostProfile(List<Destination> hosts) {
    List<Destination> now = List.copyOf(hosts);
    return CompletableFuture.supplyAsync(
        () -> judge.hostProfile(now, controls.state()), this::onWorker);
  }

  /** The strictest floor among the contexts that are current in a shell, for the strip. */
  public CompletableFuture<Optional<ContextFloor.Match>> contextFloor(Surroundings surroundings) {
    return CompletableFuture.supplyAsync(
        () -> {
          Policy policy = controls.policy();
          return policy.contextFloor(Contexts.current(surroundings, policy));
        },
        this::onWorker);
  }

  /**
   * Decides, asks if need be, reads Dry Run, writes the row and only then completes. Under Dry Run
   * nobody is asked. A line whose future fails must not run.
   */
  public CompletableFuture<Passage> submit(Request request, Asker asker) {
    return start(request, asker, row -> row);
  }

  /**
   * As {@link #submit}, for a command that is only stored now, as in a key binding. Leave for it is
   * logged as a change, because nothing has run.
   */
  public CompletableFuture<Passage> approve(String purpose, Request request, Asker asker) {
    return start(request, asker, row -> row.outcome().released() ? row.approving(purpose) : row);
  }

  private CompletableFuture<Passage> start(
      Request request, Asker asker, UnaryOperator<Row> wording) {
    return CompletableFuture.completedFuture(request)
        .thenComposeAsync(line -> pass(line, asker, wording), this::onWorker);
  }

  /** Writes the row of a line that is blocked, or that fell with others which were declined. */
  public CompletableFuture<Passage> refuse(Decision decision) {
    Outcome outcome = decision.verdict() == Verdict.BLOCK ? Outcome.BLOCKED : Outcome.DECLINED;
    return CompletableFuture.supplyAsync(
        () -> conclude(decision, outcome, null, row -> row), this::onWorker);
  }

  /** Judges a step that ended before its turn came, and writes its Declined row. */
  public CompletableFuture<Passage> decline(Request request, Answer how) {
    return CompletableFuture.supplyAsync(
        () -> conclude(decide(request), Outcome.DECLINED, how, row -> row), this::onWorker);
  }

  private CompletableFuture<Passage> pass(
      Request request, Asker asker, UnaryOperator<Row> wording) {
    Controls.State judgedUnder = controls.state();
    Decision decision = judge.decide(request, judgedUnder, true);
    if (decision.verdict() == Verdict.BLOCK) {
      return CompletableFuture.completedFuture(conclude(decision, Outcome.BLOCKED, null, wording));
    }
    if (controls.dryRun()) {
      return CompletableFuture.completedFuture(conclude(decision, Outcome.DRY_RUN, null, wording));
    }
    if (decision.verdict() == Verdict.CONFIRM) {
      return ask(asker, decision)
          .thenApplyAsync(
              answer -> answered(request, decision, judgedUnder, answer, wording), this::onWorker);
    }
    if (decision.tier() == Tier.SAFE) {
      return CompletableFuture.completedFuture(conclude(decision, Outcome.RAN, null, wording));
    }
    return journal
        .addNow(wording.apply(Row.of(clock.instant(), decision, Outcome.RAN, null)))
        .map(
            entry -> CompletableFuture.completedFuture(passage(decision, Outcome.RAN, null, entry)))
        .orElseGet(() -> pass(request.withDoubt(journal.trouble().orElseThrow()), asker, wording));
  }

  private CompletableFuture<Answer> ask(Asker asker, Decision decision) {
    CompletableFuture<Answer> question;
    try {
      question = asker.ask(decision);
    } catch (RuntimeException e) {
      question = CompletableFuture.failedFuture(e);
    }
    CompletableFuture<Answer> asked = question;
    Runnable decline = () -> asked.complete(Answer.CLOSED);
    declines.add(decline);
    return asked.handle(
        (answer, _) -> {
          declines.remove(decline);
          return answer == null ? Answer.CANCEL : answer;
        });
  }

  private Passage answered(
      Request request,
      Decision decision,
      Controls.State judgedUnder,
      Answer answer,
      UnaryOperator<Row> wording) {
    if (answer == Answer.LEFT_TO_AGENT) {
      return conclude(decision, Outcome.UNANSWERED, answer, wording);
    }
    if (!answer.approves() && answer != Answer.DRY_RUN) {
      return conclude(decision, Outcome.DECLINED, answer, wording);
    }
    // The dialog may have stood for hours, and an approval does not outrank a newer block.
    // An agent's files may have changed meanwhile, too.
    boolean same = judgedUnder.equals(controls.state()) && decision.call() == null;
    Decision now =
        same ? decision : judge.decide(request, controls.state(), decision.call() != null);
    if (now.verdict() == Verdict.BLOCK) {
      return conclude(now, Outcome.BLOCKED, null, wording);
    }
    boolean onlyShown = answer == Answer.DRY_RUN || controls.dryRun();
    return conclude(decision, onlyShown ? Outcome.DRY_RUN : Outcome.CONFIRMED, answer, wording);
  }

  private Passage conclude(
      Decision decision, Outcome outcome, @Nullable Answer answer, UnaryOperator<Row> wording) {
    Row row = wording.apply(Row.of(clock.instant(), decision, outcome, answer));
    return passage(decision, outcome, answer, journal.add(row));
  }

  private Passage passage(
      Decision decision, Outcome outcome, @Nullable Answer answer, Journal.Entry entry) {
    return new Passage(
        decision,
        outcome,
        answer,
        code -> {
          Instant time = clock.instant();
          onWorker(() -> journal.addExit(entry, time, code));
        });
  }

  private void logChange(Row row) {
    onWorker(() -> journal.add(row));
  }

  private void onWorker(Runnable task) {
    try {
      worker.execute(task);
    } catch (RejectedExecutionException closed) {
      // The server is ending. The task's future never completes, so its line never runs.
    }
  }

  /** Declines every open question, and waits briefly for the last rows to be written. */
  @Override
  public void close() {
    controls.refuseAll();
    onWorker(
        () -> {
          List.copyOf(declines).forEach(Runnable::run);
          onWorker(journal::flush);
          worker.shutdown();
        });
    try {
      var _ = worker.awaitTermination(LAST_ROWS.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
