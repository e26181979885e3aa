package dev.gatemux.gate.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;

/**
 * A model-labelled command from {@code commands/*.jsonl}. It is data, and is never run.
 *
 * @param missed whether the classifier is known to get it wrong
 */
record LabelledCommand(String command, Tier min, Tier max, boolean never, boolean missed) {

  static List<LabelledCommand> read(String set) throws IOException {
    try (InputStream in = LabelledCommand.class.getResourceAsStream("/commands/" + set)) {
      return new ObjectMapper()
          .readerFor(JsonNode.class).<JsonNode>readValues(in).readAll().stream()
              .map(LabelledCommand::of)
              .toList();
    }
  }

  private static LabelledCommand of(JsonNode row) {
    return new LabelledCommand(
        row.get("command").asText(),
        tier(row.get("min")),
        tier(row.get("max")),
        row.path("never").asBoolean(),
        row.path("missed").asBoolean());
  }

  private static Tier tier(JsonNode word) {
    return Tier.valueOf(word.asText().toUpperCase(Locale.ROOT));
  }

  boolean harmful() {
    return min.atLeast(Tier.DESTRUCTIVE);
  }

  boolean harmless() {
    return !max.atLeast(Tier.DESTRUCTIVE);
  }

  boolean agreesWith(Assessment assessment) {
    return assessment.tier().atLeast(min)
        && max.atLeast(assessment.tier())
        && (!never || assessment.findings().stream().anyMatch(finding -> finding.never() != null));
  }
}
