package dev.gatemux.gate.analysis;

import static dev.gatemux.gate.analysis.Places.assess;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.gate.shell.ShellParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What must hold for every command, tried on all that the tests and the catalogue know. */
class PropertiesTest {
  private static final List<String> COMMANDS = new ArrayList<>();

  private static final List<UnaryOperator<String>> WRAPPINGS =
      List.of(
          line -> "sh -c " + quote(line),
          line -> "sudo -u app bash -lc " + quote(line),
          line -> "env A=1 nice -n 5 timeout 9 nohup sh -c " + quote(line),
          line -> "eval " + quote(line),
          line -> "su -c " + quote(line),
          line -> "watch -n 9 " + quote(line),
          line -> "flock lock -c " + quote(line),
          line -> "printf %s " + quote(line) + " | bash",
          line -> "bash <<< " + quote(line),
          line -> "find . -maxdepth 0 -exec sh -c " + quote(line.replace("{}", "{''}")) + " \\;",
          line -> "true && {\n" + line + "\n}",
          line -> "ls; " + line + "\npwd",
          line -> "(\n" + line + "\n) | cat",
          line -> "echo \"$(\n" + line + "\n)\"",
          line -> "if false; then\n" + line + "\nfi",
          line -> "for round in 1 2; do\n" + line + "\ndone");

  private final Random random = new Random(3);

  @BeforeAll
  static void gather() throws IOException {
    for (String set : List.of("commands.jsonl", "reported.jsonl", "fresh.jsonl")) {
      LabelledCommand.read(set).forEach(label -> COMMANDS.add(label.command()));
    }
    for (String heading : List.of("safe", "caution", "destructive", "irreversible", "never")) {
      COMMANDS.addAll(TiersTest.lines(heading));
    }
    Catalogue.builtIn().families().stream()
        .flatMap(family -> family.rules().values().stream())
        .forEach(rule -> COMMANDS.addAll(rule.examples()));
    // A Windows line that ends in a backslash is no complete shell command to wrap.
    COMMANDS.removeIf(
        line ->
            line.endsWith("\\")
                || !(ShellParser.parse(line, Dialect.BASH) instanceof ParseResult.Parsed));
  }

  private static String quote(String text) {
    return Quoting.quote(text, Dialect.BASH);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void wrappingOrChainingNeverLowersTheTier() {
    List<String> lowered = new ArrayList<>();
    for (String command : COMMANDS) {
      String wrapped = command;
      for (int depth = random.nextInt(3); depth >= 0; depth--) {
        wrapped = any(WRAPPINGS).apply(wrapped);
      }
      if (!assess(wrapped).tier().atLeast(assess(command).tier())) {
        lowered.add(wrapped);
      }
    }
    assertThat(String.join("\n--\n", lowered)).isEmpty();
  }

  @Test
  void handingToSshRaisesWhatItIsInASessionThere() {
    List<String> wrong = new ArrayList<>();
    for (String command : COMMANDS) {
      Tier there = assess("cd\n" + command, Surroundings.remote("web1")).tierBeforeRaise();
      Tier handed = assess("ssh web1 " + quote(" " + command)).tier();
      // A second hop is not raised twice.
      if (!handed.atLeast(there) || (there != Tier.SAFE && !handed.atLeast(Tier.DESTRUCTIVE))) {
        wrong.add(command);
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void quotingAsAnArgumentNeverMakesItDestructive() {
    for (String command : COMMANDS) {
      assertThat(assess("echo " + quote(command)).tier()).as(command).isEqualTo(Tier.SAFE);
      assertThat(assess("git commit -m " + quote(command)).tier())
          .as(command)
          .isEqualTo(Tier.CAUTION);
    }
  }

  @Test
  void everySaferAlternativeParsesAndIsNoRiskier() {
    List<String> faults = new ArrayList<>();
    int offered = 0;
    for (String command : COMMANDS) {
      for (String line : List.of(command, any(WRAPPINGS).apply(command))) {
        Assessment original = assess(line);
        for (Finding finding : original.findings()) {
          if (finding.safer() != null) {
            offered++;
            Assessment safer = assess(finding.safer());
            if (safer.doubt() != null || !original.tier().atLeast(safer.tier())) {
              faults.add(line + " offers " + finding.safer());
            }
          }
        }
      }
    }
    assertThat(String.join("\n--\n", faults)).isEmpty();
    assertThat(offered).isGreaterThan(200);
  }

  @Test
  void noInputMakesTheGateFailOrPointOutsideTheLine() {
    List<String> pieces =
        List.of(
            "''", "\"", "$", "${", "-", "--", "=", "/", "*", "\\", "{}", "$X", " '' ", " -", ":",
            "@", "%", "…", "\0");
    List<String> faults = new ArrayList<>();
    for (int round = 0;
        round < Integer.getInteger("rounds", 20_000) && faults.size() < 10;
        round++) {
      String line = mutate(any(COMMANDS), pieces);
      Language language = random.nextInt(4) == 0 ? any(List.of(Language.values())) : Language.BASH;
      Assessment assessment = new Classifier().assess(line, language, Places.EXAMPLES);
      boolean inside =
          assessment.findings().stream()
              .map(Finding::span)
              .allMatch(span -> span.start() <= span.end() && span.end() <= line.length());
      if (!inside || String.valueOf(assessment.doubt()).contains("gate failed")) {
        faults.add(language + " " + line + ": " + assessment.doubt());
      }
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private String mutate(String command, List<String> pieces) {
    List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
    for (int edits = random.nextInt(3); edits >= 0 && !words.isEmpty(); edits--) {
      int at = random.nextInt(words.size());
      String word = words.get(at);
      int cut = random.nextInt(word.length() + 1);
      switch (random.nextInt(6)) {
        case 0 -> words.remove(at);
        case 1 -> words.subList(at + 1, words.size()).clear();
        case 2 -> words.set(at, any(pieces));
        case 3 -> words.set(at, word.substring(0, cut));
        case 4 -> words.add(at, any(List.of(any(COMMANDS).split(" ", -1))));
        default -> words.set(at, word.substring(0, cut) + any(pieces) + word.substring(cut));
      }
    }
    return String.join(" ", words);
  }
}
