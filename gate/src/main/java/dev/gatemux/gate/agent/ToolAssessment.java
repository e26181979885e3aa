package dev.gatemux.gate.agent;

import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.Secrets;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Span;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.risk.Tier;
import java.util.List;

/** Says of a tool's call what the classifier says of a line. */
public final class ToolAssessment {
  private ToolAssessment() {}

  public static Assessment of(ToolUse use, Surroundings place) {
    Span all = Span.all(use.text());
    Target target = new Target(PathText.resolve(place.folder(), use.path()), null, true, false);
    List<Effect> effects =
        switch (use.kind()) {
          case READ, SEARCH, FILTERED_SEARCH ->
              List.of(new Effect.Reads(target, Secrets.isSecret(target.path()), all));
          case WRITE, EDIT, MOVE -> List.of(new Effect.Writes(target, all));
          case DELETE -> List.of(new Effect.Deletes(target, true, all));
          case LIST, FETCH, LOOK, UNKNOWN -> List.of();
        };
    Tier tier =
        switch (use.kind()) {
          case READ, SEARCH, FILTERED_SEARCH, LIST, LOOK -> Tier.SAFE;
          case WRITE, EDIT, MOVE, FETCH, UNKNOWN -> Tier.CAUTION;
          case DELETE -> Tier.DESTRUCTIVE;
        };
    return new Assessment(
        tier, tier, List.of(), effects, List.of(), List.of(), List.of(), null, null);
  }
}
