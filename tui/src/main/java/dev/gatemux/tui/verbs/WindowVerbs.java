package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Launch;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Session;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Verbs that make, choose, move and end windows. */
final class WindowVerbs {
  /** How {@code -P} prints a new pane. */
  static final String NEW_PANE = "#{session_name}:#{window_index}.#{pane_index}";

  private WindowVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "new-window neww",
            "[-abdkPS] [-c start-directory] [-e environment] [-F format] [-n window-name]"
                + " [-t target-window] [shell-command ...]",
            "Open a window",
            WindowVerbs::create),
        new Verb(
            "select-window selectw",
            "[-lnpT] [-t target-window]",
            "Make a window current",
            WindowVerbs::select),
        new Verb(
            "next-window next",
            "[-a] [-t target-session]",
            "Go to the next window; -a, the next with a mark",
            call -> step(call, 1)),
        new Verb(
            "previous-window prev",
            "[-a] [-t target-session]",
            "Go to the previous window",
            call -> step(call, -1)),
        new Verb(
            "last-window last",
            "[-t target-session]",
            "Go to the window that was current before",
            WindowVerbs::last),
        new Verb(
            "rename-window renamew",
            "[-t target-window] new-name",
            "Rename a window",
            call -> call.window().rename(call.expand(call.operands().getFirst(), call.tile()))),
        new Verb(
            "move-window movew",
            "[-abdkr] [-s src-window] [-t dst-window]",
            "Move a window to an index or a session; -r renumbers",
            WindowVerbs::move),
        new Verb(
            "swap-window swapw",
            "[-d] [-s src-window] [-t dst-window]",
            "Exchange two windows",
            WindowVerbs::swap),
        new Verb(
            "resize-window resizew",
            "[-DLRU] [-x width] [-y height] [-t target-window] [adjustment]",
            "Fix a window's size",
            WindowVerbs::resize),
        new Verb(
            "break-pane breakp",
            "[-abdP] [-F format] [-n window-name] [-s src-pane] [-t dst-window]",
            "Give a pane a window of its own",
            WindowVerbs::breakPane),
        new Verb(
            "kill-window killw",
            "[-a] [-t target-window]",
            "Close a window, or with -a all the others",
            WindowVerbs::kill));
  }

  private static void create(Call call) throws IOException {
    Targets.Place place = call.targets().place(call.value('t', ""));
    Session session = place.session();
    Tile beside = session.current().active();
    String name = call.has('n') ? call.expand(call.value('n', ""), beside) : null;
    if (call.has('S') && place.index() == Targets.Place.ANY) {
      for (Window window : session.windows()) {
        if (window.name().equals(name)) {
          choose(call, window, !call.has('d'));
          return;
        }
      }
    }
    String inUse = "create window failed: index " + place.index() + " in use";
    requireFree(call, place, inUse);
    Spawn.start(
        call,
        session,
        Spawn.described(call, beside, call.run().folder()),
        launch -> open(call, place, name, launch, inUse));
  }

  private static Tile open(
      Call call, Targets.Place place, @Nullable String name, Launch launch, String inUse)
      throws IOException {
    requireFree(call, place, inUse);
    Window window = place.session().openWindow(room(call, place), launch);
    if (name != null) {
      window.rename(name);
    }
    displace(call, window, place);
    choose(call, window, !call.has('d'));
    call.printNew(window.active(), NEW_PANE);
    return window.active();
  }

  private static void requireFree(Call call, Targets.Place place, String complaint) {
    boolean givesWay = call.has('a') || call.has('b') || call.has('k');
    if (!givesWay && place.session().window(place.index()) != null) {
      throw new VerbException(complaint);
    }
  }

  /** A free index for a window that is going to a place: the place's own, or one beside it. */
  private static int room(Call call, Targets.Place place) {
    Session session = place.session();
    boolean any = place.index() == Targets.Place.ANY;
    Window there = any ? session.current() : session.window(place.index());
    if (there != null && (call.has('a') || call.has('b'))) {
      int index = there.index() + (call.has('a') ? 1 : 0);
      session.makeRoom(index);
      return index;
    }
    return there == null ? place.index() : session.freeIndex();
  }

  /** With {@code -k}, closes the window that has the place. The session is never left empty. */
  private static void displace(Call call, Window window, Targets.Place place) {
    Session session = place.session();
    Window there = session.window(place.index());
    if (there == null || there.equals(window) || call.has('a') || call.has('b')) {
      return;
    }
    boolean wasCurrent = there.equals(session.current());
    session.move(there, session.freeIndex());
    session.move(window, place.index());
    if (wasCurrent) {
      session.select(window);
    }
    there.close();
  }

  private static void choose(Call call, Window window, boolean select) {
    if (select) {
      window.session().select(window);
      call.run().focus(window.active());
    }
  }

  private static void select(Call call) {
    if (call.has('n') || call.has('p')) {
      step(call, call.has('n') ? 1 : -1);
    } else if (call.has('l') || (call.has('T') && call.window().equals(call.session().current()))) {
      last(call);
    } else {
      choose(call, call.window(), true);
    }
  }

  private static void step(Call call, int direction) {
    Session session = call.session();
    for (int places = 1; places < session.windows().size(); places++) {
      Window window = session.after(session.current(), places * direction);
      if (!call.has('a') || window.activity() || window.bell()) {
        choose(call, window, true);
        return;
      }
    }
    throw new VerbException(direction > 0 ? "no next window" : "no previous window");
  }

  private static void last(Call call) {
    choose(call, Targets.found(call.session().last(), "no last window"), true);
  }

  private static void move(Call call) {
    Targets.Place place = call.targets().place(call.value('t', ""));
    if (call.has('r')) {
      place.session().renumber();
      return;
    }
    Window window = call.tile('s').window();
    boolean same = window.equals(place.session().window(place.index()));
    requireFree(call, place, (same ? "same index: " : "index in use: ") + place.index());
    if (!same || call.has('a') || call.has('b')) {
      place.session().move(window, room(call, place));
      displace(call, window, place);
    }
    choose(call, window, !call.has('d'));
  }

  private static void swap(Call call) {
    Window source = PaneVerbs.source(call).window();
    Window target = call.window();
    if (!source.equals(target)) {
      Session.swap(source, target);
      if (call.has('d')) {
        source.session().select(source);
        if (!target.session().equals(source.session())) {
          target.session().select(target);
        }
      }
    }
  }

  private static void resize(Call call) {
    Window window = call.window();
    int most = SessionVerbs.MAX_SIZE;
    int cols = Arguments.number("width", call.value('x', "" + window.cols()), 1, most);
    int rows = Arguments.number("height", call.value('y', "" + window.rows()), 1, most);
    int step = Arguments.number("adjustment", call.arguments().operand(0, "1"), 1, most);
    cols += call.has('R') ? step : call.has('L') ? -step : 0;
    rows += call.has('D') ? step : call.has('U') ? -step : 0;
    window.options().set(Option.WINDOW_SIZE, "manual");
    window.resize(Math.min(cols, most), Math.min(rows, most));
  }

  private static void breakPane(Call call) {
    Tile tile = call.tile('s');
    Targets.Place place = call.targets().place(call.value('t', ""));
    requireFree(call, place, "index in use: " + place.index());
    boolean alone = tile.window().tiles().size() == 1;
    int index = room(call, place);
    Window window = alone ? tile.window() : place.session().breakOut(tile, index);
    if (alone) {
      place.session().move(window, index);
    }
    if (call.has('n')) {
      window.rename(call.value('n', ""));
    }
    choose(call, window, !call.has('d'));
    call.printNew(tile, NEW_PANE);
  }

  private static void kill(Call call) {
    Window target = call.window();
    target.session().windows().stream()
        .filter(window -> window.equals(target) != call.has('a'))
        .forEach(Window::close);
  }
}
