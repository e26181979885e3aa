package dev.gatemux.gate.preview;

import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts on a sheet the files that a line's effects reach. */
record FileLosses(
    Assessment assessment, @Nullable String folder, Map<String, String> environment, Sheet sheet) {

  void add() throws IOException {
    Map<Action, Tally> tallies = new EnumMap<>(Action.class);
    for (Effect effect : new LinkedHashSet<>(assessment.effects())) {
      Action action = Action.of(effect);
      if (action != null) {
        Tally tally =
            tallies.computeIfAbsent(action, _ -> new Tally(action, folder, environment, sheet));
        new Reach(assessment, tally).follow(effect);
      }
    }
    tallies.values().forEach(Tally::counted);
    sheet.pass(false);
    for (Tally tally : tallies.values()) {
      tally.addChanges();
    }
  }
}
