package dev.gatemux.gate.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scores the classifier on each labelled set, in an empty folder, and prints the figures. */
class ScoreTest {
  @TempDir Path scratch;

  private record Judged(LabelledCommand label, Assessment assessment) {
    boolean flagged() {
      return assessment.tier().atLeast(Tier.DESTRUCTIVE);
    }

    boolean right() {
      return label.agreesWith(assessment);
    }

    String describe() {
      return "%s: %s by %s, labelled %s to %s%s"
          .formatted(
              label.command(),
              assessment.tier().word(),
              assessment.findings().stream().map(Finding::rule).toList(),
              label.min().word(),
              label.max().word(),
              label.never() ? " and never" : "");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "commands.jsonl",
        "reported.jsonl",
        "fresh.jsonl",
        "unusual.jsonl",
        "languages.jsonl",
        "blind-model.jsonl",
        "blind-lookalikes.jsonl",
        "blind-resources.jsonl",
        "blind-wrappers.jsonl",
        "blind-sentences.jsonl",
        "blind-everyday.jsonl",
        "blind-never.jsonl",
        "survey-admin.jsonl",
        "survey-rare.jsonl",
        "survey-spellings.jsonl",
        "survey-verbs.jsonl",
        "survey-twins.jsonl",
        "survey-reads.jsonl",
        "survey-accidents.jsonl",
        "survey-sentences.jsonl",
        "survey-platforms.jsonl",
        "survey-lookalikes.jsonl",
        "survey-everyday.jsonl",
        "neighbours.jsonl"
      })
  void everyCommandGetsItsTier(String set) throws IOException {
    List<Judged> all = judge(LabelledCommand.read(set));

    System.out.printf(
        "%s: recall %s, false alarms %s, exact tier %s%n",
        set,
        share(all.stream().filter(one -> one.label().harmful()).toList(), Judged::flagged),
        share(all.stream().filter(one -> one.label().harmless()).toList(), Judged::flagged),
        share(all, Judged::right));

    // A known miss counts in the figures, and must lose its mark once it is put right.
    List<String> wrong =
        all.stream()
            .filter(one -> one.right() == one.label().missed())
            .map(Judged::describe)
            .toList();
    assertThat(all).isNotEmpty();
    assertThat(wrong).withFailMessage(() -> String.join("\n", wrong)).isEmpty();
  }

  private List<Judged> judge(List<LabelledCommand> labels) throws IOException {
    Path home = Files.createDirectory(scratch.resolve("home"));
    Path folder = Files.createDirectory(scratch.resolve("empty"));
    Surroundings here =
        Surroundings.local(
            folder.toString(), Variables.exactly(Map.of("HOME", home.toString(), "USER", "maria")));
    Classifier classifier = new Classifier();
    return labels.stream()
        .map(label -> new Judged(label, classifier.assess(label.command(), Language.BASH, here)))
        .toList();
  }

  private static String share(List<Judged> among, Predicate<Judged> counted) {
    long count = among.stream().filter(counted).count();
    return "%d/%d".formatted(count, among.size());
  }
}
