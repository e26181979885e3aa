package dev.gatemux.gate.policy;

import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Tier;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The gate's verdict on a line, and all that a dialog or a row says about it. Its texts come from
 * commands and files, so show them through {@link Visible}.
 *
 * @param profile the effective profile: the strictest of the user's and of every floor
 * @param host where the line, or its worst part, would run; null for this machine
 * @param user whom ssh logs in as on that host, if known; looked up only for a dialog
 * @param folder the working folder, if known
 * @param steps what each check said, in order
 * @param call for an agent's step, its class and how it may be answered
 */
public record Decision(
    String command,
    Author author,
    Assessment assessment,
    Profile profile,
    @Nullable String host,
    @Nullable String user,
    @Nullable HostProfile hostProfile,
    ContextFloor.@Nullable Match contextFloor,
    @Nullable String folder,
    List<Step> steps,
    @Nullable AgentCall call) {

  public Decision withUser(String login) {
    return new Decision(
        command,
        author,
        assessment,
        profile,
        host,
        login,
        hostProfile,
        contextFloor,
        folder,
        steps,
        call);
  }

  /** The first of the strictest steps; the profile's, when nothing objects. */
  public Step deciding() {
    Step deciding = steps.getFirst();
    for (Step step : steps) {
      if (step.verdict().stricterThan(deciding.verdict())
          || (deciding.verdict() == Verdict.RUN && step.check() == Check.PROFILE)) {
        deciding = step;
      }
    }
    return deciding;
  }

  public Verdict verdict() {
    return deciding().verdict();
  }

  public Check decidedBy() {
    return deciding().check();
  }

  /** Why, in a sentence. For Never allowed it names the entry, its file and how to lift it. */
  public String reason() {
    return deciding().reason();
  }

  /** The tier of the badge and the row. */
  public Tier tier() {
    return assessment.tier();
  }

  /** The tier of the dialog, which a remote session does not raise. */
  public Tier dialogTier() {
    return assessment.tierBeforeRaise();
  }

  /** Whether Never allowed refuses the line. */
  public boolean never() {
    return decidedBy() == Check.NEVER && verdict() == Verdict.BLOCK;
  }

  /** What a person must type to run an Irreversible line; empty where a key is enough. */
  public Optional<String> typedWord() {
    if (dialogTier() != Tier.IRREVERSIBLE) {
      return Optional.empty();
    }
    // A host that comes from an unseen value has no name that anyone could type.
    return Optional.of(host != null && isName(host) ? host : "yes");
  }

  private static boolean isName(String host) {
    return !host.isEmpty()
        && host.chars().allMatch(c -> Character.isLetterOrDigit(c) || ".-_:%/".indexOf(c) >= 0);
  }

  /** The plain words beside the tier. */
  public String label() {
    if (never()) {
      return "Never allowed";
    }
    return switch (tier()) {
      case SAFE -> "Read-only";
      case CAUTION -> "Routine change";
      case DESTRUCTIVE, IRREVERSIBLE -> "High blast radius";
    };
  }
}
