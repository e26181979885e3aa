package dev.gatemux.agents.runbook;

import dev.gatemux.gate.passage.Gate;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server's open runbooks, at most one in a pane. The event loop's thread owns it. */
public final class Runbooks {
  private final EventLoop loop;
  private final Gate gate;
  private final Sessions sessions;
  private final Map<Tile, Walkthrough> open = new LinkedHashMap<>();
  private final Alarm settled;

  public Runbooks(EventLoop loop, Gate gate, Sessions sessions) {
    this.loop = loop;
    this.gate = gate;
    this.sessions = sessions;
    settled = new Alarm(loop, this::stir);
    sessions.listen(
        new Sessions.Listener() {
          @Override
          public void changed() {
            stirSoon();
          }
        });
    gate.controls().onChange(() -> loop.execute(this::stirSoon));
  }

  /** Opens a runbook beside a pane, in the place of any that is there. */
  public void open(Runbook runbook, Tile tile) {
    Walkthrough before = open.get(tile);
    setAside("another runbook started");
    if (before != null) {
      before.stop();
    }
    var walk = new Walkthrough(loop, gate, tile, runbook, sessions::changed, this::closed);
    open.put(tile, walk);
    tile.makeRoomAside(true);
  }

  public @Nullable Walkthrough in(Tile tile) {
    return open.get(tile);
  }

  /** Declines every step that waits. {@code because} says what has happened. */
  public void setAside(String because) {
    List.copyOf(open.values()).forEach(walk -> walk.setAside(because));
  }

  private void closed(Walkthrough walk) {
    open.remove(walk.tile());
    walk.tile().makeRoomAside(false);
  }

  /** Sessions tell of a change while it is half made. */
  private void stirSoon() {
    if (!open.isEmpty()) {
      settled.ringBy(System.nanoTime());
    }
  }

  private void stir() {
    for (Walkthrough walk : List.copyOf(open.values())) {
      if (walk.tile().ended()) {
        walk.stop();
      } else {
        walk.stir();
      }
    }
  }
}
