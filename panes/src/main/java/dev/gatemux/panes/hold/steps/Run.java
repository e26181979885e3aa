package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.hold.steps.Result.Ending;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One job, from the queue to its result.
 *
 * <p>At a hooked prompt it is typed first, because only the hook can say what its words stand for,
 * and the hook's question is then answered with the gate's word on the command as it was given.
 * Elsewhere it is judged first, and typed only if released. From the first key to the verdict the
 * job has the prompt to itself.
 */
final class Run extends Step<Result> {
  /**
   * A prompt is known to be free only after a quiet spell, so each stir is looked at for a time.
   */
  private static final long GLANCE = Duration.ofMillis(25).toNanos();

  private static final long AFTERGLOW = Duration.ofSeconds(2).toNanos();

  /** How long a shell may take to answer a probe, or to read a line. */
  private static final long SHELL_PATIENCE = Duration.ofSeconds(15).toNanos();

  /** However short its time-out, a job waits this long for a prompt that may be on its way. */
  private static final long LEAST_WAIT = Duration.ofSeconds(2).toNanos();

  private enum Stage {
    QUEUED,
    WAITING,
    PROBING,
    TYPED,
    AT_GATE,
    RUNNING,
    OVER
  }

  /** Those that the job is meant for. It runs nowhere else. */
  List<String> hosts;

  private final EventLoop loop;
  private final Checkpoint checkpoint;
  private final Shell shell;
  private final Probe probe;
  private final BiConsumer<Run, Result> leave;
  private final Alarm glance;
  private final Alarm deadline;
  private Job job;
  private Stage stage = Stage.QUEUED;
  private long stirredAt;
  private boolean noticed;
  private String typed = "";
  private String identity = "";
  private boolean touched;
  private @Nullable Wording wording;
  private Checkpoint.@Nullable Outcomes hook;
  private @Nullable Ask ask;
  private @Nullable Answer declined;
  private @Nullable String edited;
  private @Nullable Execution execution;

  Run(
      EventLoop loop,
      Checkpoint checkpoint,
      Shell shell,
      Probe probe,
      Job job,
      List<String> hosts,
      BiConsumer<Run, Result> leave) {
    this.loop = loop;
    this.checkpoint = checkpoint;
    this.shell = shell;
    this.probe = probe;
    this.job = job;
    this.hosts = hosts;
    this.leave = leave;
    glance = new Alarm(loop, this::look);
    deadline = new Alarm(loop, this::overdue);
  }

  @Override
  public void cancel(Answer how) {
    if (execution != null) {
      execution.stop(Ending.CANCELLED);
    } else {
      decline(how);
    }
  }

  @Override
  public void decline(Answer how) {
    if (declined != null) {
      return;
    }
    declined = how;
    switch (stage) {
      case QUEUED, WAITING, PROBING -> writeOff(how, Ending.REFUSED, "");
      case AT_GATE -> {
        if (ask != null) {
          ask.cancel(how);
        }
      }
      // The hook is about to ask, and will be told no.
      case TYPED -> {}
      case RUNNING, OVER -> {}
    }
  }

  void takeTurn() {
    if (stage == Stage.OVER) {
      return;
    }
    String fault = Wording.faultOf(job.command());
    if (fault != null) {
      end(Result.notRun(Ending.BAD_INPUT, null, fault));
      return;
    }
    enter(Stage.WAITING);
    if (job.timeout() != null) {
      long least = shell.starting() ? SHELL_PATIENCE : LEAST_WAIT;
      deadline.ringBy(System.nanoTime() + Math.max(least, job.timeout().toNanos()));
    }
    stir();
  }

  boolean holdsKeys() {
    return stage == Stage.PROBING || stage == Stage.TYPED || stage == Stage.AT_GATE;
  }

  void output(byte[] bytes, int length) {
    if (execution != null) {
      execution.output(bytes, length);
    } else {
      probe.output();
      stir();
    }
  }

  void stir() {
    stirredAt = System.nanoTime();
    if (stage == Stage.WAITING || stage == Stage.PROBING || stage == Stage.AT_GATE) {
      glance.ringBy(stirredAt);
    }
  }

  void prompted() {
    if (execution != null) {
      execution.prompted();
    } else if (stage == Stage.TYPED) {
      lengthened();
    } else if (hook != null) {
      hook = null;
      decline(Answer.CLOSED);
    } else {
      stir();
    }
  }

  /** The shell has not taken the line, unless it speaks of one from before. */
  void lengthened() {
    if (stage == Stage.TYPED) {
      deadline.ringBy(System.nanoTime() + LEAST_WAIT);
    }
  }

  void paneEnded(OptionalInt status) {
    hook = null;
    if (execution != null) {
      execution.paneEnded(status);
    } else if (stage == Stage.TYPED) {
      writeOff(Answer.CLOSED, Ending.REFUSED, "");
    }
  }

  String asGiven(String line) {
    return stage == Stage.TYPED && line.strip().equals(typed.strip()) ? job.command() : line;
  }

  boolean takes(Request line, Checkpoint.Outcomes outcomes) {
    if (stage != Stage.TYPED || wording == null) {
      return false;
    }
    boolean own = line.text().equals(job.command());
    if (declined != null) {
      outcomes.refused();
      writeOff(declined, Ending.REFUSED, "");
    } else if (!own && touched && joined(line)) {
      // The screen had not shown what the person had begun.
      outcomes.refused();
      shell.place(line.text().replace(typed, ""));
      takeTurn();
      shell.free();
    } else {
      hook = outcomes;
      // What a shell has made of the line, as by an abbreviation, is what would run.
      judge(own ? wording.request(line) : line);
    }
    return true;
  }

