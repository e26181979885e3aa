package dev.gatemux.agents.run.link;

import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.policy.Mode;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server answers. */
public sealed interface Reply {
  /**
   * The run that was started or joined.
   *
   * @param run its id, which can name a file, and is never used again
   */
  record Welcome(String run, String name, Mode mode, Path project) implements Reply {}

  /**
   * What the gate made of a step. Its row is written, unless nobody could be asked.
   *
   * @param check the title of the check that decided
   * @param explanation whole sentences for the agent: what happened, by which check and why
   * @param edited the person's own version, if they changed the step before it was released
   */
  record Ruling(Result result, String check, String explanation, @Nullable String edited)
      implements Reply {
    /** How a step came out. */
    public enum Result {
      /** No check objected, and nobody was asked. */
      ALLOWED,
      /** A person said yes to this very step. */
      APPROVED,
      BLOCKED,
      /** Refused or skipped by a person, timed out, or withdrawn. */
      DECLINED,
      DRY_RUN,
      /** For a hook only: the step must ask, and nobody is attached. */
      NOBODY_TO_ASK
    }

    public boolean released() {
      return result == Result.ALLOWED || result == Result.APPROVED;
    }
  }

  /**
   * How a command ended.
   *
   * @param pane such as {@code %3}
   * @param exit null where none was reported
   * @param output plain text, which says so where it was trimmed
   */
  record Ran(Ruling ruling, Ending ending, String pane, @Nullable Integer exit, String output)
      implements Reply {
    /** Why the call is over. */
    public enum Ending {
      NOT_RUN,
      FINISHED,
      TIMED_OUT,
      CANCELLED,
      PANE_CLOSED
    }
  }

  /** A level for each path, in the order in which they were given. */
  record Readable(List<Privacy.Level> levels) implements Reply {}

  /** How far a call has come. Its real reply follows. */
  record Progress(Pending.Stage stage) implements Reply {}

  /** The panes that the agent may use. */
  record Panes(List<Pane> panes) implements Reply {}

  /**
   * One of them.
   *
   * @param id such as {@code %3}
   * @param own whether it is the work pane, rather than one that was handed over
   * @param program what runs in the foreground
   * @param host null for this machine
   * @param folder null on another host
   */
  record Pane(
      String id, boolean own, String program, @Nullable String host, @Nullable String folder) {}

  /** A pane's text. */
  record Screen(String pane, String text) implements Reply {}

  /**
   * What became of a plan.
   *
   * @param note the person's, for a plan that is sent back; otherwise why it was not accepted
   */
  record Plan(Choice choice, String note) implements Reply {
    /** A plan that nobody answers in time counts as cancelled. */
    public enum Choice {
      ACCEPTED,
      REVISE,
      CANCELLED
    }
  }

  /** The call was not taken. {@link AgentLink} turns this into a failed future. */
  record Failure(String message) implements Reply {}
}
