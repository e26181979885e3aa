package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.passage.Passage;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How a job ended.
 *
 * @param passage its row; null if it was bad input or the gate failed. After an edit it is that of
 *     the person's command.
 * @param output plain text. Where it is trimmed, a line in it says so.
 * @param remark a sentence for the job's author; empty if it exited, or if the passage says why it
 *     was refused
 */
public record Result(
    Ending ending,
    @Nullable Passage passage,
    OptionalInt exitCode,
    String output,
    boolean trimmed,
    String remark) {

  public enum Ending {
    /** It ran to its end. */
    EXITED,
    /** It was blocked, declined or kept back by Dry Run. */
    REFUSED,
    /** It is empty, unfinished or too long, or holds control characters. */
    BAD_INPUT,
    /** The pane had no shell's prompt for it. */
    BUSY,
    /** It ran too long, and was interrupted. */
    TIMED_OUT,
    /** It was interrupted by {@link Step#cancel}. */
    CANCELLED,
    /** It logged in or out, or started a shell, and that prompt is ready for the next job. */
    NEW_PROMPT,
    /** A prompt came back with no exit code, as after a person's Ctrl-C or a dropped link. */
    UNREPORTED,
    /** The pane's shell exited, or the pane was closed, while it ran. */
    PANE_ENDED
  }

  static Result notRun(Ending ending, @Nullable Passage passage, String remark) {
    return new Result(ending, passage, OptionalInt.empty(), "", false, remark);
  }

  /** Whether a runbook may go on to its next step. */
  public boolean succeeded() {
    return ending == Ending.NEW_PROMPT || (ending == Ending.EXITED && exitCode.orElse(1) == 0);
  }
}
