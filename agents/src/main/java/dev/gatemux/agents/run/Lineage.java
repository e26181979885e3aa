package dev.gatemux.agents.run;

import dev.gatemux.panes.os.Platform;
import dev.gatemux.panes.os.Processes.Status;
import dev.gatemux.panes.pty.Running;
import dev.gatemux.panes.session.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a caller comes from: its process and that one's ancestors.
 *
 * <p>The kernel names the caller, so it cannot pose as another. It can still cut its ties: a
 * process whose parent has ended is known by its session, and one that has left that too by a
 * variable that it inherited. One that also clears the variable is not known at all.
 */
final class Lineage {
  /** Holds a run's id in the panes that were opened for it. */
  static final String VARIABLE = "GATEMUX_AGENT_RUN";

  private static final int MOST_ANCESTORS = 256;
  private static final Set<String> AGENTS =
      Set.of("claude", "codex", "gemini", "copilot", "cursor-agent");

  /** The caller comes first. */
  private final List<Status> line = new ArrayList<>();

  /** The walk ends at the server: what started that has no say in its panes. */
  Lineage(int caller, long server) {
    for (int pid = caller; pid > 1 && pid != server && line.size() < MOST_ANCESTORS; ) {
      Status found = Platform.CURRENT.processes().status(pid);
      if (found == null) {
        break;
      }
      line.add(found);
      pid = found.parent();
    }
  }

  /** Whether the caller is that process, descends from it, or is in a group that it leads. */
  boolean under(int pid) {
    return pid != 0
        && line.stream()
            .anyMatch(each -> each.pid() == pid || each.group() == pid || each.session() == pid);
  }

  boolean in(Tile tile) {
    return !tile.ended() && !tile.dead() && under(tile.pane().pid());
  }

  boolean childOf(int pid) {
    return !line.isEmpty() && line.getFirst().parent() == pid;
  }

  /** The id of the run from whose pane the caller has its variables. */
  @Nullable String inheritedRun() {
    return line.isEmpty()
        ? null
        : new Running(line.getFirst().pid(), List.of(""), false).startedWith(VARIABLE);
  }

  /**
   * The caller's parent, or 0 unless that has the name of an agent. Any other may as well be a
   * person's script or editor.
   */
  int namedParent() {
    return line.size() > 1 && AGENTS.contains(line.get(1).name()) ? line.get(1).pid() : 0;
  }

  /** The leader of the pane's foreground job that the caller comes from, or 0. */
  int job(Tile home) {
    for (Status each : line) {
      if (each.group() == each.inFront()) {
        boolean idleShell = each.group() == home.pane().pid() && home.launch().command().isEmpty();
        return idleShell ? 0 : each.group();
      }
    }
    return 0;
  }
}
