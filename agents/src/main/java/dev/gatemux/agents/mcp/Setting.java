package dev.gatemux.agents.mcp;

import dev.gatemux.agents.checkpoint.Checkpoints;
import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.gate.policy.Mode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how {@code gatemux mcp} was started.
 *
 * @param folder the working folder, with no link in it
 * @param mode from the flag, if it was given
 * @param patience how long a step waits for a person
 */
public record Setting(
    String version,
    AgentLink.Door door,
    Checkpoints checkpoints,
    Path folder,
    Path home,
    Map<String, String> environment,
    @Nullable Mode mode,
    Duration patience) {}
