package dev.gatemux.tui.verbs;

import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.copy.CopyMode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The panes that are in copy mode. As in tmux, every client sees the same mode. */
final class CopyModes {
  private record Open(Pane pane, CopyMode mode) {}

  private final Map<Tile, Open> open = new HashMap<>();
  private final Sessions sessions;

  CopyModes(Sessions sessions) {
    this.sessions = sessions;
  }

  @Nullable CopyMode of(Tile tile) {
    Open found = open.get(tile);
    return found == null ? null : found.mode();
  }

  /** Opens the mode, unless it is open already. */
  CopyMode open(Tile tile, boolean endsAtBottom) {
    CopyMode mode = of(tile);
    if (mode == null) {
      boolean vi = tile.options().text(Option.MODE_KEYS).equals("vi");
      String separators = tile.window().session().options().text(Option.WORD_SEPARATORS);
      mode = new CopyMode(tile.pane().terminal(), vi, separators, endsAtBottom);
      open.put(tile, new Open(tile.pane(), mode));
    }
    return mode;
  }

  void close(Tile tile) {
    if (open.remove(tile) != null) {
      sessions.discarding(tile.pane().terminal());
    }
  }

  /** Lets go of panes that have been closed or started again. */
  void prune() {
    if (!open.isEmpty()) {
      open.entrySet()
          .removeIf(
              each ->
                  each.getKey().ended() || !each.getKey().pane().equals(each.getValue().pane()));
    }
  }
}
