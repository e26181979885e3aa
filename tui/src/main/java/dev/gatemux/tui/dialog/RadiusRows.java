package dev.gatemux.tui.dialog;

import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.preview.Radius;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A blast radius in rows of text: a few for a dialog, or all of it for Preview. */
record RadiusRows(Radius radius, int cols) {
  private static final String LABEL = "Reach";
  private static final int BRIEF_NOTES = 2;
  private static final int ACTION_COLS = 8;
  private static final int MIN_NAME_COLS = 16;
  private static final int MAX_DETAIL_COLS = 18;
  private static final int SIZE_COLS = 11;
  private static final Ink WARNING = Ink.of(Hue.ORANGE);

  /** The summary and the first notes, with up to {@code samples} items, the worst first. */
  List<Line> brief(int samples) {
    List<Line> lines = summary();
    List<String> notes = radius.notes();
    notes.stream().limit(BRIEF_NOTES).forEach(note -> lines.add(Line.of(note, WARNING)));
    if (notes.size() > BRIEF_NOTES) {
      lines.add(Line.of("Preview has more such notes", WARNING));
    }
    List<Line> rows = new ArrayList<>();
    for (Line line : lines) {
      rows.addAll(Report.fact(rows.isEmpty() ? LABEL : "", line, cols));
    }
    int room = Math.max(1, cols - Report.LABEL_COLS);
    List<Radius.Item> items = radius.done() ? radius.items() : List.of();
    Stream.concat(
            items.stream().filter(item -> !item.warning().isEmpty()),
            items.stream().filter(item -> item.warning().isEmpty() && !item.detail().isEmpty()))
        .limit(samples)
        .forEach(item -> rows.add(new Line().padTo(Report.LABEL_COLS).add(row(item, room))));
    return rows;
  }

  /** {@code above}, and then everything. An item's row is made only when it is asked for. */
  List<Line> whole(List<Line> above) {
    List<Line> head = new ArrayList<>(above);
    summary().forEach(line -> head.addAll(line.wrapped(cols)));
    radius.notes().forEach(note -> head.addAll(Line.of(note, WARNING).wrapped(cols)));
    List<Radius.Item> items = radius.items();
    return new AbstractList<>() {
      @Override
      public int size() {
        return head.size() + items.size() + (radius.unlisted() > 0 ? 1 : 0);
      }

      @Override
      public Line get(int index) {
        int at = index - head.size();
        if (at < 0) {
          return head.get(index);
        }
        if (at == items.size()) {
          return Line.of("and " + Amounts.number(radius.unlisted()) + " more", Ink.MUTED);
        }
        Line action = Line.of(items.get(at).action(), Ink.MUTED).padTo(ACTION_COLS);
        return action.add(row(items.get(at), Math.max(1, cols - ACTION_COLS)));
      }
    };
  }

  private List<Line> summary() {
    List<Line> lines = new ArrayList<>();
    radius.summary().forEach(sentence -> lines.add(Line.of(sentence, Ink.STRONG)));
    if (!radius.done() && lines.isEmpty()) {
      lines.add(Line.of("Reading…", Ink.MUTED));
    } else if (!radius.done()) {
      lines.getLast().add(" …", Ink.MUTED);
    } else if (lines.isEmpty() && radius.notes().isEmpty()) {
      lines.add(Line.of("No file was found that it would touch", Ink.MUTED));
    }
    return lines;
  }

  private static Line row(Radius.Item item, int cols) {
    Line right = Line.of(item.warning().isEmpty() ? "" : "  " + item.warning(), WARNING);
    Line detail = Line.of(item.detail(), Ink.MUTED).clipped(MAX_DETAIL_COLS);
    right.padTo(right.width() + Math.max(2, SIZE_COLS - detail.width())).add(detail);
    int room = cols - right.width();
    return room < MIN_NAME_COLS ? name(item, cols) : name(item, room).padTo(room).add(right);
  }

  /** A long path gives up its first folders, because its end says most. */
  private static Line name(Radius.Item item, int cols) {
    String name = item.name();
    Line line = new Line().add(name);
    for (int slash = name.indexOf('/');
        line.width() > cols && slash >= 0 && slash < name.length() - 1;
        slash = name.indexOf('/', slash + 1)) {
      line = new Line().add("…" + name.substring(slash));
    }
    return line.clipped(cols);
  }
}
