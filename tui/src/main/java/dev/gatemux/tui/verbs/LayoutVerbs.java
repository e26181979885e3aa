package dev.gatemux.tui.verbs;

import dev.gatemux.panes.layout.Axis;
import dev.gatemux.panes.layout.Direction;
import dev.gatemux.panes.layout.Preset;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import dev.gatemux.tui.verbs.syntax.Arguments;
import dev.gatemux.tui.verbs.syntax.VerbException;
import java.util.List;

/** Verbs that change how a window is shared among its panes. */
final class LayoutVerbs {
  private LayoutVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "resize-pane resizep",
            "[-DLRUZ] [-x width] [-y height] [-t target-pane] [adjustment]",
            "Move a pane's border, or zoom it with -Z",
            LayoutVerbs::resize),
        new Verb(
            "select-layout selectl",
            "[-Enp] [-t target-pane] [layout-name]",
            "Apply one of the five layouts, or a layout string",
            LayoutVerbs::select),
        new Verb(
            "next-layout nextl",
            "[-t target-window]",
            "Apply the next of the five layouts",
            call -> step(call.window(), 1)),
        new Verb(
            "previous-layout prevl",
            "[-t target-window]",
            "Apply the previous of the five layouts",
            call -> step(call.window(), -1)),
        new Verb(
            "rotate-window rotatew",
            "[-DUZ] [-t target-window]",
            "Move every pane to the place before, or with -D after",
            LayoutVerbs::rotate));
  }

  private static void resize(Call call) {
    Tile tile = call.tile();
    Window window = tile.window();
    if (call.has('Z')) {
      boolean zoom = !window.zoomed();
      window.select(zoom ? tile : window.active());
      window.zoom(zoom);
      return;
    }
    int cells =
        Arguments.number("adjustment", call.arguments().operand(0, "1"), 1, Integer.MAX_VALUE);
    if (call.has('x')) {
      int cols = Arguments.extent("width", call.value('x', ""), window.cols());
      window.reshape(layout -> layout.setSize(tile, Axis.HORIZONTAL, cols));
    }
    if (call.has('y')) {
      int rows = Arguments.extent("height", call.value('y', ""), window.rows());
      window.reshape(layout -> layout.setSize(tile, Axis.VERTICAL, rows));
    }
    Direction direction = PaneVerbs.direction(call);
    if (direction != null) {
      window.reshape(
          layout ->
              layout.moveBorder(tile, direction.axis(), direction.forward() ? cells : -cells));
    }
  }

  private static void select(Call call) {
    Tile tile = call.tile();
    Window window = tile.window();
    String name = call.arguments().operand(0, "");
    Preset preset = name.isEmpty() ? window.preset() : Preset.named(name);
    if (call.has('n') || call.has('p')) {
      step(window, call.has('n') ? 1 : -1);
    } else if (call.has('E')) {
      window.reshape(layout -> layout.spread(tile));
    } else if (preset != null) {
      window.arrange(preset);
    } else if (!name.isEmpty()) {
      try {
        window.setLayout(name);
      } catch (IllegalArgumentException e) {
        throw new VerbException(e.getMessage() + ": " + name);
      }
    }
  }

  private static void step(Window window, int places) {
    Preset[] presets = Preset.values();
    Preset last = window.preset();
    int from = last != null ? List.of(presets).indexOf(last) : places > 0 ? -1 : 0;
    window.arrange(presets[Math.floorMod(from + places, presets.length)]);
  }

  private static void rotate(Call call) {
    Window window = call.window();
    boolean zoomed = window.zoomed();
    window.rotate(call.has('D') ? 1 : -1);
    window.zoom(zoomed && call.has('Z'));
    call.run().focus(window.active());
  }
}
