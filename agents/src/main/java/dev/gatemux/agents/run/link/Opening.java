package dev.gatemux.agents.run.link;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Mode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling.
 *
 * @param name the agent's, as it gives it
 * @param session for a hook, the agent's own id of its session: calls with the same one share a run
 * @param mode from a flag, if there is one. A run that exists already keeps its own
 * @param folder absolute. The first call's is the run's project
 * @param patience how long a step waits for a person before it is declined
 * @param agentAsks whether the agent will put a question itself when it is told to
 */
public record Opening(
    Kind kind,
    String name,
    String session,
    @Nullable Mode mode,
    Path folder,
    Map<String, String> environment,
    Duration patience,
    boolean agentAsks) {

  /** The most patience that a flag may ask for, in seconds. */
  public static final int LONGEST_WAIT = 86_400;

  /** What becomes of a hook's question with nobody attached. */
  public Answer whenAlone() {
    return agentAsks ? Answer.LEFT_TO_AGENT : Answer.NOBODY;
  }

  /** How the agent is wired up. */
  public enum Kind {
    MCP,
    HOOK
  }
}
