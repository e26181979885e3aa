package dev.gatemux.panes.hold.steps;

import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Standing;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A command for a pane's shell. It may have several lines, and is judged whole.
 *
 * @param standing read when the job's turn comes, so that it sees what was granted meanwhile
 * @param stopsAtFailure whether the first of its commands that fails is the last to run
 * @param timeout how long it may run, and also how long it waits for an empty prompt
 * @param patience how long its question may stand
 */
public record Job(
    String command,
    Author author,
    Supplier<Standing> standing,
    boolean stopsAtFailure,
    @Nullable Duration timeout,
    @Nullable Duration patience) {

  public static Job ofAgent(
      String command, Supplier<Standing> standing, Duration timeout, Duration patience) {
    return new Job(command, Author.AGENT, standing, false, timeout, patience);
  }

  /** A runbook's block, or what a person has made of one. It has all the time that it needs. */
  public static Job ofBlock(String block) {
    return new Job(block, Author.RUNBOOK, () -> Standing.NONE, true, null, null);
  }

  Job editedTo(String text) {
    return new Job(text, Author.TYPED, () -> Standing.NONE, stopsAtFailure, timeout, patience);
  }
}
