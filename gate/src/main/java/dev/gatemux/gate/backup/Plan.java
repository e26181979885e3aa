package dev.gatemux.gate.backup;

import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Tier;
import java.util.List;
import java.util.Optional;

/** How to back up what a line would destroy. */
public sealed interface Plan {
  /** The backup as a command of its own, for the gate and the log. */
  String command();

  /** False if the line also destroys something that no backup can hold. */
  boolean whole();

  /** Files and git work of this machine, which gatemux copies while the shell waits. */
  record Copy(String command, boolean whole, Selection.Source source) implements Plan {}

  /**
   * A line for the pane's own shell: on another host, or with a database's dump command.
   *
   * @param id the backup's, and the one-time token in the line's report
   */
  record Typed(String command, boolean whole, String id, String holds, Backup.Elsewhere elsewhere)
      implements Plan {

    /** What the line prints last, before its exit code. */
    public String report() {
      return Script.report(id);
    }
  }

  /** Empty where no backup makes sense. It looks at a few files, and walks no folder. */
  static Optional<Plan> of(Request request, Assessment assessment) {
    if (assessment.doubt() != null) {
      return Optional.empty();
    }
    Optional<Plan> typed = new TypedPlan(request, assessment).make();
    return typed.isPresent() ? typed : new CopyPlan(request, assessment).make();
  }

  /** Whether every destructive finding lies in one of these commands. */
  static boolean covers(List<Span> commands, Assessment assessment) {
    for (Finding finding : assessment.findings()) {
      Span guilty = finding.span();
      if (finding.tier().atLeast(Tier.DESTRUCTIVE)
          && commands.stream()
              .noneMatch(s -> s.start() < guilty.end() && guilty.start() < s.end())) {
        return false;
      }
    }
    return true;
  }
}
