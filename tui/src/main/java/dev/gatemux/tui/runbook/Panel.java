package dev.gatemux.tui.runbook;

import dev.gatemux.agents.runbook.Walkthrough;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.tui.dialog.TextArea;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Scroll;
import dev.gatemux.tui.widget.Surface;
import dev.gatemux.tui.widget.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays a runbook out, and keeps how far it is scrolled. A short list of steps stays on top, and a
 * long one scrolls with the text. While the current step is out of sight the footer repeats its
 * commands, so that Run step is never offered for something unseen.
 */
final class Panel {
  /** The list, and the repeated commands, each take this share of the rows at most. */
  private static final double MAX_SHARE = 0.4;

  /** Once the first step is over, the list gives way to the text sooner. */
  private static final double LATER_SHARE = 0.3;

  private final Walkthrough walk;
  private @Nullable Sheet sheet;
  private int top;
  private int page = 1;
  private int followed;
  private boolean wantsStep;

  Panel(Walkthrough walk) {
    this.walk = walk;
  }

  /** Scrolls if that is what the key means, and says whether it did. */
  boolean scrolls(String key) {
    switch (key) {
      case "Up" -> scroll(-1);
      case "Down" -> scroll(1);
      case "PPage" -> scroll(-page);
      case "NPage" -> scroll(page);
      case "Home" -> top = 0;
      case "End" -> top = Integer.MAX_VALUE;
      case "Right" -> wantsStep = true;
      default -> {
        return false;
      }
    }
    return true;
  }

  void scroll(int rows) {
    top = Math.clamp((long) top + rows, 0, Integer.MAX_VALUE);
  }

  void drawText(Surface surface, Area room, Footer footer, List<Line> keys) {
    if (sheet == null || sheet.cols() != room.cols()) {
      sheet = new Sheet(walk, room.cols());
      followed = 0;
      top = 0;
    }
    Sheet set = sheet;
    set.catchUp();
    int share = (int) (room.rows() * MAX_SHARE);
    boolean pinned = set.list().size() <= (walk.current() == 0 ? share : room.rows() * LATER_SHARE);
    List<Line> head = pinned ? set.list() : List.of();
    List<Line> body = new ArrayList<>();
    if (!pinned) {
      body.addAll(set.tally());
      body.addAll(set.list());
    }
    int textStart = body.size();
    body.addAll(set.text());
    if (followed != walk.current()) {
      followed = walk.current();
      top = textStart + set.leadIn();
    }
    if (wantsStep) {
      wantsStep = false;
      top = textStart + set.stepStart();
    }
    List<Line> foot = new ArrayList<>(List.of(footer.status()));
    foot.addAll(footer.message());
    foot.addAll(keys);
    int rows = Math.max(0, room.rows() - head.size() - foot.size());
    int settled = Math.min(top, Math.max(0, body.size() - rows));
    if (walk.phase() != Walkthrough.Phase.FINISHED && !set.showsStep(settled - textStart, rows)) {
      foot.addAll(1, repeated(room.cols(), Math.max(1, Math.min(share, rows / 2))));
    }
    top = draw(surface, room, head, body, top, foot);
  }

  void drawEditor(Surface surface, Area room, TextArea editor, List<Line> keys) {
    TextArea.Rows text = editor.rows(Line.of("▌", Ink.KEY), room.cols());
    List<Line> head = List.of(Line.of("Edit step " + (walk.current() + 1), Ink.STRONG), new Line());
    List<Line> foot = new ArrayList<>(List.of(Line.of("─".repeat(room.cols()), Ink.MUTED)));
    foot.addAll(keys);
    int rows = room.rows() - head.size() - foot.size();
    draw(surface, room, head, text.lines(), Math.max(0, text.cursor() - rows + 1), foot);
  }

  private List<Line> repeated(int cols, int most) {
    List<Line> commands = new StepRows(walk, walk.current(), cols).commandsLeft();
    if (commands.size() <= most) {
      return commands;
    }
    List<Line> rows = new ArrayList<>(commands.subList(0, most - 1));
    int more = commands.size() - rows.size();
    rows.add(Line.of("▌→", Ink.KEY).add(" shows " + more + " more rows", Ink.MUTED));
    return rows;
  }

  /** The foot has the first claim on rows, then the head. Returns the body's first row on show. */
  private int draw(
      Surface surface, Area room, List<Line> head, List<Line> body, int from, List<Line> foot) {
    int footRows = Math.min(foot.size(), room.rows());
    int headRows = Math.min(head.size(), room.rows() - footRows);
    int rows = room.rows() - footRows - headRows;
    int first = Math.min(from, Math.max(0, body.size() - rows));
    Scroll scroll = new Scroll();
    scroll.start(first);
    page = Math.max(1, rows - 1);
    int cols = room.cols();
    surface.lay(new Text(head, cols, null), new Area(room.x(), room.y(), cols, headRows));
    surface.lay(new Text(body, cols, scroll), new Area(room.x(), room.y() + headRows, cols, rows));
    surface.lay(
        new Text(foot.subList(foot.size() - footRows, foot.size()), cols, null),
        new Area(room.x(), room.bottom() - footRows, cols, footRows));
    return first;
  }
}
