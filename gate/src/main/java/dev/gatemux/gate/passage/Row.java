package dev.gatemux.gate.passage;

import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Profile;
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
    List<String> rules) {

  /** What was decided on. */
  public enum Kind {
    COMMAND,
    /** A change of profile, Dry Run or rules, which {@code command} describes. */
    CHANGE
  }

  static Row of(Instant time, Decision decision, Outcome outcome) {
    Set<String> rules = new LinkedHashSet<>();
    for (Finding finding : decision.assessment().findings()) {
      rules.add(finding.rule());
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
        outcome == Outcome.DRY_RUN ? outcome.word() : decision.decidedBy().word(),
        List.copyOf(rules));
  }

  /** The same decision, as leave to run the command later. */
  Row approving(String purpose) {
    String what = purpose + ": " + command;
    return new Row(
        Kind.CHANGE, time, what, tier, outcome, author, host, folder, profile, decidedBy, rules);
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
        List.of());
  }
}
