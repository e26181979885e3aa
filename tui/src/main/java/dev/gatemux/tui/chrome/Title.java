package dev.gatemux.tui.chrome;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Theme;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the border above a pane says. The label and the hold state are gatemux's own word and are
 * the last to go when room is short; the name, which a program may choose, is the first.
 *
 * @param hold {@code exact}, {@code watched} or {@code off}
 * @param marks such as {@code zoomed}
 */
public record Title(
    int index,
    String name,
    String hold,
    @Nullable String host,
    @Nullable Floor floor,
    List<String> marks,
    boolean active) {
  /** The mark of a pane that waits for an answer. */
  public static final String WAITING = "waiting";

  /** The mark of a pane in which an agent's step or plan waits, focused or not. */
  public static final String AGENT_ASKS = "agent asks";

  /** The mark of a pane that takes part in synchronized input. */
  public static final String SYNC = "SYNC";

  /** The mark of a pane that a person has handed over to an agent. */
  public static final String SHARED = "SHARED";

  private static final int MIN_NAME_COLS = 4;

  /**
   * The pieces to lay over the borders of {@code pane}.
   *
   * @param ownsFoot whether the border below is free for a ring's help, with no other title on it
   */
  public List<Surface> draw(Theme theme, Area pane, boolean ownsFoot) {
    int room = pane.cols() - 2;
    Line right = Line.of(" " + hold + " ", holdInk());
    Line left = left(room - right.width() - 1);
    if (left.width() + right.width() > room) {
      right = floor == null ? right.clipped(room) : new Line();
      left = left.clipped(room - right.width());
    }
    List<Surface> pieces = new ArrayList<>();
    int y = pane.y() - 1;
    int rightX = pane.right() - 1 - right.width();
    pieces.add(Surface.of(theme, pane.x() + 1, y, left));
    pieces.add(Surface.of(theme, rightX, y, right));
    if (floor != null) {
      Line help = floor.help(room - left.width() - right.width() - 3);
      Line fuller = floor.help(room);
      if (ownsFoot && help.width() < fuller.width()) {
        pieces.add(Surface.of(theme, pane.right() - 1 - fuller.width(), pane.bottom(), fuller));
      } else {
        pieces.add(Surface.of(theme, rightX - 2 - help.width(), y, help));
      }
    }
    return pieces;
  }

  private Line left(int room) {
    Line line = floor == null ? new Line() : floor.pill();
    Line tail = new Line();
    for (String mark : marks) {
      if (mark.equals(SYNC) || mark.equals(SHARED) || mark.equals(AGENT_ASKS)) {
        Hue hue = mark.equals(AGENT_ASKS) ? Hue.ORANGE : Hue.PURPLE;
        line.add(line.width() == 0 ? "" : " ").add(Labels.pill(mark, hue));
        continue;
      }
      tail.add(" ").add(Labels.pill(mark, mark.equals(WAITING) ? Hue.ORANGE : Hue.NONE));
    }
    line.add(" " + index, active ? Ink.KEY : Ink.MUTED);
    if (host != null) {
      int spare = Math.max(MIN_NAME_COLS, room - line.width() - 2);
      line.add(" ").add(Line.of(host, Ink.STRONG).clipped(spare));
    }
    int spare = room - line.width() - tail.width() - (host == null ? 2 : 4);
    if (spare >= MIN_NAME_COLS && !name.isEmpty()) {
      Ink ink = active && host == null ? Ink.STRONG : Ink.MUTED;
      line.add(host == null ? " " : " · ", Ink.MUTED).add(Line.of(name, ink).clipped(spare));
    }
    return (line.width() + tail.width() < room ? line.add(tail) : line).add(" ");
  }

  private Ink holdInk() {
    return switch (hold) {
      case "exact" -> Ink.of(Hue.GREEN);
      case "watched" -> Ink.of(Hue.ORANGE);
      default -> Ink.MUTED;
    };
  }
}
