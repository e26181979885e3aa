package dev.gatemux.tui.dialog;

import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import dev.gatemux.tui.widget.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * An agent's text. Every row of it, however it wraps, stands behind a bar that nothing of gatemux's
 * own has, so it cannot pass for a part of the dialog. A long one keeps its rows between drawings.
 */
final class Quote {
  static final int BAR_COLS = 2;
  static final int MOST_LINES = 20_000;

  private static final Ink BAR = Ink.of(Hue.PURPLE);
  private static final Ink WARNING = Ink.of(Hue.ORANGE).bold();
  private static final int MOST_NAME_COLS = 24;

  private final List<Line> lines = new ArrayList<>();
  private final long hidden;
  private final int width;
  private List<Line> rows = List.of();
  private int wrappedAt;

  private Quote(String text, Function<String, Line> style) {
    int from = 0;
    // Only a line feed ends a line. A carriage return is shown, since it is part of the file.
    while (from < text.length() && lines.size() < MOST_LINES) {
      int feed = text.indexOf('\n', from);
      int to = feed < 0 ? text.length() : feed;
      lines.add(style.apply(text.substring(from, to)));
      from = to + 1;
    }
    hidden = from < text.length() ? text.substring(from).lines().count() : 0;
    width = Text.widest(lines) + BAR_COLS;
  }

  /** Unified hunks, coloured by the first character of each line. */
  static Quote diff(String hunks) {
    return new Quote(
        hunks,
        line ->
            tabbed(
                line,
                switch (line.isEmpty() ? ' ' : line.charAt(0)) {
                  case '+' -> Ink.of(Hue.GREEN);
                  case '-' -> Ink.of(Hue.RED);
                  case '@', '\\' -> Ink.MUTED;
                  default -> Ink.PLAIN;
                }));
  }

  /** Prose, in which Markdown's headings stand out. */
  static Quote prose(String text) {
    return new Quote(
        text.replace("\r\n", "\n"),
        line -> tabbed(line, line.startsWith("#") ? Ink.STRONG : Ink.PLAIN));
  }

  private static Line tabbed(String text, Ink ink) {
    Line line = new Line();
    int from = 0;
    for (int tab = text.indexOf('\t'); tab >= 0; tab = text.indexOf('\t', from)) {
      line.add(text.substring(from, tab), ink).add("›   ", Ink.MUTED);
      from = tab + 1;
    }
    return line.add(text.substring(from), ink);
  }

  /** The columns that it needs not to wrap. */
  int width() {
    return width;
  }

  /** The warning that there is more than can be shown, if there is. */
  List<Line> shortfall(int cols) {
    String text = "Too long: the last " + Amounts.count(hidden, "line") + " cannot be shown";
    return hidden == 0 ? List.of() : note(text, cols);
  }

  List<Line> rows(int cols) {
    if (cols != wrappedAt) {
      wrappedAt = cols;
      rows = new ArrayList<>();
      for (Line line : lines) {
        wrap(line, cols);
      }
    }
    return rows;
  }

  /** A later row is marked, or an added line's tail could pass for a line that was there before. */
  private void wrap(Line line, int cols) {
    int room = cols - BAR_COLS;
    List<Line> parts = line.wrapped(Math.max(1, line.width() <= room ? room : room - 1));
    for (int i = 0; i < parts.size(); i++) {
      rows.add(barred(i == 0 ? parts.get(i) : Line.of("…", Ink.MUTED).add(parts.get(i))));
    }
  }

  /** Puts the bar before rows that were wrapped to leave room for it. */
  static List<Line> barred(List<Line> rows) {
    return rows.stream().map(Quote::barred).toList();
  }

  static Line barred(Line row) {
    return Line.of("▌ ", BAR).add(row);
  }

  /** The name that an agent gave itself, cut so that it leaves room for what follows. */
  static Line name(String agent, int cols) {
    return Line.of(agent, BAR.bold()).clipped(Math.clamp(cols / 3, 1, MOST_NAME_COLS));
  }

  /** Something that gatemux points out. */
  static List<Line> note(String text, int cols) {
    return hanging(Line.of(text, WARNING), Line.of("▲ ", WARNING), cols);
  }

  /** A sentence of ours that may quote the agent: each row starts with the label or the bar. */
  static List<Line> hanging(Line text, Line label, int cols) {
    List<Line> rows = new ArrayList<>();
    for (Line row : text.wrapped(Math.max(1, cols - label.width()))) {
      Line lead = rows.isEmpty() ? new Line().add(label) : barred(new Line()).padTo(label.width());
      rows.add(lead.add(row));
    }
    return rows;
  }
}
