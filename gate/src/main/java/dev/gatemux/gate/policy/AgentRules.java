package dev.gatemux.gate.policy;

import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.risk.Tier;
import java.util.List;
import java.util.Locale;

/** The checks that hold only for an agent's shell commands. */
final class AgentRules {
  private AgentRules() {}

  static Step protectedTypes(Policy policy, Assessment assessment) {
    for (Effect effect : assessment.effects()) {
      if (effect instanceof Effect.Reads || effect instanceof Effect.Uploads) {
        String path = effect.target().path();
        String name = path.substring(path.lastIndexOf('/') + 1);
        for (Pack pack : policy.packs()) {
          if (pack.protectedTypes().stream().anyMatch(type -> type.matches(name))) {
            return new Step(
                Check.PROTECTED_TYPES,
                Verdict.BLOCK,
                "An agent may not read " + name + ": its type is protected in " + pack.file());
          }
        }
      }
    }
    return new Step(Check.PROTECTED_TYPES, Verdict.RUN, "no match");
  }

  static Step mode(Policy policy, Situation line, List<Step> earlier) {
    Assessment assessment = line.assessment();
    if (assessment.invocations().stream().anyMatch(AgentRules::removesTreeAsRoot)) {
      return step(Verdict.BLOCK, "An agent may not delete recursively as root, in any mode");
    }
    if (assessment.effects().stream().anyMatch(effect -> changesOwnFiles(policy, effect))
        || assessment.invocations().stream().anyMatch(AgentRules::editsRules)) {
      return step(Verdict.BLOCK, "An agent may not change gatemux's config, policy or log");
    }
    boolean changes = assessment.tier() != Tier.SAFE;
    boolean needsApproval =
        changes
            || assessment.invocations().stream().anyMatch(Invocation::elevated)
            || assessment.effects().stream()
                .anyMatch(effect -> effect instanceof Effect.Reads reads && reads.secret());
    boolean asked = earlier.stream().anyMatch(step -> step.verdict() != Verdict.RUN);
    String mode = "The mode " + line.standing().mode().word();
    if (line.standing().mode() == Mode.PLAN && changes) {
      return step(Verdict.BLOCK, mode + " blocks every change until a plan is accepted");
    }
    if (line.standing().mode() == Mode.DONT_ASK && (needsApproval || asked)) {
      return step(Verdict.BLOCK, mode + " rejects what would ask");
    }
    if (line.standing().mode() != Mode.BYPASS_PERMISSIONS && needsApproval) {
      return step(Verdict.CONFIRM, mode + " asks before changes, sudo and reads of secrets");
    }
    return step(Verdict.RUN, mode + " does not ask about this");
  }

  static AgentCall call(Situation line, List<Step> steps) {
    ToolUse use = line.use();
    ToolClass toolClass =
        switch (line.assessment().tier()) {
          case SAFE -> use == null ? ToolClass.SHELL_SAFE : ToolClass.READ;
          case CAUTION -> use == null ? ToolClass.SHELL_MEDIUM : ToolClass.LOCAL_EDIT;
          case DESTRUCTIVE, IRREVERSIBLE ->
              use == null ? ToolClass.SHELL_DANGEROUS : ToolClass.DESTRUCTIVE;
        };
    boolean easy =
        !toolClass.needsYes()
            && steps.stream()
                .allMatch(step -> step.check() == Check.MODE || step.verdict() == Verdict.RUN);
    Standing standing = line.standing();
    return new AgentCall(
        standing.agent(),
        standing.project(),
        use == null ? ToolUse.SHELL : use.tool(),
        toolClass,
        "its tier",
        Integer.toHexString(line.command().hashCode()),
        easy,
        easy,
        standing.mode().word());
  }

  private static boolean removesTreeAsRoot(Invocation invocation) {
    return invocation.elevated()
        && invocation.program().equals("rm")
        && invocation.argv().stream()
            .takeWhile(word -> !word.equals("--"))
            .map(word -> word.toLowerCase(Locale.ROOT))
            .anyMatch(
                word ->
                    word.startsWith("--r")
                        || (word.startsWith("-") && !word.startsWith("--") && word.contains("r")));
  }

  /** Such as {@code gatemux pack remove team}, which changes a file that the line does not name. */
  private static boolean editsRules(Invocation invocation) {
    List<String> argv = invocation.argv();
    return invocation.program().equals("gatemux")
        && argv.size() > 2
        && List.of("pack", "host", "never").contains(argv.get(1))
        && !List.of("list", "export", "check", "-h", "--help").contains(argv.get(2));
  }

  private static boolean changesOwnFiles(Policy policy, Effect effect) {
    return switch (effect) {
      case Effect.Reads _, Effect.Uploads _ -> false;
      case Effect.Moves moves ->
          touches(policy, moves.target(), true) || touches(policy, moves.to(), false);
      case Effect.Mirrors mirror -> touches(policy, mirror.target(), true);
      case Effect.Deletes deletes -> touches(policy, deletes.target(), deletes.recursive());
      case Effect.ChangesMode change -> touches(policy, change.target(), change.recursive());
      case Effect.Overwrites _, Effect.Writes _ -> touches(policy, effect.target(), false);
    };
  }

  private static boolean touches(Policy policy, Target target, boolean withContents) {
    String path = target.path() + "/";
    return target.host() == null
        && policy.ownFolders().stream()
            .map(folder -> folder + "/")
            .anyMatch(own -> path.startsWith(own) || (withContents && own.startsWith(path)));
  }

  private static Step step(Verdict verdict, String reason) {
    return new Step(Check.MODE, verdict, reason);
  }
}
