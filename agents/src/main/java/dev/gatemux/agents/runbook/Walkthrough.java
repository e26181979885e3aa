package dev.gatemux.agents.runbook;

import static java.util.Objects.requireNonNull;

import dev.gatemux.agents.runbook.Progress.Mark;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.panes.hold.steps.Job;
import dev.gatemux.panes.hold.steps.Result;
import dev.gatemux.panes.hold.steps.Steps;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Tile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One runbook being stepped through in one pane. The event loop's thread owns it.
 *
 * <p>Every way in which a step ends unrun leaves one Declined row. The pane writes it for a batch
 * that it has been given; this class writes it for the commands that the gate has not {@link
 * #seen}.
 */
public final class Walkthrough {
  /** What the current step is doing. */
  public enum Phase {
    WAITING,
    /** The pane has it: it waits for the prompt or for an answer, or runs. */
    RUNNING,
    FAILED,
    /** It ran, and no exit code came back. */
    UNSURE,
    /** There is no step left. */
    FINISHED
  }

  private static final String DRY_RUN = "Dry Run is on, so this step waits";

  private final Gate gate;
  private final Tile tile;
  private final Pane pane;
  private final Runbook runbook;
  private final List<Progress> steps = new ArrayList<>();
  private final Runnable changed;
  private final Consumer<Walkthrough> ended;
  private final Lookout lookout;
  private final Steps.Work work;
  private @Nullable Consumer<Answer> withdraw;
  private Phase phase = Phase.WAITING;
  private Optional<String> host;
  private String remark = "";
  private int current;

  /** How many of the current step's commands have had a row. */
  private int seen;

  /** How many commands the last batch had. */
  private int sent;

  private boolean declined;
  private boolean dryRun;
  private boolean stopped;
  private long revision;
  private long turn;

  Walkthrough(
      EventLoop loop,
      Gate gate,
      Tile tile,
      Runbook runbook,
      Runnable changed,
      Consumer<Walkthrough> ended) {
    this.gate = gate;
    this.tile = tile;
    this.runbook = runbook;
    this.changed = changed;
    this.ended = ended;
    pane = tile.pane();
    host = pane.host();
    runbook.steps().forEach(step -> steps.add(new Progress(step)));
    lookout =
        new Lookout(loop, gate, pane, () -> steps.subList(current, steps.size()), this::judged);
    work = pane.steps().begin(() -> stop(Answer.CLOSED));
  }

  public Runbook runbook() {
    return runbook;
  }

  public Tile tile() {
    return tile;
  }

  public List<Progress> steps() {
    return Collections.unmodifiableList(steps);
  }

  /** The index of the current step, which is past the last once all are finished. */
  public int current() {
    return current;
  }

  public Progress now() {
    return steps.get(current);
  }

  public Phase phase() {
    return phase;
  }

  /** Whether the current step can be run, skipped or edited. */
  public boolean atRest() {
    return !stopped && phase != Phase.RUNNING && phase != Phase.FINISHED;
  }

  /** A sentence on the current step, or nothing. It may hold text from the file. */
  public String remark() {
    return dryRun && phase == Phase.WAITING ? DRY_RUN : remark;
  }

  /** Differs whenever anything to show does. */
  public long revision() {
    return revision;
  }

  /** Differs whenever a key would mean something else. */
  public long turn() {
    return turn;
  }

  /** Runs the current step, or what is left of it. Only ever call this for a key press. */
  public void run() {
    if (!atRest()) {
      return;
    }
    String obstacle = now().step().obstacle().orElse(null);
    if (obstacle != null) {
      enter(phase, "Edit this step first: " + obstacle);
    } else {
      now().setMark(Mark.AHEAD);
      seen = now().finished();
      declined = false;
      enter(Phase.RUNNING, "Waiting for an empty prompt…");
      judged();
    }
  }

  public void skip() {
    if (atRest()) {
      if (!declined) {
        seen = now().finished();
      }
      writeOff(Answer.SKIP);
      advance(Mark.SKIPPED);
    }
  }

  /** Takes a person's word that a batch with no exit code has succeeded, and runs nothing. */
  public void goOn() {
    if (phase == Phase.UNSURE && !finishBatch()) {
      enter(Phase.WAITING, "");
    }
  }

  /** Puts text in the place of the current step's commands that are left. */
  public void edit(String text) {
    if (!atRest()) {
      return;
    }
    Step edited = now().step().edit(text);
    if (edited.commands().isEmpty()) {
      enter(phase, "The edit had no command, so it was dropped");
      return;
    }
    steps.set(current, new Progress(edited));
    seen = 0;
    declined = false;
    enter(Phase.WAITING, "");
  }

  /** Ends the runbook. A command that is running is left to finish. */
  public void stop() {
    stop(Answer.CANCEL);
  }

  private void stop(Answer how) {
    if (!stopped) {
      decline(how);
      stopped = true;
      work.end();
      ended.accept(this);
    }
  }

  /** Declines the step if it waits. The runbook keeps its place, and the step can still be run. */
  void setAside(String because) {
    if (phase == Phase.WAITING && !declined) {
      decline(Answer.CLOSED);
      enter(Phase.WAITING, "Declined, because " + because);
    } else if (withdraw != null) {
      withdraw.accept(Answer.CLOSED);
    }
  }

  /** The pane or the rules may have changed. */
  void stir() {
    if (dryRun != gate.controls().dryRun()) {
      dryRun = !dryRun;
      touch();
    }
    if (!pane.host().equals(host)) {
      moved();
    }
    if (atRest()) {
      lookout.look();
    }
  }

  /** A step that was meant for one host must not slip through to another, or to this machine. */
  private void moved() {
    Optional<String> before = host;
    host = pane.host();
    if (withdraw != null) {
      withdraw.accept(Answer.CLOSED);
    } else if (phase == Phase.WAITING && before.isPresent()) {
      enter(phase, "The pane has left " + before.get());
    }
  }

  private void decline(Answer how) {
    if (withdraw != null) {
      withdraw.accept(how);
    }
    if (phase != Phase.FINISHED) {
      writeOff(how);
    }
  }

  private void writeOff(Answer how) {
    String unseen = now().step().textFrom(seen);
    if (!unseen.isEmpty()) {
      Request prompt = pane.steps().whereabouts();
      var _ = gate.decline(Lookout.request(prompt, unseen, prompt.surroundings()), how);
    }
    seen = now().step().commands().size();
    declined = true;
  }

  /**
   * Where a batch ends is the forecast's to say, so a step that is to run waits for a fresh one.
   */
  private void judged() {
    touch();
    if (stopped || phase != Phase.RUNNING || withdraw != null || !lookout.upToDate()) {
      return;
    }
    Forecast.Batch batch = requireNonNull(now().outlook()).batches().getFirst();
    sent = batch.commands().size();
    seen = now().finished() + sent;
    var job = pane.steps().run(Job.ofBlock(batch.text()));
    host = pane.host();
    withdraw = job::decline;
    var _ = job.asking().thenRun(() -> say("Waiting for your answer…"));
    var _ = job.started().thenRun(() -> say("Running…"));
    var _ = job.ended().thenAccept(result -> ended(batch, result));
  }

  private void ended(Forecast.Batch batch, Result result) {
    withdraw = null;
    if (stopped) {
      return;
    }
    Passage passage = result.passage();
    boolean unreported = result.ending() == Result.Ending.UNREPORTED;
    if (result.succeeded() || (unreported && batch.logsOut())) {
      if (result.exitCode().isPresent()) {
        lookout.ran(pane.destinations(), batch.text());
      }
      if (!finishBatch()) {
        judged();
      }
    } else if (unreported) {
      enter(Phase.UNSURE, "It ended with no exit code");
    } else if (result.exitCode().isPresent()) {
      fail("Failed with exit code " + result.exitCode().getAsInt());
    } else if (passage == null || result.ending() != Result.Ending.REFUSED) {
      seen -= passage == null ? sent : 0;
      fail(result.remark());
    } else {
      refused(passage);
    }
  }

  private void refused(Passage passage) {
    switch (passage.outcome()) {
      case BLOCKED -> fail("Blocked, so it did not run");
      case DRY_RUN -> {
        seen = now().finished();
        enter(Phase.WAITING, "Dry Run kept it back; it has not run");
      }
      default -> {
        declined = true;
        enter(Phase.WAITING, "Declined, so it did not run");
      }
    }
  }

  private void fail(String why) {
    now().setMark(Mark.FAILED);
    enter(Phase.FAILED, why);
  }

  /** Says whether that was the step's last. */
  private boolean finishBatch() {
    now().finish(sent);
    boolean last = now().textLeft().isEmpty();
    if (last) {
      advance(Mark.DONE);
    }
    return last;
  }

  private void advance(Mark mark) {
    now().setMark(mark);
    current++;
    seen = 0;
    declined = false;
    if (current == steps.size()) {
      work.end();
    }
    enter(current == steps.size() ? Phase.FINISHED : Phase.WAITING, "");
  }

  private void say(String news) {
    remark = news;
    touch();
  }

  private void enter(Phase next, String why) {
    phase = next;
    remark = why;
    turn++;
    touch();
  }

  private void touch() {
    revision++;
    changed.run();
  }
}
