package dev.gatemux.tui.verbs;

import dev.gatemux.agents.run.AgentRun;
import dev.gatemux.agents.run.Steering;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Verbs that start and steer agents. Each means the run that is nearest to its pane. */
final class AgentVerbs {
  static final int BAD_INPUT = 2;

  private AgentVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "agent",
            "[stop|--permission-mode=MODE|--plan|--dangerously-skip-permissions] [command ...]",
            "Open your agent beside a work pane, or stop its run",
            AgentVerbs::agent),
        new Verb(
            "auto",
            "[-t target-pane] [off|on|full]",
            "Show an agent's mode, or set it to default, auto or bypassPermissions",
            AgentVerbs::auto),
        new Verb(
            "share-pane",
            "[-ou] [-t target-pane]",
            "Hand a pane over to an agent; -u takes it back, and -o does whichever applies",
            AgentVerbs::share));
  }

  private static void agent(Call call) {
    List<String> words = call.operands();
    if (words.isEmpty() || !words.getFirst().equals("stop")) {
      AgentStart.from(call);
      return;
    }
    if (words.size() > 1) {
      throw new VerbException(BAD_INPUT, "agent stop takes no arguments");
    }
    AgentRun run = nearest(call);
    steering(call).stop(run, author(call));
    tell(call, "Stopped the run of " + run.name());
  }

  private static void auto(Call call) {
    if (call.operands().isEmpty()) {
      call.print(nearest(call).mode().word());
      return;
    }
    Mode mode =
        switch (call.operands().getFirst()) {
          case "off" -> Mode.DEFAULT;
          case "on" -> Mode.AUTO;
          case "full" -> Mode.BYPASS_PERMISSIONS;
          case String other -> throw GateVerbs.usage(other, "off, on or full");
        };
    CompletableFuture<Boolean> set = steering(call).setMode(nearest(call), mode, author(call));
    GateVerbs.awaitPerson(call, set, "A laxer mode");
  }

  private static void share(Call call) {
    Tile tile = call.tile();
    Steering steering = steering(call);
    AgentRun had = call.has('u') || call.has('o') ? steering.takeBack(tile, author(call)) : null;
    if (had != null) {
      tell(call, "Took this pane back from " + had.name());
      return;
    }
    if (call.has('u')) {
      throw new VerbException("No agent has this pane");
    }
    if (steering.hostsAgent(tile) || tile.dead()) {
      throw new VerbException("Only a pane with a shell of your own can be handed over");
    }
    AgentRun run = steering.near(tile, AgentRun::takesPanes);
    if (run == null) {
      throw new VerbException("No agent is connected over MCP; gatemux agent starts one");
    }
    if (!run.uses(tile)) {
      GateVerbs.awaitPerson(call, steering.share(run, tile, author(call)), "Handing a pane over");
    }
  }

  /** For {@code approvals clear}: the project of the caller's folder, and of the run in sight. */
  static void clearApprovals(Call call) {
    Tile tile = call.tileIfAny();
    var folders = new ArrayList<Path>();
    if (call.run().viewer() == null || tile == null) {
      folders.add(call.run().folder());
    } else {
      AgentRun run = steering(call).near(tile, _ -> true);
      folders.add(run != null ? run.project() : tile.pane().folder());
      folders.add(tile.pane().folder());
    }
    call.after(
        steering(call).clearApprovals(folders, author(call)),
        _ -> tell(call, "Forgot the agents' trust, and the rejections in this project"));
  }

  private static AgentRun nearest(Call call) {
    AgentRun run = steering(call).near(call.has('t') ? call.tile() : call.tileIfAny(), _ -> true);
    if (run == null) {
      throw new VerbException("No agent is running");
    }
    return run;
  }

  private static Steering steering(Call call) {
    return call.server().agents().runs(call.server()).steering();
  }

  private static Author author(Call call) {
    return call.run().byPerson() ? Author.TYPED : Author.SCRIPT;
  }

  private static void tell(Call call, String notice) {
    if (call.run().viewer() == null) {
      call.print(notice);
    } else {
      call.run().warn(notice);
    }
  }
}
