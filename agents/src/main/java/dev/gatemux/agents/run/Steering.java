package dev.gatemux.agents.run;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.panes.session.Tile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What verbs do to runs, each change with its row. An author of {@link Author#TYPED} is a person's
 * key press. Anyone else may tighten, but what they would loosen waits for such a key.
 */
public final class Steering {
  private final Runs runs;

  Steering(Runs runs) {
    this.runs = runs;
  }

  /** The run that a pane belongs to; else the latest in its window, its session, or anywhere. */
  public @Nullable AgentRun near(@Nullable Tile tile, Predicate<AgentRun> wanted) {
    List<Predicate<Tile>> circles =
        tile == null
            ? List.of()
            : List.of(
                tile::equals,
                each -> each.window().equals(tile.window()),
                each -> each.window().session().equals(tile.window().session()));
    Predicate<AgentRun> candidate = wanted.and(AgentRun::live);
    for (Predicate<Tile> circle : circles) {
      AgentRun found = runs.latest(candidate.and(run -> run.panes().stream().anyMatch(circle)));
      if (found != null) {
        return found;
      }
    }
    AgentRun live = runs.latest(candidate);
    return live != null ? live : runs.latest(wanted.and(run -> !run.stopped));
  }

  /** Completes with whether the mode was set. */
  public CompletableFuture<Boolean> setMode(AgentRun run, Mode mode, Author by) {
    List<AgentRun> all = sameAgent(run);
    if (all.stream().allMatch(each -> each.mode == mode)) {
      return CompletableFuture.completedFuture(true);
    }
    return change(
        by,
        all.stream().anyMatch(each -> Modes.loosens(each.mode, mode)),
        "Change the mode of " + run.name + " from " + run.mode.word() + " to " + mode.word() + "?",
        modeRow(run, mode),
        () -> all.forEach(each -> each.mode = mode));
  }

  static String modeRow(AgentRun run, Mode mode) {
    return "mode: " + mode.word() + " (" + run.name + ")";
  }

  /** Declines what waits, interrupts what runs, and refuses every later call. */
  public void stop(AgentRun run, Author by) {
    sameAgent(run).forEach(runs::stop);
    runs.log("agent stopped: " + run.name, Outcome.RAN, by);
  }

  /** An agent with both an MCP server and a hook has a run for each. */
  private List<AgentRun> sameAgent(AgentRun run) {
    int process = run.presence.process();
    return runs.all().stream()
        .filter(each -> each.equals(run) || (process != 0 && each.presence.process() == process))
        .toList();
  }

  /** Whether an agent itself runs in a pane. Keys sent there could answer that agent's prompts. */
  public boolean hostsAgent(Tile tile) {
    return runs.latest(run -> tile.equals(run.home) && run.presence.process() != 0) != null;
  }

  /** Completes with whether the pane was handed over. */
  public CompletableFuture<Boolean> share(AgentRun run, Tile tile, Author by) {
    String pane = "%" + tile.id() + tile.pane().host().map(host -> " on " + host).orElse("");
    return change(
        by,
        true,
        "Let " + run.name + " read and work in pane " + pane + "?",
        "pane handed over: " + pane + " (" + run.name + ")",
        () -> {
          if (!run.stopped && !tile.ended() && !run.uses(tile)) {
            run.claim(tile);
          }
        });
  }

  /** Returns the run that had the pane, if one had. A work pane is replaced at the next call. */
  public @Nullable AgentRun takeBack(Tile tile, Author by) {
    AgentRun run = runs.latest(each -> each.uses(tile));
    if (run != null) {
      run.release(tile);
      runs.log("pane taken back: %" + tile.id() + " (" + run.name + ")", Outcome.RAN, by);
      runs.sessions.changed();
    }
    return run;
  }

  /** Declines every step and plan that waits. */
  public void declineWaiting() {
    runs.all().forEach(run -> run.decline(_ -> true, Answer.CLOSED));
  }

  /**
   * Forgets every run's trust, and the rejections of each project that holds one of the folders.
   */
  public CompletableFuture<?> clearApprovals(List<Path> folders, Author by) {
    var projects = new ArrayList<Path>();
    for (Path folder : folders) {
      for (Path above = folder; above != null; above = above.getParent()) {
        projects.add(above);
      }
    }
    for (AgentRun run : runs.all()) {
      run.trusted.clear();
      if (projects.contains(run.project)) {
        run.rejected.clear();
      }
    }
    runs.log("approvals cleared: " + folders.getFirst(), Outcome.RAN, by);
    return runs.onDisk(
        () -> {
          for (Path project : projects) {
            runs.rejections.clear(project);
          }
          return projects;
        });
  }

  /** Writes the row of a verb that an agent was refused. */
  public void refused(String command) {
    runs.log(command, Outcome.BLOCKED, Author.AGENT);
  }

  private CompletableFuture<Boolean> change(
      Author by, boolean loosens, String question, String row, Runnable change) {
    if (loosens && by != Author.TYPED) {
      return runs.gate
          .controls()
          .requestLeave(question, row)
          .thenApply(approved -> approved && apply(change));
    }
    runs.log(row, Outcome.RAN, by);
    return CompletableFuture.completedFuture(apply(change));
  }

  private boolean apply(Runnable change) {
    change.run();
    runs.sessions.changed();
    return true;
  }
}
