package dev.gatemux.tui.verbs;

import dev.gatemux.panes.layout.Axis;
import dev.gatemux.panes.layout.Direction;
import dev.gatemux.panes.layout.Split;
import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Sessions;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Verbs that make, choose, move and end panes. */
final class PaneVerbs {
  private static final String JOIN =
      "[-bdfhv] [-l size] [-p percentage] [-s src-pane] [-t dst-pane]";

  private PaneVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "split-window splitw",
            "[-bdfhPvZ] [-c start-directory] [-e environment] [-F format] [-l size]"
                + " [-p percentage] [-t target-pane] [shell-command ...]",
            "Split a pane: -h left and right, -v top and bottom",
            PaneVerbs::split),
        new Verb(
            "select-pane selectp",
            "[-DdeLlMmRUZ] [-T title] [-t target-pane]",
            "Make a pane active, mark it or set its title",
            call -> select(call, call.has('l'))),
        new Verb(
            "last-pane lastp",
            "[-deZ] [-t target-window]",
            "Go to the pane that was active before",
            call -> select(call, true)),
        new Verb(
            "swap-pane swapp",
            "[-dDUZ] [-s src-pane] [-t dst-pane]",
            "Exchange two panes",
            PaneVerbs::swap),
        new Verb("join-pane joinp", JOIN, "Move a pane beside another", PaneVerbs::join),
        new Verb("move-pane movep", JOIN, "The same as join-pane", PaneVerbs::join),
        new Verb(
            "respawn-pane respawnp",
            "[-k] [-c start-directory] [-e environment] [-t target-pane] [shell-command ...]",
            "Start a pane's program again; -k ends the one that runs",
            call -> respawn(call, false)),
        new Verb(
            "respawn-window respawnw",
            "[-k] [-c start-directory] [-e environment] [-t target-window] [shell-command ...]",
            "Start a window again, with one pane",
            call -> respawn(call, true)),
        new Verb(
            "kill-pane killp",
            "[-a] [-t target-pane]",
            "Close a pane, or with -a all the others in its window",
            PaneVerbs::kill));
  }

  private static void split(Call call) throws IOException {
    Tile beside = call.tile();
    Split split = split(call, beside, "no space for new pane");
    Spawn.start(
        call,
        beside.window().session(),
        Spawn.described(call, beside, call.run().folder()),
        launch -> {
          requireRoom(beside, split, "no space for new pane");
          Window window = beside.window();
          Tile tile = window.split(beside, split, launch);
          if (!call.has('d')) {
            window.select(tile);
            call.run().focus(tile);
          }
          window.zoom(call.has('Z'));
          call.printNew(tile, WindowVerbs.NEW_PANE);
          return tile;
        });
  }

  private static Split split(Call call, Tile beside, String complaint) {
    Axis axis = call.has('h') ? Axis.HORIZONTAL : Axis.VERTICAL;
    Window window = beside.window();
    int whole = axis == Axis.HORIZONTAL ? window.cols() : window.rows();
    int total = call.has('f') ? whole : beside.unzoomedArea().size(axis);
    String size = call.has('p') ? call.value('p') + "%" : call.value('l');
    int cells = size == null ? Split.HALF : Arguments.extent("size", size, total);
    var split = new Split(axis, cells, call.has('b'), call.has('f'));
    requireRoom(beside, split, complaint);
    return split;
  }

  private static void requireRoom(Tile beside, Split split, String complaint) {
    if (!alive(beside).window().hasRoom(beside, split)) {
      throw new VerbException(complaint);
    }
  }

  static Tile alive(Tile tile) {
    return Targets.found(tile.ended() ? null : tile, "can't find pane: %" + tile.id());
  }

  private static void select(Call call, boolean last) {
    Tile tile = call.tile();
    Window window = tile.window();
    Sessions sessions = call.server().sessions();
    Direction direction = direction(call);
    if (last) {
      boolean pair = window.last() == null && window.tiles().size() == 2;
      tile = Targets.found(pair ? window.after(window.active(), 1) : window.last(), "no last pane");
    } else if (direction != null) {
      tile = window.beside(tile, direction);
    }
    if (tile == null) {
      return;
    }
    if (call.has('m') || call.has('M')) {
      sessions.mark(call.has('M') || tile.equals(sessions.marked()) ? null : tile);
    } else if (call.has('d') || call.has('e')) {
      tile.setInputOff(call.has('d'));
    } else if (call.has('T')) {
      tile.setTitle(call.expand(call.value('T', ""), tile));
    } else {
      window.select(tile, call.has('Z'));
      call.run().focus(tile);
    }
  }

  static @Nullable Direction direction(Call call) {
    for (Direction direction : Direction.values()) {
      if (call.has(direction.name().charAt(0))) {
        return direction;
      }
    }
    return null;
  }

  /** What {@code -s} names; without it the marked pane, if there is one. */
  static Tile source(Call call) {
    Tile marked = call.server().sessions().marked();
    return marked != null && !call.has('s') ? marked : call.tile('s');
  }

  private static void swap(Call call) {
    Tile named = source(call);
    Tile target = call.tile();
    Window window = target.window();
    Direction direction = direction(call);
    Tile source = direction == null ? named : window.after(target, direction.forward() ? 1 : -1);
    if (source.equals(target)) {
      return;
    }
    Window other = source.window();
    Tile active = window.active();
    boolean zoomed = window.zoomed();
    Window.swap(source, target);
    if (!call.has('d')) {
      window.select(window.equals(other) ? target : source);
      other.select(target);
    } else if (window.equals(other) && (active.equals(source) || active.equals(target))) {
      window.select(source);
    }
    window.zoom(zoomed && call.has('Z'));
  }

  private static void join(Call call) {
    Tile tile = source(call);
    Tile beside = call.tile();
    if (tile.equals(beside)) {
      throw new VerbException("source and target panes must be different");
    }
    Window window = beside.window();
    window.join(tile, beside, split(call, beside, "create pane failed: pane too small"));
    if (tile.equals(call.server().sessions().marked())) {
      call.server().sessions().mark(null);
    }
    if (!call.has('d')) {
      window.select(tile);
      window.session().select(window);
      call.run().focus(tile);
    }
  }

  private static void respawn(Call call, boolean wholeWindow) throws IOException {
    Window window = call.window();
    Tile tile = wholeWindow ? window.tiles().getFirst() : call.tile();
    List<Tile> replaced = wholeWindow ? window.tiles() : List.of(tile);
    if (!call.has('k') && !replaced.stream().allMatch(Tile::dead)) {
      String kind = wholeWindow ? "window" : "pane";
      String name = call.expand(wholeWindow ? "#S:#I" : WindowVerbs.NEW_PANE, tile);
      throw new VerbException("respawn %s failed: %s %s still active".formatted(kind, kind, name));
    }
    Launch described = Spawn.described(call, tile, tile.launch().folder());
    List<String> command =
        described.command().isEmpty() ? tile.launch().command() : described.command();
    Spawn.start(
        call,
        window.session(),
        new Launch(described.folder(), command, described.environment()),
        launch -> {
          alive(tile).respawn(launch);
          replaced.stream().filter(other -> !other.equals(tile)).forEach(Tile::close);
          return tile;
        });
  }

  private static void kill(Call call) {
    Tile target = call.tile();
    target.window().tiles().stream()
        .filter(tile -> tile.equals(target) != call.has('a'))
        .forEach(Tile::close);
  }
}
