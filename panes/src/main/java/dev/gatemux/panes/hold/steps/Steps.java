package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Question;
import dev.gatemux.panes.os.EventLoop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A pane's steps. Jobs take turns at its prompt; a step that needs no shell waits for none. */
public final class Steps {
  /** An agent's run or a runbook, for as long as it is in progress in the pane. */
  public final class Work {
    private final Runnable replaced;

    private Work(Runnable replaced) {
      this.replaced = replaced;
    }

    /** Declines what still waits, unless other work has taken this one's place. */
    public void end() {
      if (equals(work)) {
        work = null;
        declineWaiting();
      }
    }
  }

  private final EventLoop loop;
  private final Checkpoint checkpoint;
  private final Shell shell;
  private final Probe probe;
  private final Deque<Run> runs = new ArrayDeque<>();
  private final List<Ask> asks = new ArrayList<>();
  private @Nullable Work work;
  private boolean closed;

  public Steps(EventLoop loop, Checkpoint checkpoint, Shell shell) {
    this.loop = loop;
    this.checkpoint = checkpoint;
    this.shell = shell;
    probe = new Probe(loop, shell);
  }

  /**
   * Says that an agent's run or a runbook starts here, which declines the steps that wait. {@code
   * replaced} hears if another starts, or the pane closes, before this one has ended.
   */
  public Work begin(Runnable replaced) {
    Work before = work;
    Work begun = new Work(replaced);
    work = begun;
    declineWaiting();
    if (before != null) {
      before.replaced.run();
    }
    return begun;
  }

  public boolean inProgress() {
    return work != null || !runs.isEmpty();
  }

  /** Where a job would run now, as an empty line there. */
  public Request whereabouts() {
    return checkpoint.underFloor(shell.whereabouts());
  }

  /** Runs a command at the next empty prompt, local or remote, after the jobs before it. */
  public Step<Result> run(Job job) {
    List<String> hosts = runs.isEmpty() ? shell.hosts() : runs.element().hosts;
    Run run = new Run(loop, checkpoint, shell, probe, job, hosts, this::remove);
    runs.add(run);
    if (closed) {
      run.decline(Answer.CLOSED);
    } else if (runs.size() == 1) {
      run.takeTurn();
    }
    return run;
  }

  /**
   * Takes a step that the pane does not run through the gate, and raises any question here. After
   * {@code patience} that is declined.
   */
  public Step<Passage> ask(Request request, Question.Details details, @Nullable Duration patience) {
    Ask ask = new Ask(loop, checkpoint);
    asks.add(ask);
    var _ = ask.ended.whenComplete((_, _) -> asks.remove(ask));
    if (closed) {
      ask.writeOff(request, Answer.CLOSED);
    } else {
      ask.submit(request, details, patience, null);
    }
    return ask;
  }

  private void declineWaiting() {
    List.copyOf(runs).forEach(run -> run.decline(Answer.CLOSED));
    List.copyOf(asks).forEach(ask -> ask.decline(Answer.CLOSED));
  }

  /** Whether a job has the prompt, so that no other keys may go there. */
  public boolean holdsKeys() {
    return !runs.isEmpty() && runs.element().holdsKeys();
  }

  /** A person's Ctrl-C declines the job that keeps their keys back. */
  public void makeWay() {
    if (holdsKeys()) {
      runs.element().decline(Answer.CANCEL);
    }
  }

  /** The command for which a line was typed, or else the line itself. */
  public String asGiven(String line) {
    return runs.isEmpty() ? line : runs.element().asGiven(line);
  }

  /** Takes a hook's line if a job has typed it. */
  public boolean takes(Request line, Checkpoint.Outcomes hook) {
    boolean late = shell.wasTakenBack(line.text());
    if (!runs.isEmpty() && runs.element().takes(line, hook)) {
      return true;
    }
    if (late) {
      // It would pass for the person's own.
      hook.refused();
      shell.notice("That line was a step's, which has been declined");
    }
    return late;
  }

  public void output(byte[] bytes, int length) {
    if (!runs.isEmpty()) {
      runs.element().output(bytes, length);
    }
  }

  /** The hook has announced a prompt. */
  public void prompted() {
    if (!runs.isEmpty()) {
      runs.element().prompted();
    }
  }

  /** The hook has said that the last Enter entered nothing. */
  public void lengthened() {
    if (!runs.isEmpty()) {
      runs.element().lengthened();
    }
  }

  /** Another program or host may have the keys. */
  public void stir() {
    if (!runs.isEmpty()) {
      runs.element().stir();
    }
  }

  /** {@code status} is the shell's, if it has exited by itself. */
  public void close(OptionalInt status) {
    if (!closed) {
      closed = true;
      declineWaiting();
      List.copyOf(runs).forEach(run -> run.paneEnded(status));
      Work last = work;
      work = null;
      if (last != null) {
        last.replaced.run();
      }
    }
  }

  private void remove(Run run, Result result) {
    boolean hadTurn = run.equals(runs.peek());
    runs.remove(run);
    if (result.ending() == Result.Ending.NEW_PROMPT) {
      runs.forEach(next -> next.hosts = shell.hosts());
    }
    if (hadTurn && !runs.isEmpty()) {
      runs.element().takeTurn();
    }
  }
}
