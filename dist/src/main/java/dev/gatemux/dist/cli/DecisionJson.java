package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.util.List;

/** A decision as the line of JSON that {@code check} prints. */
final class DecisionJson {
  private DecisionJson() {}

  static void write(Decision decision, boolean explain, boolean dryRun, JsonGenerator out)
      throws IOException {
    out.writeStartObject();
    writeFields(decision, decision.tier(), decision.assessment().findings(), explain, dryRun, out);
    out.writeEndObject();
    out.writeRaw('\n');
  }

  /** The tier and findings may be those of several commands, of which this one decides. */
  static void writeFields(
      Decision decision,
      Tier tier,
      List<Finding> findings,
      boolean explain,
      boolean dryRun,
      JsonGenerator out)
      throws IOException {
    out.writeStringField("tier", tier.word());
    out.writeStringField("verdict", decision.verdict().word());
    out.writeBooleanField("never", decision.never());
    out.writeStringField("decidedBy", decision.decidedBy().word());
    out.writeStringField("reason", decision.reason());
    out.writeStringField("label", decision.label());
    if (decision.call() != null) {
      out.writeStringField("class", decision.call().toolClass().word());
      out.writeBooleanField(
          "enterApproves",
          decision.verdict() == Verdict.CONFIRM && decision.call().enterApproves());
    }
    out.writeStringField("profile", decision.profile().word());
    out.writeStringField("host", decision.host());
    if (decision.hostProfile() != null) {
      out.writeStringField("hostLabel", decision.hostProfile().label());
    }
    if (decision.contextFloor() != null) {
      out.writeStringField("context", decision.contextFloor().context().title());
    }
    if (dryRun) {
      out.writeBooleanField("dryRun", true);
    }
    out.writeArrayFieldStart("findings");
    for (Finding finding : findings) {
      write(finding, explain, out);
    }
    out.writeEndArray();
    if (explain) {
      out.writeArrayFieldStart("checks");
      for (Step step : decision.steps()) {
        out.writeStartObject();
        out.writeStringField("check", step.check().word());
        out.writeStringField("verdict", step.verdict().word());
        out.writeStringField("reason", step.reason());
        out.writeEndObject();
      }
      out.writeEndArray();
    }
  }

  private static void write(Finding finding, boolean explain, JsonGenerator out)
      throws IOException {
    out.writeStartObject();
    out.writeStringField("rule", finding.rule());
    out.writeStringField("message", finding.message());
    out.writeStringField("tier", finding.tier().word());
    out.writeFieldName("span");
    out.writeArray(new int[] {finding.span().start(), finding.span().end()}, 0, 2);
    if (finding.safer() != null) {
      out.writeStringField("safer", finding.safer());
    }
    if (finding.source() != null) {
      out.writeStringField("file", finding.source().file());
      out.writeNumberField("line", finding.source().line());
    }
    if (explain) {
      out.writeStringField("explanation", finding.explanation());
    }
    out.writeEndObject();
  }
}