  /** fish may only have lengthened an abbreviation. */
  private boolean joined(Request line) {
    return line.text().indexOf(typed) >= (line.language() == Language.FISH ? 1 : 0);
  }

  private void look() {
    if (stage != Stage.WAITING && hook == null && !identity.equals(shell.identity())) {
      decline(Answer.CLOSED);
    }
    if (stage != Stage.WAITING && stage != Stage.PROBING) {
      return;
    }
    Request prompt = stage == Stage.WAITING || probe.proven() ? shell.emptyPrompt() : null;
    if (prompt != null && !shell.resetsEditor()) {
      begin(prompt);
    } else if (System.nanoTime() - stirredAt < AFTERGLOW) {
      glance.ringBy(System.nanoTime() + GLANCE);
    } else if (stage == Stage.WAITING && job.author() == Author.AGENT && shell.dropsStrayKeys()) {
      // An answer that was given twice would otherwise stall the agent until its time-out.
      stir();
    } else if (stage == Stage.WAITING && !noticed) {
      noticed = true;
      shell.notice("A step waits, because " + shell.obstacle());
    }
  }

  private void begin(Request prompt) {
    if (!shell.hosts().equals(hosts)) {
      writeOff(Answer.CLOSED, Ending.BUSY, "The pane went to another host while the step waited.");
      return;
    }
    identity = shell.identity();
    boolean hooked = shell.hooked();
    if (!hooked && !probe.proven() && !checkpoint.dryRun()) {
      enter(Stage.PROBING);
      long wanted = job.timeout() == null ? SHELL_PATIENCE : job.timeout().toNanos();
      deadline.ringBy(System.nanoTime() + Math.clamp(wanted, LEAST_WAIT, SHELL_PATIENCE));
      probe.send();
      return;
    }
    wording = new Wording(job, !hooked && probe.foundFish() ? Language.FISH : prompt.language());
    String fault = wording.fault();
    if (fault != null) {
      end(Result.notRun(Ending.BAD_INPUT, null, fault));
    } else if (hooked) {
      enter(Stage.TYPED);
      deadline.ringBy(System.nanoTime() + SHELL_PATIENCE);
      touched = shell.touched();
      typed = wording.forHook(shell.terminal().modes().bracketedPaste());
      shell.enter(typed, null);
    } else {
      judge(wording.request(prompt));
    }
  }

  private void judge(Request line) {
    enter(Stage.AT_GATE);
    Request request = signed(line, line.text());
    Question.Details details = job.author() == Author.AGENT ? Question.Details.NONE : null;
    ask = new Ask(loop, checkpoint);
    var _ = ask.asking.thenRun(this::asked);
    var _ = ask.ended.whenComplete((passage, _) -> judged(passage));
    ask.submit(request, details, job.patience(), text -> edited = text);
  }

  private void asked() {
    if (hook != null) {
      hook.asking();
    }
    asking.complete(null);
  }

  private void judged(@Nullable Passage passage) {
    Checkpoint.Outcomes outcomes = hook;
    hook = null;
    checkpoint.lastLine().announce(passage, true);
    boolean reachable = outcomes != null || (probe.proven() && !shell.hooked());
    if (passage != null && passage.released() && reachable && wording != null) {
      start(passage, outcomes, wording);
      return;
    }
    if (outcomes != null) {
      outcomes.refused();
    }
    if (edited != null && declined == null) {
      job = job.editedTo(edited);
      edited = null;
      takeTurn();
      shell.free();
    } else if (passage == null) {
      end(Result.notRun(Ending.REFUSED, null, "The gate failed, so the command did not run."));
    } else if (passage.released()) {
      end(Result.notRun(Ending.BUSY, passage, "The prompt ended before the command was sent."));
    } else {
      end(Result.notRun(Ending.REFUSED, passage, ""));
    }
  }

  private void start(Passage passage, Checkpoint.@Nullable Outcomes outcomes, Wording words) {
    enter(Stage.RUNNING);
    Marks marks = outcomes == null ? new Marks() : null;
    Execution running = new Execution(loop, shell, passage, marks, job.timeout(), this::ran);
    execution = running;
    if (marks != null) {
      shell.enter(words.between(marks), passage.decision());
    } else if (outcomes != null) {
      outcomes.released(passage);
    }
    shell.free();
    if (declined != null) {
      // The gate had released it already, and its row says that it ran.
      running.stop(Ending.CANCELLED);
    }
    started.complete(null);
  }

  private void ran(Result result) {
    if (result.ending() != Ending.EXITED) {
      probe.forget();
    }
    end(result);
  }

  private void overdue() {
    if (stage == Stage.TYPED) {
      shell.takeBack(typed);
      writeOff(Answer.CLOSED, Ending.BAD_INPUT, "The shell did not take the line as a command.");
    } else {
      String why = stage == Stage.WAITING ? shell.obstacle() : "no shell answered at its prompt";
      writeOff(Answer.TIMED_OUT, Ending.BUSY, "The pane is busy: " + why + ".");
    }
  }

  private void writeOff(Answer how, Ending ending, String remark) {
    if (stage == Stage.PROBING) {
      probe.forget();
    }
    enter(Stage.OVER);
    Ask row = new Ask(loop, checkpoint);
    var _ = row.ended.whenComplete((passage, _) -> end(Result.notRun(ending, passage, remark)));
    row.writeOff(signed(shell.whereabouts(), job.command()), how);
    shell.free();
  }

  private Request signed(Request line, String text) {
    return line.with(text, job.author()).withStanding(job.standing().get());
  }

  private void end(Result result) {
    enter(Stage.OVER);
    execution = null;
    shell.free();
    leave.accept(this, result);
    ended.complete(result);
  }

  private void enter(Stage next) {
    stage = next;
    glance.cancel();
    deadline.cancel();
  }
}
