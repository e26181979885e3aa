package dev.gatemux.tui.verbs;

import dev.gatemux.agents.run.AgentRun;
import dev.gatemux.agents.run.RunStatus;
import dev.gatemux.agents.run.Runs;
import dev.gatemux.agents.runbook.Runbooks;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.pane.PaneSpec;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's runs, which are loaded with its first agent, and the verbs that agents may use. */
final class Agents {
  /** Verbs that, as written here, neither act for a person nor show anything of a pane. */
  private static final Set<String> FOR_AGENTS =
      Set.of(
          "auto",
          "dry-run",
          "dry-run on",
          "has-session",
          "list-commands",
          "list-keys",
          "list-sessions",
          "profile",
          "start-server");

  private @Nullable Runs runs;

  Runs runs(Server server) {
    if (runs == null) {
      var people = new Attached(server.clients(), server.runbooks());
      runs =
          new Runs(
              server.loop(), server.gate(), server.sessions(), server.folders().state(), people);
    }
    return runs;
  }

  List<RunStatus> statuses() {
    return runs == null ? List.of() : runs.statuses();
  }

  boolean proposesIn(Tile tile) {
    return statuses().stream()
        .anyMatch(run -> run.plan() != null && run.plan().tile().equals(tile));
  }

  void declineWaiting() {
    if (runs != null) {
      runs.steering().declineWaiting();
    }
  }

  /** Refuses all of the commands if they come from an agent, and any is not for agents. */
  List<Command> admit(Caller caller, List<Command> commands) {
    if (runs == null || !(caller instanceof CommandLine line)) {
      return commands;
    }
    AgentRun run = runs.behind(line.process());
    if (run == null) {
      return commands;
    }
    for (Command command : commands) {
      var words = new ArrayList<>(command.arguments().words());
      words.addFirst(command.verb().name());
      if (!FOR_AGENTS.contains(String.join(" ", words))) {
        runs.steering().refused("gatemux " + PaneSpec.line(words));
        throw new VerbException(
            Clearance.BLOCKED,
            "Blocked: an agent may not use "
                + command.verb().name()
                + ", and this comes from "
                + Visible.text(run.name())
                + " or its pane. A person can, at the command prompt");
      }
    }
    return commands;
  }

  private record Attached(Clients clients, Runbooks runbooks) implements Runs.People {
    @Override
    public @Nullable Tile focus() {
      Viewer viewer = clients.toAsk(null);
      return viewer == null ? null : viewer.session().current().active();
    }

    @Override
    public void tell(String notice) {
      clients.all().forEach(viewer -> viewer.message(notice));
    }

    @Override
    public void runBegan() {
      runbooks.setAside("an agent's run started");
    }
  }
}
