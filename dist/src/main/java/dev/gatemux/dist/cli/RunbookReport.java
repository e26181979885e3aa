package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.agents.runbook.Block;
import dev.gatemux.agents.runbook.Forecast;
import dev.gatemux.agents.runbook.Forecast.Outlook;
import dev.gatemux.agents.runbook.Runbook;
import dev.gatemux.agents.runbook.Step;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What {@code runbook --check} says of one file, by file and line as compilers do. */
record RunbookReport(Runbook runbook, List<Outlook> outlooks, boolean explain) {
  static RunbookReport of(Runbook runbook, Forecast forecast, boolean explain) {
    List<Outlook> outlooks = new ArrayList<>();
    for (Step step : runbook.steps()) {
      outlooks.add(forecast.next(step, 0));
    }
    return new RunbookReport(runbook, outlooks, explain);
  }

  /** All of the file's commands as one step. */
  Outlook whole() {
    return new Outlook(outlooks.stream().flatMap(step -> step.batches().stream()).toList());
  }

  void print(Console console) {
    for (Block block : runbook.blocks()) {
      if (block instanceof Block.StepHere(int index)) {
        print(index, console);
      } else if (block instanceof Block.LeftOut code) {
        console.line(at(code.line()) + "left out, not checked: " + code.what());
      }
    }
    int steps = outlooks.size();
    int leftOut = runbook.leftOut().size();
    Outlook whole = whole();
    console.line(
        "%s: %s, %s: %d %s%s"
            .formatted(
                runbook.name(),
                whole.tier().word(),
                whole.verdict().word(),
                steps,
                steps == 1 ? "step" : "steps",
                leftOut == 0 ? "" : ", " + leftOut + " left out"));
  }

  private void print(int index, Console console) {
    Step step = runbook.steps().get(index);
    Outlook outlook = outlooks.get(index);
    Step.Part worst = outlook.worst().guilty();
    String first = worst.text().lines().findFirst().orElseThrow();
    console.line(
        "%sstep %d: %s, %s: %s%s"
            .formatted(
                at(worst.line()),
                index + 1,
                outlook.tier().word(),
                outlook.verdict().word(),
                first,
                first.equals(step.textFrom(0)) ? "" : " …"));
    for (Forecast.Batch batch : outlook.batches()) {
      Decision decision = batch.decision();
      boolean stops = decision.verdict() != Verdict.RUN;
      for (Finding finding : findings(batch)) {
        if (explain || stops || finding.tier().atLeast(Tier.DESTRUCTIVE)) {
          console.line("  " + ScriptCheck.describe(finding, runbook.name()));
        }
        if (explain) {
          console.line("    " + finding.explanation());
        }
      }
      if (stops) {
        String verdict = decision.verdict().word();
        console.line("  " + at(batch.guilty().line()) + verdict + ": " + decision.reason());
      }
    }
    notes(step).forEach(note -> console.line("  note: " + note));
  }

  void writeJson(Console console, boolean dryRun) throws IOException {
    try (JsonGenerator out = console.json()) {
      out.writeStartObject();
      out.writeStringField("file", runbook.name());
      writeFields(whole(), dryRun, out);
      out.writeArrayFieldStart("steps");
      for (int index = 0; index < outlooks.size(); index++) {
        Step step = runbook.steps().get(index);
        out.writeStartObject();
        out.writeNumberField("step", index + 1);
        out.writeStringField("file", runbook.name());
        out.writeNumberField("line", step.commands().getFirst().line());
        out.writeStringField("title", step.title());
        out.writeStringField("command", step.textFrom(0));
        writeFields(outlooks.get(index), dryRun, out);
        out.writeArrayFieldStart("notes");
        for (String note : notes(step)) {
          out.writeString(note);
        }
        out.writeEndArray();
        out.writeEndObject();
      }
      out.writeEndArray();
      out.writeArrayFieldStart("leftOut");
      for (Block.LeftOut code : runbook.leftOut()) {
        out.writeStartObject();
        out.writeNumberField("line", code.line());
        out.writeStringField("what", code.what());
        out.writeEndObject();
      }
      out.writeEndArray();
      out.writeEndObject();
      out.writeRaw('\n');
    }
  }

  private void writeFields(Outlook outlook, boolean dryRun, JsonGenerator out) throws IOException {
    List<Finding> findings =
        outlook.batches().stream().flatMap(batch -> findings(batch).stream()).toList();
    DecisionJson.writeFields(
        outlook.worst().decision(), outlook.tier(), findings, explain, dryRun, out);
  }

  /** Each has the runbook's line, unless it lies in a script that the command runs. */
  private List<Finding> findings(Forecast.Batch batch) {
    return batch.decision().assessment().findings().stream()
        .map(
            finding ->
                finding.source() != null
                    ? finding
                    : finding.at(new Finding.Source(runbook.name(), batch.lineOf(finding))))
        .toList();
  }

  private static List<String> notes(Step step) {
    List<String> notes = new ArrayList<>(step.notes());
    List<String> blanks = step.placeholders();
    if (!blanks.isEmpty()) {
      notes.add("judged with plain words in the place of " + String.join(", ", blanks));
    }
    return notes;
  }

  private String at(int line) {
    return runbook.name() + ":" + line + ": ";
  }
}
