package dev.gatemux.agents.run;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.layout.Axis;
import dev.gatemux.panes.layout.Split;
import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds room for a work pane, without ever taking the focus. */
final class WorkPanes {
  /** The least that each half must keep for a split to be worth making. */
  private static final int LEAST_COLS = 60;

  private static final int LEAST_ROWS = 8;

  /** Wide, because nobody sees it and wrapped output is harder to read back. */
  private static final int DETACHED_COLS = 200;

  private static final int DETACHED_ROWS = 50;

  /** A pager would wait for a key that no agent presses. */
  private static final List<String> PAGERS =
      List.of("PAGER", "GIT_PAGER", "MANPAGER", "SYSTEMD_PAGER");

  private final Sessions sessions;
  private final Runs.People people;

  /** The work panes of runs that are over, until a person goes into one. */
  private final List<Tile> leftovers = new ArrayList<>();

  WorkPanes(Sessions sessions, Runs.People people) {
    this.sessions = sessions;
    this.people = people;
  }

  /** A run's work pane, which is opened if it has none. */
  Tile of(AgentRun run, Map<String, String> agents) throws IOException {
    Tile tile = run.work();
    if (tile == null) {
      tile = open(run, launch(run, agents));
      run.workIn(tile);
      sessions.changed();
    }
    return tile;
  }

  /** A pane that somebody may be reading stays, until the next run in its window needs one. */
  void leave(Tile tile) {
    if (tile.ended()) {
      return;
    }
    if (tile.window().session().viewers() == 0 && !inUse(tile)) {
      tile.close();
    } else {
      leftovers.add(tile);
    }
  }

  private static boolean inUse(Tile tile) {
    return tile.window().session().attached() != null
        && tile.equals(tile.window().session().current().active());
  }

  void review() {
    leftovers.removeIf(tile -> tile.ended() || inUse(tile));
  }

  private Tile open(AgentRun run, Launch launch) throws IOException {
    Tile near = run.homeIfOpen();
    near = near != null ? near : people.focus();
    near = near != null ? near : sessions.latest();
    if (near == null) {
      return openDetached(launch);
    }
    review();
    for (Tile left : leftovers) {
      if (left.window().equals(near.window()) && left.pane().runningLine().isEmpty()) {
        left.respawn(launch);
        leftovers.remove(left);
        return left;
      }
    }
    return openIn(near.window(), launch);
  }

  /** A shell in the project, which finds the programs that the agent would. */
  static Launch launch(AgentRun run, Map<String, String> agents) {
    var variables = new HashMap<String, String>();
    PAGERS.forEach(pager -> variables.put(pager, "cat"));
    variables.put(Lineage.VARIABLE, run.id);
    if (agents.containsKey("PATH")) {
      variables.put("PATH", agents.get("PATH"));
    }
    return new Launch(run.project, List.of(), variables);
  }

  /** Halves a window's largest pane; or opens a window beside it, if that is too small. */
  private static Tile openIn(Window window, Launch launch) throws IOException {
    Tile largest =
        Collections.max(
            window.tiles().reversed(),
            Comparator.comparingInt(
                tile -> tile.unzoomedArea().cols() * tile.unzoomedArea().rows()));
    Axis axis = axis(largest.unzoomedArea());
    Session session = window.session();
    return axis == null
        ? session.openWindow(session.freeIndex(), launch).active()
        : window.split(largest, Split.inHalf(axis), launch);
  }

  private Tile openDetached(Launch launch) throws IOException {
    String name = sessions.named("agent") == null ? "agent" : null;
    Session session =
        sessions.create(name, launch.folder(), Profile.PERSONAL, DETACHED_COLS, DETACHED_ROWS);
    try {
      return session.openWindow(session.freeIndex(), launch).active();
    } catch (IOException e) {
      session.close();
      throw e;
    }
  }

  private static @Nullable Axis axis(Area area) {
    if (area.cols() > 2 * LEAST_COLS) {
      return Axis.HORIZONTAL;
    }
    return area.rows() > 2 * LEAST_ROWS ? Axis.VERTICAL : null;
  }
}
