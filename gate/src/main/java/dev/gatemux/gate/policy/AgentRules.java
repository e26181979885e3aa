package dev.gatemux.gate.policy;

import java.util.List;

/** The checks that hold only for an agent's steps. */
final class AgentRules {
  private final Conduct conduct;
  private final Standing standing;
  private final ToolClass toolClass;

  AgentRules(Conduct conduct, Standing standing) {
    this.conduct = conduct;
    this.standing = standing;
    this.toolClass = conduct.toolClass();
  }

  Step protectedTypes() {
    String withheld = conduct.withheld();
    return withheld == null
        ? new Step(Check.PROTECTED_TYPES, Verdict.RUN, "no match")
        : new Step(Check.PROTECTED_TYPES, Verdict.BLOCK, withheld);
  }

  Step mode(List<Step> earlier) {
    if (conduct.barred() != null) {
      return step(Verdict.BLOCK, conduct.barred() + ", in any mode");
    }
    if (!standing.rejected().isEmpty()
        && standing.rejected().contains(AgentCall.key(conduct.subject()))) {
      return step(
          Verdict.BLOCK,
          "The user rejected this for this project; their `gatemux approvals clear` forgets that");
    }
    Mode mode = standing.mode();
    String subject = "The mode " + mode.word();
    String steps = toolClass.word() + " steps (" + conduct.why() + ")";
    if (mode == Mode.PLAN && conduct.changes() && !standing.planAccepted()) {
      return step(Verdict.BLOCK, subject + " blocks every change until a plan is accepted");
    }
    boolean asks = !modeRuns() && !trusted();
    if (mode == Mode.DONT_ASK && asks) {
      return step(Verdict.BLOCK, subject + " rejects what would ask, as do " + steps);
    }
    if (mode == Mode.DONT_ASK && anyObjects(earlier)) {
      Step first = earlier.stream().filter(AgentRules::objects).findFirst().orElseThrow();
      return step(Verdict.BLOCK, subject + " rejects what would ask. " + first.reason());
    }
    if (asks) {
      return step(Verdict.CONFIRM, subject + " asks before " + steps);
    }
    return step(
        Verdict.RUN,
        modeRuns()
            ? subject + " runs " + steps
            : "The user allowed " + conduct.tool() + " for this session");
  }

  /** With {@code earlier}, the steps of all the other checks. */
  AgentCall call(List<Step> earlier) {
    boolean easy = toolClass == ToolClass.SHELL_MEDIUM || toolClass == ToolClass.NETWORK;
    return new AgentCall(
        standing.agent(),
        standing.project(),
        conduct.tool(),
        toolClass,
        conduct.why(),
        conduct.subject(),
        easy && !anyObjects(earlier),
        !toolClass.needsYes(),
        unasked());
  }

  private String unasked() {
    if (standing.hooked()) {
      return "left-to-agent";
    }
    return !modeRuns() && trusted() ? "trusted" : standing.mode().word();
  }

  private boolean modeRuns() {
    boolean reads = toolClass == ToolClass.READ || toolClass == ToolClass.SHELL_SAFE;
    return switch (standing.mode()) {
      case DEFAULT, PLAN, DONT_ASK -> reads;
      case AUTO, ACCEPT_EDITS -> reads || toolClass == ToolClass.LOCAL_EDIT;
      case BYPASS_PERMISSIONS -> true;
    };
  }

  private boolean trusted() {
    return !toolClass.needsYes() && standing.trusted().contains(conduct.tool());
  }

  private static boolean anyObjects(List<Step> steps) {
    return steps.stream().anyMatch(AgentRules::objects);
  }

  private static boolean objects(Step step) {
    return step.verdict() != Verdict.RUN;
  }

  private static Step step(Verdict verdict, String reason) {
    return new Step(Check.MODE, verdict, reason);
  }
}
