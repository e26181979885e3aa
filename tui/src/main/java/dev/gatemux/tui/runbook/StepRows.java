package dev.gatemux.tui.runbook;

import dev.gatemux.agents.runbook.Forecast;
import dev.gatemux.agents.runbook.Progress;
import dev.gatemux.agents.runbook.Step;
import dev.gatemux.agents.runbook.Walkthrough;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;

/** How one step looks: as a row of the list, and in full in the text. */
record StepRows(Walkthrough walk, int index, int cols) {
  private static final int BADGE_COLS = 14;
  private static final Ink WARNING = Ink.of(Hue.ORANGE);

  Line listed() {
    String number = String.valueOf(index + 1);
    int digits = String.valueOf(walk.steps().size()).length();
    Line row = mark().add(" ".repeat(1 + digits - number.length()) + number + " ", Ink.MUTED);
    int badgeStart = row.width();
    Line badge = badge();
    row.add(badge).add(badge.width() < BADGE_COLS ? "" : " · ", Ink.MUTED);
    row.padTo(badgeStart + BADGE_COLS);
    Forecast.Outlook outlook = progress().outlook();
    String command =
        (outlook == null ? progress().step().commands().getFirst() : outlook.worst().guilty())
            .text();
    Ink ink = isCurrent() ? Ink.STRONG : index < walk.current() ? Ink.MUTED : Ink.PLAIN;
    return row.add(String.join(" ↵ ", command.lines().map(String::strip).toList()), ink)
        .clipped(cols);
  }

  List<Line> inFull() {
    Step step = progress().step();
    List<Line> rows = new ArrayList<>(heading().after(bar(), cols));
    int command = 0;
    for (Step.Part part : step.parts()) {
      if (part.kind() == Step.Kind.COMMAND) {
        rows.addAll(command(part, command++ < progress().finished()));
      } else {
        rows.addAll(barred(Line.of(Prose.untabbed(part.text()), Ink.MUTED), "  "));
      }
    }
    return rows;
  }

  /** The commands that Run step would run. */
  List<Line> commandsLeft() {
    return progress().step().commands().stream()
        .skip(progress().finished())
        .flatMap(part -> command(part, false).stream())
        .toList();
  }

  Line badge() {
    Forecast.Outlook outlook = progress().outlook();
    if (outlook == null) {
      return Line.of("judging…", Ink.MUTED);
    }
    Line badge = Labels.badge(outlook.tier());
    return switch (index < walk.current() ? Verdict.RUN : outlook.verdict()) {
      case RUN -> badge;
      case CONFIRM -> badge.add(" asks", WARNING);
      case BLOCK -> badge.add(" blocks", Ink.of(Hue.RED));
    };
  }

  private Line heading() {
    Line heading = Line.of("Step " + (index + 1) + " ", Ink.STRONG).add(badge());
    heading.add(progress().step().edited() ? " edited" : "", Ink.MUTED);
    return switch (progress().mark()) {
      case AHEAD -> heading;
      case DONE -> heading.add(" ").add(mark()).add(" done", Ink.MUTED);
      case SKIPPED -> heading.add(" skipped", Ink.MUTED);
      case FAILED -> heading.add(" ").add(mark()).add(" failed", Ink.of(Hue.RED));
    };
  }

  private Line mark() {
    return switch (progress().mark()) {
      case AHEAD -> Line.of(isCurrent() ? "›" : " ", Ink.KEY);
      case DONE -> Line.of("✓", Ink.of(Hue.GREEN));
      case SKIPPED -> Line.of("-", Ink.MUTED);
      case FAILED -> Line.of("✗", Ink.of(Hue.RED));
    };
  }

  private List<Line> command(Step.Part part, boolean finished) {
    Ink ink = isCurrent() && !finished ? Ink.STRONG : Ink.PLAIN;
    List<Line> rows = new ArrayList<>();
    for (String line : part.text().lines().toList()) {
      String lead = !rows.isEmpty() ? "  " : finished ? "✓ " : "$ ";
      rows.addAll(barred(Line.of(Prose.untabbed(line), ink), lead));
    }
    return rows;
  }

  /** What a person should know before they run it. */
  List<Line> remarks() {
    List<Line> remarks = new ArrayList<>();
    Step step = progress().step();
    Forecast.Outlook outlook = progress().outlook();
    if (outlook != null) {
      Decision worst = outlook.worst().decision();
      for (Finding finding : worst.assessment().findings()) {
        if (finding.tier().atLeast(Tier.DESTRUCTIVE)) {
          remarks.add(Line.of(finding.message(), Ink.of(Hue.RED)));
        }
      }
      if (worst.verdict() != Verdict.RUN) {
        remarks.add(Line.of(worst.reason(), WARNING));
      }
    }
    if (!progress().blanks().isEmpty()) {
      remarks.add(Line.of("To fill in: " + String.join(" ", progress().blanks()), WARNING));
    }
    for (String note : step.notes()) {
      remarks.add(Line.of(Character.toUpperCase(note.charAt(0)) + note.substring(1), Ink.MUTED));
    }
    return remarks.stream().flatMap(remark -> barred(remark, "! ").stream()).toList();
  }

  private List<Line> barred(Line text, String lead) {
    return text.after(Line.of(lead, Ink.MUTED), Math.max(1, cols - bar().width())).stream()
        .map(row -> bar().add(row))
        .toList();
  }

  private Line bar() {
    return Line.of("▌", isCurrent() ? Ink.KEY : Ink.MUTED);
  }

  private boolean isCurrent() {
    return index == walk.current();
  }

  private Progress progress() {
    return walk.steps().get(index);
  }
}
