package dev.gatemux.tui.runbook;

import dev.gatemux.agents.runbook.Progress;
import dev.gatemux.agents.runbook.Walkthrough;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The rows that stay under a runbook's text: where it stands, and what the keys do now.
 *
 * @param click takes the key that a clicked choice stands for
 */
record Footer(Walkthrough walk, int cols, Consumer<String> click) {
  private static final String GAP = "  ";

  /** The step's number and tier, on a rule. */
  Line status() {
    Line status = Line.of("─ ", Ink.MUTED);
    if (walk.phase() == Walkthrough.Phase.FINISHED) {
      status.add("Finished", Ink.of(Hue.GREEN).bold());
    } else {
      status.add("Step " + (walk.current() + 1) + " of " + walk.steps().size() + " ", Ink.STRONG);
      status.add(new StepRows(walk, walk.current(), cols).badge());
      walk.tile().pane().host().ifPresent(host -> status.add(" on ", Ink.MUTED).add(host));
    }
    return status.add(" " + "─".repeat(Math.max(0, cols - status.width() - 1)), Ink.MUTED);
  }

  List<Line> message() {
    Line message =
        switch (walk.phase()) {
          case FINISHED ->
              Line.of(
                  count(Progress.Mark.DONE) + " done, " + count(Progress.Mark.SKIPPED) + " skipped",
                  Ink.PLAIN);
          case RUNNING -> Line.of(walk.remark(), Ink.of(Hue.BLUE));
          case FAILED -> Line.of(walk.remark(), Ink.of(Hue.RED).bold());
          case WAITING, UNSURE -> Line.of(walk.remark(), Ink.of(Hue.ORANGE));
        };
    return message.width() == 0 ? List.of() : message.wrapped(cols);
  }

  List<Line> choices() {
    Line stop = choice("q", "Stop");
    Line pane = choice("Tab", "Pane");
    Line skip = choice("s", "Skip");
    Line edit = choice("e", "Edit");
    List<Line> choices =
        switch (walk.phase()) {
          case WAITING -> List.of(first("Run step"), skip, edit, stop, pane);
          case RUNNING -> List.of(stop, pane);
          case FAILED -> List.of(first("Retry"), skip, edit, stop, pane);
          case UNSURE ->
              List.of(choice("c", "Continue"), choice("Enter", "Retry"), edit, stop, pane);
          case FINISHED -> List.of(first("Close"), pane);
        };
    return Line.flow(choices, GAP, cols);
  }

  /** What stands in the choices' place while keys go to this pane or, with no keys, another. */
  List<Line> wayBack(String keys) {
    if (keys.isEmpty()) {
      return Line.of("Select this pane for Run step", Ink.MUTED).wrapped(cols);
    }
    List<Line> rows = new ArrayList<>(Line.of("Keys go to the pane", Ink.MUTED).wrapped(cols));
    rows.addAll(Line.of(keys, Ink.KEY).add(" back to the steps").wrapped(cols));
    return rows;
  }

  List<Line> editing(boolean blanks) {
    List<Line> choices = new ArrayList<>();
    choices.add(first("Save"));
    choices.add(choice("Esc", "Cancel"));
    choices.add(choice("C-j", "New line"));
    if (blanks) {
      choices.add(choice("Tab", "Next <blank>"));
    }
    return Line.flow(choices, GAP, cols);
  }

  private long count(Progress.Mark mark) {
    return walk.steps().stream().filter(step -> step.mark() == mark).count();
  }

  private Line first(String label) {
    return Line.of("Enter ", Ink.KEY)
        .add(" " + label + " ", Ink.SELECTED)
        .onClick(() -> click.accept("Enter"));
  }

  private Line choice(String key, String label) {
    return Line.of(key, Ink.KEY)
        .add(" " + label)
        .onClick(() -> click.accept(key.equals("Esc") ? "Escape" : key));
  }
}
