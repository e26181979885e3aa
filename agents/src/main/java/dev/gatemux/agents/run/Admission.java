package dev.gatemux.agents.run;

import dev.gatemux.agents.run.AgentRun.Origin;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.panes.session.Tile;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Decides which run a new link belongs to. What descends from an agent that {@code gatemux agent}
 * started joins that run, whatever its flags say. No other agent gets a laxer run than it has.
 */
final class Admission {
  private final Runs runs;
  private final Lineage caller;
  private final Opening opening;
  private final @Nullable Tile pane;
  private final Mode mode;

  Admission(Runs runs, Lineage caller, Opening opening) {
    this.runs = runs;
    this.caller = caller;
    this.opening = opening;
    pane = runs.paneOf(caller);
    mode = Objects.requireNonNullElse(opening.mode(), Mode.DEFAULT);
  }

  /** Fails with an {@link IOException} that says why there is none. */
  CompletableFuture<AgentRun> run() {
    if (!opening.folder().isAbsolute()) {
      return CompletableFuture.failedFuture(new IOException("the folder must be an absolute path"));
    }
    boolean hook = opening.kind() == Opening.Kind.HOOK;
    AgentRun parent = runs.behind(caller);
    if (parent != null) {
      boolean fromAgent = caller.under(parent.presence.process());
      if (fromAgent ? parent.origin == Origin.LAUNCHED : hook) {
        return CompletableFuture.completedFuture(parent);
      }
      if (!hook && (!fromAgent || outranks(parent))) {
        runs.log("gatemux mcp --permission-mode " + mode.word(), Outcome.BLOCKED, Author.AGENT);
        return CompletableFuture.failedFuture(
            new IOException(
                "Blocked: an agent cannot start a session of its own, and this one comes from "
                    + parent.name));
      }
    }
    AgentRun known = session();
    if (known != null) {
      return CompletableFuture.completedFuture(rejoin(known));
    }
    return runs.prepare(hook ? Origin.HOOK : Origin.MCP, opening.name(), mode, opening.folder())
        .thenApply(this::begin);
  }

  /** The MCP server that an agent starts from its own settings has a flag that its hook lacks. */
  private boolean outranks(AgentRun parent) {
    boolean fromSettings =
        parent.origin == Origin.HOOK && caller.childOf(parent.presence.process());
    return !fromSettings && (parent.stopped || Modes.loosens(parent.mode, mode));
  }

  private @Nullable AgentRun session() {
    if (opening.kind() != Opening.Kind.HOOK) {
      return null;
    }
    String name = Runs.shown(opening.name());
    return runs.latest(
        run ->
            run.origin == Origin.HOOK
                && run.name.equals(name)
                && run.session.equals(opening.session())
                && (!run.session.isEmpty() || run.project.equals(opening.folder())));
  }

  private AgentRun begin(AgentRun run) {
    // Another call of the session may have come first while the rejections were read.
    AgentRun known = session();
    if (known != null) {
      return rejoin(known);
    }
    run.session = opening.session();
    run.claimed = opening.mode();
    locate(run);
    runs.begin(run);
    return run;
  }

  /** A hook names another mode when the person has switched the agent's own. */
  private AgentRun rejoin(AgentRun run) {
    if (opening.mode() != null && mode != run.claimed) {
      run.claimed = mode;
      if (mode != run.mode) {
        run.mode = mode;
        runs.log(Steering.modeRow(run, mode), Outcome.RAN, Author.SCRIPT);
      }
    }
    locate(run);
    runs.touch(run);
    runs.sessions.changed();
    return run;
  }

  private void locate(AgentRun run) {
    run.home = pane != null ? pane : runs.sessions.inside(opening.environment());
    int outside = run.origin == Origin.MCP ? caller.namedParent() : 0;
    run.presence.called(pane != null ? caller.job(pane) : outside);
  }
}
