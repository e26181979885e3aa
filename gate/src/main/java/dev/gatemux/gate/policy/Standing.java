package dev.gatemux.gate.policy;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a person has granted and refused an agent. It means nothing for other authors.
 *
 * @param project the absolute folder that the agent works in; null for the request's own folder
 * @param trusted the tools that the person allowed for the session, each an {@link AgentCall#tool}
 * @param rejected what the person rejected in this project, each an {@link AgentCall#key}
 * @param planAccepted whether the mode {@code plan} has stopped blocking changes
 * @param hooked whether the agent runs its own tools, so that gatemux never sees a step run
 */
public record Standing(
    String agent,
    Mode mode,
    @Nullable String project,
    Set<String> trusted,
    Set<String> rejected,
    boolean planAccepted,
    boolean hooked) {

  /** That of an agent about which nothing is known. */
  public static final Standing NONE = of("agent", Mode.DEFAULT, null);

  public static Standing of(String agent, Mode mode, @Nullable String project) {
    return new Standing(agent, mode, project, Set.of(), Set.of(), false, false);
  }

  public Standing withMode(Mode mode) {
    return new Standing(agent, mode, project, trusted, rejected, planAccepted, hooked);
  }

  public Standing withTrusted(Set<String> tools) {
    return new Standing(agent, mode, project, Set.copyOf(tools), rejected, planAccepted, hooked);
  }

  public Standing withRejected(Set<String> keys) {
    return new Standing(agent, mode, project, trusted, Set.copyOf(keys), planAccepted, hooked);
  }

  public Standing withPlanAccepted(boolean accepted) {
    return new Standing(agent, mode, project, trusted, rejected, accepted, hooked);
  }

  public Standing withHooked(boolean hooked) {
    return new Standing(agent, mode, project, trusted, rejected, planAccepted, hooked);
  }
}
