package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Clock;

/** The user's private folder of checkpoints, with one folder for each agent session. */
public final class Checkpoints {
  /** What one checkpoint copies at most. */
  public static final long MOST_BYTES = 100_000_000;

  public static final int MOST_FILES = 10_000;

  private final Path folder;
  private final Clock clock;

  /** {@code state} is the user's state folder. */
  public Checkpoints(Path state) {
    this(state, Clock.systemUTC());
  }

  Checkpoints(Path state, Clock clock) {
    this.folder = state.resolve("checkpoints");
    this.clock = clock;
  }

  /**
   * Where one session's checkpoints go. Nothing is written before the first.
   *
   * @param session any text that is the same for all its calls, from whichever process
   */
  public Recording of(String session, String agent, Path project) {
    String id = State.holding((agent + "\n" + session).getBytes(UTF_8)).content().substring(0, 8);
    return new Recording(folder.resolve(id), agent, project, clock);
  }
}
