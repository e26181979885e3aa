package dev.gatemux.tui.chrome;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;

/**
 * What a first start says. It has no box and no choices, and none of the words that the strip and
 * the dialogs use for a tier or a verdict, so neither a person nor a program takes it for either.
 *
 * @param help the keys that list all keys; likewise {@code choose} for the profile menu
 */
public record Greeting(
    Profile profile, boolean dryRun, String prefix, String help, String choose, String detach) {
  private static final int INDENT = 1;

  /** The whole text, along the bottom of a pane. It may be taller than the pane. */
  public Surface draw(Theme theme, Area pane) {
    int cols = Math.max(1, pane.cols() - 2 * INDENT);
    List<Line> rows = new ArrayList<>();
    rows.addAll(
        Line.of("Welcome to gatemux.", Ink.STRONG)
            .add(" It checks each command before it runs.")
            .wrapped(cols));
    rows.addAll(new Line().add("Your profile, ").add(meaning(", ")).add(".").wrapped(cols));
    if (dryRun) {
      rows.addAll(new Line().add("For now commands are only logged, and none runs.").wrapped(cols));
    }
    List<Line> keys =
        List.of(
            key(help, "all keys"),
            key(choose, "change profile"),
            key(detach, "leave it running"),
            key("exit", "close"));
    rows.addAll(Line.flow(keys, "   ", cols));
    if (prefix.startsWith("C-")) {
      String how = prefix + " means Ctrl-" + prefix.substring(2);
      rows.addAll(Line.of(how + ". Let go before the next key.", Ink.MUTED).wrapped(cols));
    }
    Area area = new Area(pane.x() + INDENT, pane.bottom() - rows.size(), cols, rows.size());
    Surface surface = new Surface(theme, area);
    for (int y = 0; y < rows.size(); y++) {
      surface.put(area.x(), area.y() + y, rows.get(y));
    }
    return surface;
  }

  /** One row, for the border under a pane that has no room. */
  public Surface drawBrief(Theme theme, Area pane) {
    Line row = new Line().add(" ").add(key(detach, "leaves · ")).add(meaning(" ")).add(" ");
    return Surface.of(theme, pane.x(), pane.bottom(), row.clipped(pane.cols()));
  }

  private Line meaning(String gap) {
    return Line.of(profile.title(), Ink.STRONG).add(gap + profile.meaning());
  }

  private static Line key(String keys, String does) {
    return Line.of(keys, Ink.KEY).add(" " + does);
  }
}
