package dev.gatemux.gate.analysis;

import static dev.gatemux.gate.analysis.Places.assess;
import static dev.gatemux.gate.analysis.Places.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.catalogue.Family;
import dev.gatemux.gate.catalogue.Rule;
import dev.gatemux.gate.catalogue.Tool;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every example in the catalogue, through the whole classifier. */
class ExamplesTest {
  @TestFactory
  Stream<DynamicTest> everyFamilysExamplesHold() {
    return Catalogue.builtIn().families().stream()
        .map(family -> DynamicTest.dynamicTest(family.name(), () -> check(family)));
  }

  private static void check(Family family) {
    List<String> faults = new ArrayList<>();
    for (Rule rule : family.rules().values()) {
      for (String line : rule.examples()) {
        Assessment assessment = assess(line);
        if (!rules(assessment).contains(rule.id()) || assessment.doubt() != null) {
          faults.add(line + " lacks " + rule.id() + ", has " + describe(assessment));
        }
        checkAlternatives(line, assessment, faults);
      }
      for (String line : rule.lookAlikes()) {
        if (rules(assess(line)).contains(rule.id())) {
          faults.add(line + " wrongly has " + rule.id());
        }
      }
    }
    for (Tool tool : family.tools()) {
      tool.safeExamples().forEach(line -> checkTier(line, Tier.SAFE, faults));
      tool.cautionExamples().forEach(line -> checkTier(line, Tier.CAUTION, faults));
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private static void checkAlternatives(String line, Assessment original, List<String> faults) {
    for (Finding finding : original.findings()) {
      if (finding.safer() != null) {
        Assessment safer = assess(finding.safer());
        if (safer.doubt() != null || !original.tier().atLeast(safer.tier())) {
          faults.add(line + " offers " + finding.safer() + ", which has " + describe(safer));
        }
      }
    }
  }

  private static void checkTier(String line, Tier tier, List<String> faults) {
    Assessment assessment = assess(line);
    if (assessment.tier() != tier || assessment.doubt() != null) {
      faults.add(line + " is not " + tier.word() + ": " + describe(assessment));
    }
  }

  private static String describe(Assessment assessment) {
    return rules(assessment) + (assessment.doubt() == null ? "" : " " + assessment.doubt());
  }
}
