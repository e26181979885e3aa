package dev.gatemux.tui.settings;

import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Trial;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.tui.dialog.FormPage;
import dev.gatemux.tui.dialog.Page;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Try a command: what the live gate would say, as it is typed. Nothing is run or logged. */
final class TrialPage {
  private static final int CHECK_COLS = 23;
  private static final int VERDICT_COLS = 9;

  private final Editor editor;
  private final Gate gate;
  private final SettingsPages.Here here;
  private final FormPage form = new FormPage("Try a command", "try");
  private final FormPage.Input command;
  private final FormPage.Input profile;
  private final FormPage.Input host;
  private final FormPage.Input author;
  private final FormPage.Input mode;
  private boolean judging;

  TrialPage(Editor editor, Gate gate, SettingsPages.Here here) {
    this.editor = editor;
    this.gate = gate;
    this.here = here;
    command = form.text("Command", "", "It is judged, and never run.");
    profile =
        form.choice(
            "Profile",
            Arrays.stream(Profile.values()).map(Profile::word).toList(),
            gate.controls().profile().word(),
            "In place of yours. Floors still hold.");
    host = form.text("Host", here.host(), "As typed in a session there; empty for this machine.");
    author =
        form.choice(
            "Author",
            Arrays.stream(Author.values()).map(Author::word).toList(),
            Author.TYPED.word(),
            "Who wants it to run.");
    mode =
        form.choice(
            "Mode",
            Arrays.stream(Mode.values()).map(Mode::word).toList(),
            Mode.DEFAULT.word(),
            "The permission mode, if the author is an agent.");
  }

  Page page() {
    return form.onEdit(this::judge).onEnter(this::judge);
  }

  private Trial trial() {
    return new Trial(command.value(), profile.value(), host.value(), author.value(), mode.value());
  }

  /** One at a time, so that fast typing builds up no queue. */
  private void judge() {
    if (judging) {
      return;
    }
    judging = true;
    Trial trial = trial();
    editor.later(
        () -> gate.decide(trial, here.surroundings()),
        decision -> {
          judging = false;
          if (trial.equals(trial())) {
            form.answer(cols -> trial.command().isEmpty() ? List.of() : rows(decision, cols));
          } else {
            judge();
          }
        });
  }

  private List<Line> rows(Decision decision, int cols) {
    Line summary = new Line().add(" ").add(Labels.badge(decision.tier()));
    summary.add(" " + decision.label(), Ink.STRONG);
    if (decision.call() != null) {
      summary.add(", " + decision.call().toolClass().word());
    }
    summary.add("  →  ");
    summary.add(decision.verdict().word(), ink(decision.verdict()).bold());
    summary.add(", decided by " + decision.decidedBy().title());
    List<Line> rows = new ArrayList<>(summary.wrapped(cols));
    for (Step step : decision.steps()) {
      boolean decides = step.equals(decision.deciding());
      Line lead =
          Line.of(
              (decides ? " ▶ " : "   ") + step.check().title(), decides ? Ink.STRONG : Ink.PLAIN);
      lead.padTo(CHECK_COLS + 1).add(step.verdict().word(), ink(step.verdict()));
      Line reason = Line.of(step.reason(), decides ? Ink.PLAIN : Ink.MUTED);
      rows.addAll(reason.after(lead.padTo(CHECK_COLS + VERDICT_COLS), cols));
    }
    Line dryRun = new Line().add("   Dry Run").padTo(CHECK_COLS + 1);
    rows.add(dryRun.add(gate.controls().dryRun() ? "on, so nothing would be run" : "off"));
    for (Finding finding : decision.assessment().findings()) {
      rows.addAll(new Line().add(finding.message()).after(Line.of(" • ", Ink.MUTED), cols));
    }
    return rows;
  }

  private static Ink ink(Verdict verdict) {
    return Ink.of(
        switch (verdict) {
          case RUN -> Hue.GREEN;
          case CONFIRM -> Hue.ORANGE;
          case BLOCK -> Hue.RED;
        });
  }
}
