package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.AgentCall;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.ToolClass;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One decision, for the audit log. Its secrets are not yet masked: the recorder does that.
 *
 * @param rules the ids of the findings, worst first
 */
public record Row(
    Kind kind,
    Instant time,
    String command,
    Tier tier,
    Outcome outcome,
    Author author,
    @Nullable String host,
    @Nullable String folder,
    Profile profile,
    String decidedBy,
    List<String> rules,
    @Nullable Agent agent) {

  /**
   * What a row keeps of an agent's step.
   *
   * @param how an {@link Answer#how}; for a step that ran unasked, {@link AgentCall#unasked}; else
   *     the word of the check that stopped it
   */
  public record Agent(
      String name, String tool, ToolClass toolClass, @Nullable String project, String how) {}

  /** What was decided on. */
  public enum Kind {
    COMMAND,
    /** A change of profile, Dry Run or rules, which {@code command} describes. */
    CHANGE
  }

  static Row of(Instant time, Decision decision, Outcome outcome, @Nullable Answer answer) {
    Set<String> rules = new LinkedHashSet<>();
    for (Finding finding : decision.assessment().findings()) {
      rules.add(finding.rule());
    }
    String decidedBy = outcome == Outcome.DRY_RUN ? outcome.word() : decision.decidedBy().word();
    AgentCall call = decision.call();
    Agent agent = null;
    if (call != null) {
      String how = answer != null ? answer.how() : outcome.released() ? call.unasked() : decidedBy;
      agent = new Agent(call.agent(), call.tool(), call.toolClass(), call.project(), how);
    }
    return new Row(
        Kind.COMMAND,
        time,
        decision.command(),
        decision.tier(),
        outcome,
        decision.author(),
        decision.host(),
        decision.folder(),
        decision.profile(),
        decidedBy,
        List.copyOf(rules),
        agent);
  }

  /** The same decision, as leave to run the command later. */
  Row approving(String purpose) {
    String what = purpose + ": " + command;
    return new Row(
        Kind.CHANGE,
        time,
        what,
        tier,
        outcome,
        author,
        host,
        folder,
        profile,
        decidedBy,
        rules,
        agent);
  }

  /** A change, which is typed if a key press made it and a script's otherwise. */
  public static Row change(
      Instant time, String what, Outcome outcome, Author author, Profile profile) {
    return new Row(
        Kind.CHANGE,
        time,
        what,
        Tier.SAFE,
        outcome,
        author,
        null,
        null,
        profile,
        "change",
        List.of(),
        null);
  }
}
