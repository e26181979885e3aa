package dev.gatemux.tui.verbs;

import dev.gatemux.agents.runbook.Runbook;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.nio.file.Path;
import java.util.List;

/** {@code runbook} opens one. No verb runs a step: that takes a key at a client. */
final class RunbookVerbs {
  private static final int BAD_INPUT = 2;

  private RunbookVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "runbook",
            "[-t target-pane] [file]",
            "Step through a Markdown file's shell blocks; with no file, go to or from its steps",
            RunbookVerbs::runbook));
  }

  private static void runbook(Call call) {
    if (call.operands().isEmpty()) {
      turnTo(call);
      return;
    }
    String name = call.operands().getFirst();
    Path file = CallerFiles.path(call, name);
    call.after(Jobs.offLoop(() -> read(file, name)), runbook -> place(call, runbook));
  }

  private static void turnTo(Call call) {
    Viewer viewer = call.run().viewer();
    if (viewer == null || !call.run().byPerson()) {
      throw new VerbException(BAD_INPUT, "runbook: there is no file; try: gatemux runbook FILE");
    }
    viewer.open(Viewer.Panel.RUNBOOK);
  }

  private static Runbook read(Path file, String name) {
    try {
      return Runbook.read(file, name);
    } catch (Runbook.Unfit e) {
      throw new VerbException(BAD_INPUT, Visible.text(String.valueOf(e.getMessage())));
    }
  }

  private static void place(Call call, Runbook runbook) {
    boolean outside =
        ClientVerbs.terminal(call) != null
            && call.server().sessions().inside(call.run().environment()) == null;
    if (outside && !call.has('t')) {
      Command session = call.server().table().read(List.of(List.of("new-session"))).getFirst();
      call.after(new Call(call.run(), session).start(), _ -> open(call, runbook));
    } else if (call.run().current() == null) {
      throw new VerbException(
          BAD_INPUT,
          "runbook: stepping through needs a terminal or a session; to judge the steps without"
              + " one, use runbook --check");
    } else {
      Tile tile = open(call, runbook);
      Session session = tile.window().session();
      boolean attaches = outside && session.viewers() == 0;
      if (attaches || call.run().byPerson()) {
        session.select(tile.window());
        tile.window().select(tile);
      }
      if (attaches) {
        ClientVerbs.show(call, session, false, false);
      }
    }
  }

  private static Tile open(Call call, Runbook runbook) {
    Tile tile = call.tile();
    if (tile.dead()) {
      throw new VerbException("runbook: the pane's program has ended");
    }
    call.server().agents().declineWaiting();
    call.server().runbooks().open(runbook, tile);
    return tile;
  }
}
