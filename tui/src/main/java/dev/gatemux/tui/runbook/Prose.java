package dev.gatemux.tui.runbook;

import dev.gatemux.agents.runbook.Block;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;

/** The rows of a runbook's own text. None has a step's bar, so no text can pass for a step. */
final class Prose {
  private static final Line INDENT = Line.of("  ", Ink.PLAIN);

  private Prose() {}

  static List<Line> rows(Block block, int cols) {
    return switch (block) {
      case Block.Heading(int level, String text) ->
          Line.of(plain(text), level == 1 ? Ink.KEY.marked() : level == 2 ? Ink.KEY : Ink.STRONG)
              .wrapped(cols);
      case Block.Prose prose -> paragraph(prose, cols);
      case Block.Rule _ -> List.of(Line.of("─".repeat(cols), Ink.MUTED));
      case Block.LeftOut code -> leftOut(code, cols);
      case Block.StepHere _ -> List.of();
    };
  }

  /** A line of code, whose leading tabs are an indent. Any other tab shows as {@code ^I}. */
  static String untabbed(String line) {
    int tabs = 0;
    while (line.startsWith("\t", tabs)) {
      tabs++;
    }
    return "  ".repeat(tabs) + line.substring(tabs);
  }

  private static List<Line> paragraph(Block.Prose prose, int cols) {
    int margin = Math.min(prose.margin().length(), cols / 2);
    List<Line> rows = new ArrayList<>();
    for (List<Block.Words> words : prose.lines()) {
      Line line = new Line();
      for (Block.Words each : words) {
        line.add(plain(each.text()), ink(each.stress()));
      }
      for (Line row : line.wrapped(cols - margin)) {
        String lead = rows.isEmpty() ? prose.lead() : prose.margin();
        rows.add(Line.of(lead.substring(lead.length() - margin), Ink.MUTED).add(row));
      }
    }
    return rows;
  }

  private static String plain(String text) {
    return text.replace('\t', ' ').replace('\u00a0', ' ').replace('▌', '|');
  }

  private static Ink ink(Block.Stress stress) {
    return switch (stress) {
      case PLAIN -> Ink.PLAIN;
      case STRONG -> Ink.STRONG;
      case CODE -> Ink.of(Hue.PURPLE);
      case ADDRESS -> Ink.MUTED;
    };
  }

  private static List<Line> leftOut(Block.LeftOut code, int cols) {
    List<Line> rows =
        new ArrayList<>(Line.of("Not a step: " + code.what(), Ink.MUTED).wrapped(cols));
    for (String line : code.lines()) {
      rows.addAll(Line.of(plain(untabbed(line)), Ink.of(Hue.PURPLE)).after(INDENT, cols));
    }
    return rows;
  }
}
