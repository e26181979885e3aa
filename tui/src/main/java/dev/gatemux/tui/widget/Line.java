package dev.gatemux.tui.widget;

import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.vt.Glyphs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of styled text. All text reaches the screen through {@link #add}, which makes control,
 * bidi and invisible characters visible, so no caller can forget to.
 */
public final class Line {
  static final int NO_CARET = -1;

  private final List<Run> runs = new ArrayList<>();
  private int width;
  private int caret = NO_CARET;

  record Run(String text, int width, Ink ink, @Nullable Runnable click) {
    Run part(int start, int end) {
      String part = text.substring(start, end);
      return new Run(part, Glyphs.width(part), ink, click);
    }
  }

  public static Line of(String text, Ink ink) {
    return new Line().add(text, ink);
  }

  public Line add(String text) {
    return add(text, Ink.PLAIN);
  }

  public Line add(String text, Ink ink) {
    String shown = Visible.text(text);
    return add(new Run(shown, Glyphs.width(shown), ink, null));
  }

  public Line add(Line other) {
    if (other.caret != NO_CARET) {
      caret = width + other.caret;
    }
    for (Run run : other.runs) {
      add(run);
    }
    return this;
  }

  private Line add(Run run) {
    runs.add(run);
    width += run.width();
    return this;
  }

  /** Puts the terminal's cursor after what has been added so far. */
  public Line caret() {
    caret = width;
    return this;
  }

  int caretColumn() {
    return caret;
  }

  /** Adds spaces until the line is this wide. */
  public Line padTo(int cols) {
    return add(" ".repeat(Math.max(0, cols - width)));
  }

  /** Makes everything added so far a button. */
  public Line onClick(Runnable click) {
    runs.replaceAll(run -> new Run(run.text(), run.width(), run.ink(), click));
    return this;
  }

  /** The same text as the chosen row of a list: a bar this wide, on which only pills stand out. */
  public Line selected(int cols) {
    Line bar = new Line().add(clipped(cols)).padTo(cols);
    bar.runs.replaceAll(
        run ->
            run.ink().filled() ? run : new Run(run.text(), run.width(), Ink.SELECTED, run.click()));
    return bar;
  }

  public int width() {
    return width;
  }

  public String text() {
    StringBuilder text = new StringBuilder();
    for (Run run : runs) {
      text.append(run.text());
    }
    return text.toString();
  }

  public boolean has(Ink ink) {
    return runs.stream().anyMatch(run -> run.ink().equals(ink));
  }

  List<Run> runs() {
    return runs;
  }

  /** At most this wide, with an ellipsis in place of what was left out. */
  public Line clipped(int cols) {
    if (width <= cols) {
      return this;
    }
    Line head = new Line();
    head.caret = caret < cols ? caret : NO_CARET;
    for (Run run : runs) {
      int end = fitting(run.text(), 0, cols - 1 - head.width);
      head.add(run.part(0, end));
      if (end < run.text().length()) {
        return cols > 0 ? head.add(new Run("…", 1, run.ink(), run.click())) : head;
      }
    }
    return head;
  }

  /** Rows no wider than this that hold all of the text, broken after a space where there is one. */
  public List<Line> wrapped(int cols) {
    if (width <= cols) {
      return List.of(this);
    }
    String text = text();
    List<Line> rows = new ArrayList<>();
    int run = 0;
    int runStart = 0;
    for (int start = 0; start < text.length(); ) {
      int end = rowEnd(text, start, cols);
      Line row = new Line();
      while (start < end) {
        Run current = runs.get(run);
        int runEnd = runStart + current.text().length();
        int partEnd = Math.min(end, runEnd);
        row.add(current.part(start - runStart, partEnd - runStart));
        start = partEnd;
        if (partEnd == runEnd) {
          runStart = runEnd;
          run++;
        }
      }
      rows.add(row);
    }
    return rows;
  }

  /** Wraps after a label or bullet, and indents the later rows to match. */
  public List<Line> after(Line lead, int cols) {
    if (lead.width * 2 > cols) {
      return new Line().add(lead).add(this).wrapped(cols);
    }
    List<Line> rows = new ArrayList<>();
    for (Line row : wrapped(cols - lead.width)) {
      rows.add((rows.isEmpty() ? new Line().add(lead) : new Line().padTo(lead.width)).add(row));
    }
    return rows;
  }

  /** Sets items side by side, starting a new row when the next one does not fit. */
  public static List<Line> flow(List<Line> items, String gap, int cols) {
    List<Line> rows = new ArrayList<>();
    for (Line item : items) {
      if (rows.isEmpty() || rows.getLast().width + gap.length() + item.width > cols) {
        rows.add(new Line().add(item));
      } else {
        rows.getLast().add(gap).add(item);
      }
    }
    return rows;
  }

  private static int rowEnd(String text, int start, int cols) {
    int end = Math.max(fitting(text, start, cols), clusterEnd(text, start));
    if (end < text.length()) {
      for (int space = end - 1; space > start; space--) {
        if (text.charAt(space) == ' ') {
          return space + 1;
        }
      }
    }
    return end;
  }

  /** Where the longest stretch from {@code start} that is at most this wide ends. */
  private static int fitting(String text, int start, int cols) {
    int end = start;
    int used = 0;
    while (end < text.length()) {
      int next = clusterEnd(text, end);
      used += Glyphs.width(text.substring(end, next));
      if (used > cols) {
        break;
      }
      end = next;
    }
    return end;
  }

  private static int clusterEnd(String text, int start) {
    int end = text.offsetByCodePoints(start, 1);
    while (end < text.length() && Glyphs.width(text.codePointAt(end)) == 0) {
      end = text.offsetByCodePoints(end, 1);
    }
    return end;
  }
}
