package dev.gatemux.dist.cli;

import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.risk.Finding;

/** A decision as {@code check} prints it for people. */
final class DecisionText {
  private DecisionText() {}

  static void print(Decision decision, boolean explain, boolean dryRun, Console console) {
    console.line(
        "%s: %s (%s)"
            .formatted(decision.verdict().word(), decision.tier().word(), decision.label()));
    console.line("  " + decision.reason());
    if (decision.call() != null) {
      console.line("  Class: " + decision.call().toolClass().word());
    }
    if (decision.host() != null) {
      HostProfile profile = decision.hostProfile();
      console.line(
          "  Host: " + decision.host() + (profile == null ? "" : " [" + profile.label() + "]"));
    }
    for (Finding finding : decision.assessment().findings()) {
      print(finding, explain, console);
    }
    if (explain) {
      console.line("");
      console.line("Checks, in order:");
      for (Step step : decision.steps()) {
        String mark = step.equals(decision.deciding()) ? "  <- decides" : "";
        console.line(row(step.check().title(), step.verdict().word(), step.reason() + mark));
      }
      console.line(row("Dry Run", dryRun ? "on" : "off", dryRun ? "nothing would be run" : ""));
    } else if (dryRun) {
      console.line("  Dry Run is on in the config, so nothing would be run");
    }
  }

  private static void print(Finding finding, boolean explain, Console console) {
    console.line("  - " + finding.message() + " [" + finding.rule() + "]");
    if (explain) {
      console.line("    " + finding.explanation());
    }
    if (finding.safer() != null) {
      console.line("    Safer: " + finding.safer());
    }
  }

  private static String row(String check, String verdict, String reason) {
    return "  %-21s %-8s %s".formatted(check, verdict, reason).stripTrailing();
  }
}
