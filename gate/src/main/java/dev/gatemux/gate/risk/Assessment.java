package dev.gatemux.gate.risk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the classifier can say about a line.
 *
 * @param tier what the badge and the log show
 * @param tierBeforeRaise the tier before the raise for being typed inside a remote session; equal
 *     to {@code tier} in a local pane, and it includes the raise of a one-shot {@code ssh host cmd}
 * @param findings worst first; a safe line has none
 * @param hosts every host that the line runs a command on, logs in to or transfers with, without
 *     {@code user@} or port
 * @param logins those of {@code hosts} on which it opens an interactive session
 * @param doubt why the line could not be read in full; the verdict must then be at least confirm
 * @param dryRun the whole line again in its tools' own dry-run forms, if that is a safe line
 */
public record Assessment(
    Tier tier,
    Tier tierBeforeRaise,
    List<Finding> findings,
    List<Effect> effects,
    List<Invocation> invocations,
    List<String> hosts,
    List<String> logins,
    @Nullable String doubt,
    @Nullable String dryRun,
    Particulars particulars) {

  public Assessment withDryRun(@Nullable String line) {
    return new Assessment(
        tier,
        tierBeforeRaise,
        findings,
        effects,
        invocations,
        hosts,
        logins,
        doubt,
        line,
        particulars);
  }

  /** A line about which nothing is known but why. */
  public static Assessment doubtful(String text, String why) {
    Finding finding =
        Finding.of(
            "gate.unreadable",
            Tier.CAUTION,
            why,
            Span.all(text),
            "What cannot be read cannot be judged, so a person has to decide.");
    return new Assessment(
        Tier.CAUTION,
        Tier.CAUTION,
        List.of(finding),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        why,
        null,
        Particulars.NONE);
  }

  /** The highest tier among the findings that may block a typed line; never the session's raise. */
  public Tier blockingTier() {
    Tier highest = Tier.SAFE;
    for (Finding finding : findings) {
      if (finding.mayBlock()) {
        highest = highest.max(finding.tier());
      }
    }
    return highest;
  }
}
