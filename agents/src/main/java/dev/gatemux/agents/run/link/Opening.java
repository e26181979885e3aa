package dev.gatemux.agents.run.link;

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
 */
public record Opening(
    Kind kind,
    String name,
    String session,
    @Nullable Mode mode,
    Path folder,
    Map<String, String> environment,
    Duration patience) {

  /** How the agent is wired up. */
  public enum Kind {
    MCP,
    HOOK
  }
}
