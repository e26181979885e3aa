package dev.gatemux.tui.runbook;

import dev.gatemux.agents.runbook.Block;
import dev.gatemux.agents.runbook.Progress;
import dev.gatemux.agents.runbook.Walkthrough;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;

/** A runbook set at one width: the list of its steps, and its text with the steps in place. */
final class Sheet {
  private final Walkthrough walk;
  private final int cols;

  /** Each block's rows. The text never changes, so it is wrapped once. */
  private final List<List<Line>> wrapped;

  private final List<Line> list = new ArrayList<>();
  private final List<Line> text = new ArrayList<>();
  private long revision = -1;
  private int leadIn;
  private int stepStart;
  private int stepEnd;

  Sheet(Walkthrough walk, int cols) {
    this.walk = walk;
    this.cols = cols;
    wrapped = walk.runbook().blocks().stream().map(block -> Prose.rows(block, cols)).toList();
  }

  int cols() {
    return cols;
  }

  void catchUp() {
    if (revision != walk.revision()) {
      revision = walk.revision();
      setList();
      setText();
    }
  }

  List<Line> list() {
    return list;
  }

  List<Line> text() {
    return text;
  }

  /** The row of the text where what leads up to the current step starts. */
  int leadIn() {
    return leadIn;
  }

  /** Whether all of the current step's commands lie within these rows of the text. */
  boolean showsStep(int top, int rows) {
    return stepStart >= top && stepEnd <= top + rows;
  }

  int stepStart() {
    return stepStart;
  }

  /** How many steps there are of each tier, worst first, for a list too long to take in. */
  List<Line> tally() {
    List<Line> counts = new ArrayList<>();
    for (Tier tier : List.of(Tier.values()).reversed()) {
      long count =
          walk.steps().stream()
              .map(Progress::outlook)
              .filter(outlook -> outlook != null && outlook.tier() == tier)
              .count();
      if (count > 0) {
        counts.add(Labels.badge(tier).add(" ×" + count));
      }
    }
    return Line.flow(counts, "  ", cols);
  }

  private void setList() {
    list.clear();
    for (int index = 0; index < walk.steps().size(); index++) {
      list.add(new StepRows(walk, index, cols).listed());
    }
    int leftOut = walk.runbook().leftOut().size();
    if (leftOut > 0) {
      String blocks = leftOut == 1 ? " other block" : " other blocks";
      list.add(Line.of("Left out: " + leftOut + blocks, Ink.MUTED).clipped(cols));
    }
    list.add(Line.of("─".repeat(cols), Ink.MUTED));
  }

  private void setText() {
    text.clear();
    List<Block> blocks = walk.runbook().blocks();
    for (int at = 0; at < blocks.size(); at++) {
      Block block = blocks.get(at);
      if (at > 0 && !(block instanceof Block.Prose prose && prose.joined())) {
        text.add(new Line());
      }
      int start = text.size();
      text.addAll(wrapped.get(at));
      if (block instanceof Block.StepHere(int index)) {
        StepRows step = new StepRows(walk, index, cols);
        text.addAll(step.inFull());
        if (index == walk.current()) {
          stepStart = start;
          stepEnd = text.size();
        }
        if (index < walk.current()) {
          leadIn = text.size() + 1;
        } else {
          text.addAll(step.remarks());
        }
      }
    }
  }
}
