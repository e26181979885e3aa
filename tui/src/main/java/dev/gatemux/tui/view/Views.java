package dev.gatemux.tui.view;

import dev.gatemux.agents.run.Proposal;
import dev.gatemux.agents.run.RunStatus;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.Verbs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A server's views, one for each attached client. It tells them what has changed. */
public final class Views {
  private final EventLoop loop;
  private final Sessions sessions;
  private final Verbs verbs;
  private final Gate gate;
  private final LongSupplier nanoTime;
  private final List<View> open = new CopyOnWriteArrayList<>();
  private final List<String> commandHistory = new ArrayList<>();
  private final PaneNames paneNames = new PaneNames();
  private long logClearedUpTo;

  public Views(EventLoop loop, Sessions sessions, Verbs verbs, Gate gate) {
    this(loop, sessions, verbs, gate, System::nanoTime);
  }

  Views(EventLoop loop, Sessions sessions, Verbs verbs, Gate gate, LongSupplier nanoTime) {
    this.loop = loop;
    this.sessions = sessions;
    this.verbs = verbs;
    this.gate = gate;
    this.nanoTime = nanoTime;
    Changes changes = new Changes();
    sessions.listen(changes);
    gate.controls().onChange(() -> loop.execute(changes::changed));
  }

  /** Attaches a client. Its view asks {@code link} for a redraw at once. */
  public View open(Session session, Client client, int cols, int rows, View.Link link) {
    View view = new View(this, session, client, cols, rows, link);
    open.add(view);
    verbs.attach(view);
    view.changed();
    return view;
  }

  void closed(View view) {
    open.remove(view);
    verbs.detach(view);
  }

  EventLoop loop() {
    return loop;
  }

  Sessions sessions() {
    return sessions;
  }

  Verbs verbs() {
    return verbs;
  }

  Gate gate() {
    return gate;
  }

  LongSupplier nanoTime() {
    return nanoTime;
  }

  /** The plan that waits for an answer in this pane. */
  @Nullable Proposal plan(Tile tile) {
    for (RunStatus run : verbs.runs()) {
      if (run.plan() != null && run.plan().tile().equals(tile)) {
        return run.plan();
      }
    }
    return null;
  }

  List<String> commandHistory() {
    return commandHistory;
  }

  /** The last record that the log viewer hides, or 0. */
  long logClearedUpTo() {
    return logClearedUpTo;
  }

  void clearLogUpTo(long seq) {
    logClearedUpTo = seq;
  }

  PaneNames paneNames() {
    return paneNames;
  }

  private final class Changes implements Sessions.Listener {
    @Override
    public void changed() {
      for (View view : open) {
        view.changed();
      }
    }

    @Override
    public void output(Tile tile) {
      for (View view : open) {
        view.output(tile);
      }
    }

    @Override
    public void notice(Tile tile, String text) {
      for (View view : open) {
        if (view.session().equals(tile.window().session())) {
          boolean here = tile.equals(view.active());
          view.message(here ? text : tile.window().index() + "." + tile.index() + ": " + text);
        }
      }
    }

    @Override
    public void bell(Tile tile) {
      for (View view : open) {
        if (view.session().equals(tile.window().session())) {
          view.ring();
        }
      }
    }
  }
}
