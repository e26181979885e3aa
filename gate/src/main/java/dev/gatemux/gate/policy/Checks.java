package dev.gatemux.gate.policy;

import dev.gatemux.gate.link.Address;
import dev.gatemux.gate.link.Web;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The checks of the safety model, made on one line.
 *
 * <p>Each check gives a verdict of its own and the strictest wins, so no check can loosen another.
 * Within a check the same holds for each rule: {@link #stricter} is the only way in which a step is
 * replaced.
 */
public final class Checks {
  private static final String NO_MATCH = "no match";

  private final Policy policy;
  private final Situation line;
  private final Assessment assessment;
  private @Nullable Spelling spelling;

  private Checks(Policy policy, Situation line) {
    this.policy = policy;
    this.line = line;
    this.assessment = line.assessment();
  }

  public static Decision decide(Policy policy, Situation line) {
    return new Checks(policy, line).decide();
  }

  private Decision decide() {
    List<String> names = new ArrayList<>();
    for (Set<String> ofHost : line.hostNames().values()) {
      names.addAll(ofHost);
    }
    HostProfile host = policy.hostProfile(names).orElse(null);
    ContextFloor.Match context = policy.contextFloor(line.contexts()).orElse(null);
    Floor floor = effectiveProfile(host, context);

    AgentRules agent =
        line.conduct() == null ? null : new AgentRules(line.conduct(), line.standing());
    List<Step> steps = new ArrayList<>();
    steps.add(never());
    if (agent != null) {
      steps.add(agent.protectedTypes());
    }
    steps.add(assessed());
    if (line.language() == Language.LINK) {
      steps.add(link());
    }
    steps.add(profile(floor));
    steps.add(packs(floor.profile()));
    steps.add(alwaysAsk());
    AgentCall call = agent == null ? null : agent.call(steps);
    if (agent != null) {
      steps.add(agent.mode(steps));
    }
    return new Decision(
        line.command(),
        line.author(),
        assessment,
        floor.profile(),
        host(),
        null,
        host,
        context,
        line.surroundings().folder(),
        List.copyOf(steps),
        call);
  }

  /** A profile, and what brings it, for the dialog's sentence. */
  private record Floor(Profile profile, String origin) {}

  private Floor effectiveProfile(@Nullable HostProfile host, ContextFloor.@Nullable Match context) {
    Floor floor = new Floor(line.profile(), "");
    for (Pack pack : policy.packs()) {
      if (pack.floor().stricterThan(floor.profile())) {
        floor = new Floor(pack.floor(), " (the floor of " + pack.name() + ")");
      }
    }
    if (host != null && host.floor().stricterThan(floor.profile())) {
      floor = new Floor(host.floor(), " (the floor of hosts " + host.pattern() + ")");
    }
    if (context != null && context.rule().floor().stricterThan(floor.profile())) {
      floor =
          new Floor(context.rule().floor(), " (the floor of " + context.context().title() + ")");
    }
    return floor;
  }

  private Step never() {
    Step step = new Step(Check.NEVER, Verdict.RUN, NO_MATCH);
    for (Finding finding : assessment.findings()) {
      NeverGroup group = finding.never();
      if (group != null && !policy.lifted().contains(group)) {
        String entry = "\"" + group.word() + "\": " + group.covers();
        String reason =
            mayBlock(finding.mayBlock())
                ? "Never allowed covers "
                    + entry
                    + ". An administrator can lift that in "
                    + policy.systemFile()
                    + " with: sudo gatemux never lift "
                    + group.word()
                : "This may come to what Never allowed calls " + entry;
        step = stricter(step, refusal(finding.mayBlock()), reason);
      }
    }
    for (Pack pack : policy.packs()) {
      for (TextEntry entry : pack.never()) {
        Spelling.Match match = spelling().contains(entry);
        if (match != Spelling.Match.NONE) {
          step = stricter(step, refusal(match == Spelling.Match.SURE), listed(Check.NEVER, entry));
        }
      }
    }
    return step;
  }

  private Step assessed() {
    String doubt = line.doubt() != null ? line.doubt() : assessment.doubt();
    if (doubt != null) {
      return new Step(Check.ASSESSMENT, Verdict.CONFIRM, "The gate is not sure: " + doubt);
    }
    return new Step(Check.ASSESSMENT, Verdict.RUN, assessment.tier().word());
  }

  private Step link() {
    return switch (Address.ofLine(line.command())) {
      case Web _ -> new Step(Check.LINK, Verdict.CONFIRM, "A link always asks");
      case Address.File _ -> new Step(Check.LINK, Verdict.RUN, "Only its folder is shown");
      case Address.Refused(String why) -> new Step(Check.LINK, Verdict.BLOCK, why);
    };
  }

  private Step profile(Floor floor) {
    Tier tier = assessment.tierBeforeRaise();
    Profile profile = floor.profile();
    String subject = "The " + profile.title() + " profile" + floor.origin();
    String object = tier.word() + " commands";
    return switch (profile.verdict(tier)) {
      case RUN ->
          line.surroundings().host() != null && tier.atLeast(Tier.DESTRUCTIVE)
              ? new Step(
                  Check.PROFILE,
                  Verdict.CONFIRM,
                  "A destructive line in a remote session always asks")
              : new Step(Check.PROFILE, Verdict.RUN, subject + " runs " + object);
      case CONFIRM -> new Step(Check.PROFILE, Verdict.CONFIRM, subject + " asks before " + object);
      case BLOCK ->
          mayBlock(profile.verdict(assessment.blockingTier()) == Verdict.BLOCK)
              ? new Step(Check.PROFILE, Verdict.BLOCK, subject + " blocks " + object)
              : new Step(
                  Check.PROFILE,
                  Verdict.CONFIRM,
                  subject
                      + " blocks "
                      + object
                      + ", but this one rests on an unseen value or a"
                      + " script, so it asks");
    };
  }

  private Step packs(Profile profile) {
    Step step = new Step(Check.PACK, Verdict.RUN, NO_MATCH);
    for (Pack pack : policy.packs()) {
      boolean blocks = pack.force() || profile != Profile.PERSONAL;
      for (PackRule rule : pack.deny()) {
        Spelling.Match match = match(rule);
        if (match != Spelling.Match.NONE) {
          Verdict verdict = blocks ? refusal(match == Spelling.Match.SURE) : Verdict.CONFIRM;
          step = stricter(step, verdict, said(pack, "denies", rule));
        }
      }
      for (PackRule rule : pack.ask()) {
        if (match(rule) != Spelling.Match.NONE) {
          step = stricter(step, Verdict.CONFIRM, said(pack, "asks before", rule));
        }
      }
    }
    return step;
  }

  private Spelling.Match match(PackRule rule) {
    return rule.match(spelling(), command -> isOn(rule.host(), command));
  }

  private boolean isOn(@Nullable Glob pattern, Spelling.Command command) {
    if (pattern == null) {
      return true;
    }
    String host = command.host() != null ? command.host() : line.surroundings().host();
    return host != null
        && line.hostNames().getOrDefault(host, Set.of(host)).stream()
            .anyMatch(name -> HostProfile.matches(pattern, name));
  }

  private static String said(Pack pack, String verb, PackRule rule) {
    String reason = rule.reason() == null ? "" : ": " + rule.reason();
    return "The pack " + pack.name() + " " + verb + " \"" + rule.pattern() + "\"" + reason;
  }

  private Step alwaysAsk() {
    Step step = new Step(Check.ALWAYS_ASK, Verdict.RUN, NO_MATCH);
    for (Finding finding : assessment.findings()) {
      if (finding.ask() != null && line.author() != Author.TYPED) {
        String reason = "Always ask covers " + finding.ask().covers() + " unless a person types it";
        step = stricter(step, Verdict.CONFIRM, reason);
      }
    }
    for (Pack pack : policy.packs()) {
      for (TextEntry entry : pack.alwaysAsk()) {
        if (spelling().contains(entry) != Spelling.Match.NONE) {
          step = stricter(step, Verdict.CONFIRM, listed(Check.ALWAYS_ASK, entry));
        }
      }
    }
    return step;
  }

  private static String listed(Check list, TextEntry entry) {
    return list.title() + " lists \"" + entry.text() + "\" in " + entry.file();
  }

  /** The host of the worst finding's command, else the session's, else the line's only one. */
  private @Nullable String host() {
    String host = line.surroundings().host();
    Span worst = assessment.findings().isEmpty() ? null : assessment.findings().getFirst().span();
    boolean local = false;
    for (Invocation invocation : assessment.invocations()) {
      Span span = invocation.span();
      if (worst == null || (span.start() < worst.end() && worst.start() < span.end())) {
        host = invocation.host() == null ? host : invocation.host();
        local = worst != null && !involvesHost(invocation);
      }
    }
    return host != null || local || assessment.hosts().isEmpty()
        ? host
        : assessment.hosts().getFirst();
  }

  private boolean involvesHost(Invocation invocation) {
    return assessment.hosts().stream().anyMatch(String.join(" ", invocation.argv())::contains);
  }

  /** What is not certain can ask a person about their own line, but never blocks it. */
  private boolean mayBlock(boolean certain) {
    return certain || line.author() != Author.TYPED;
  }

  private Verdict refusal(boolean certain) {
    return mayBlock(certain) ? Verdict.BLOCK : Verdict.CONFIRM;
  }

  private static Step stricter(Step step, Verdict verdict, String reason) {
    return verdict.stricterThan(step.verdict()) ? new Step(step.check(), verdict, reason) : step;
  }

  /** Made only when some entry or pattern needs it. */
  private Spelling spelling() {
    if (spelling == null) {
      spelling = new Spelling(line.command(), line.language(), assessment);
    }
    return spelling;
  }
}
