package dev.gatemux.gate.passage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The safety model's sentences, held against the whole gate. No line here is ever run. */
class SafetyModelTest {
  /** A line of {@code commands/model.txt}, and the words in its heading's brackets. */
  record Case(String claim, String line) {}

  @TempDir Path home;
  private Path project;

  @BeforeEach
  void layOut() throws IOException {
    project = Files.createDirectories(home.resolve("project/data")).getParent();
    for (String name : List.of("existing.txt", "other.txt", ".env", "tls.key", "tls.pub")) {
      Files.writeString(project.resolve(name), "text\n");
    }
  }

  static List<Case> cases() throws IOException {
    try (InputStream in = SafetyModelTest.class.getResourceAsStream("/commands/model.txt")) {
      List<Case> cases = new ArrayList<>();
      String claim = null;
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          claim = line.substring(1, line.indexOf(']'));
        } else if (claim != null && !line.isEmpty()) {
          cases.add(new Case(claim, line.replace('⏎', '\n')));
        }
      }
      return cases;
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aLineIsWhatItsSentenceSays(Case one) {
    String[] claim = one.claim().split(" ", -1);
    Decision typed = decide(Settings.defaults(), by(Author.TYPED, one.line()));
    assertThat(typed.assessment().doubt()).as(one.line()).isNull();
    switch (claim[0]) {
      case "never" -> isNeverAllowed(one.line(), claim[1]);
      case "ask" -> alwaysAsks(one.line(), claim[1]);
      default -> assertThat(typed.tier().word()).as(one.line()).isEqualTo(claim[0]);
    }
    for (Finding finding : typed.assessment().findings()) {
      assertThat(finding.rule()).matches("[a-z0-9.-]+");
      assertThat(finding.message()).as(one.line()).hasLineCount(1);
      assertThat(finding.span().in(one.line())).isNotBlank();
      assertThat(finding.explanation()).as(finding.rule()).isNotBlank();
    }
    assertThat(typed.verdict() == Verdict.BLOCK)
        .as("Personal blocks only what is Never allowed: %s", one.line())
        .isEqualTo(typed.never());
    assertThat(decide(Settings.defaults(), by(Author.TYPED, one.line()))).isEqualTo(typed);
  }

  private void isNeverAllowed(String line, String group) {
    for (Profile profile : Profile.values()) {
      for (Author author : Author.values()) {
        Decision decision = decide(Settings.defaults().withProfile(profile), trusted(author, line));
        assertThat(decision.never()).as(line).isTrue();
        assertThat(decision.tier()).as(line).isEqualTo(Tier.IRREVERSIBLE);
        assertThat(decision.reason()).as(line).endsWith("gatemux never lift " + group);
      }
    }
  }

  private void alwaysAsks(String line, String kind) {
    for (Author author : Author.values()) {
      Decision decision = decide(Settings.defaults(), trusted(author, line));
      assertThat(decision.assessment().findings())
          .as(line)
          .anyMatch(finding -> finding.ask() != null && finding.ask().word().equals(kind));
      assertThat(said(decision, Check.ALWAYS_ASK))
          .as("%s by %s", line, author)
          .isEqualTo(author == Author.TYPED ? Verdict.RUN : Verdict.CONFIRM);
    }
  }

  @Test
  void theChecksComeInTheirOrder() {
    assertThat(decide(Settings.defaults(), by(Author.AGENT, "ls")).steps())
        .map(step -> step.check().word())
        .containsExactly(
            "never", "protected-types", "assessment", "profile", "pack", "always-ask", "mode");
  }

  @Test
  void addedEntriesHoldForEveryAuthorAndAnywhereInTheText() throws IOException {
    Settings settings = settings("never = ['me wip']\nalways-ask = ['me syn']");
    for (Author author : Author.values()) {
      assertThat(decide(settings, trusted(author, "echo acme wipes")).never()).isTrue();
      Decision asked = decide(settings, trusted(author, "echo acme syncs"));
      assertThat(asked.decidedBy()).isEqualTo(Check.ALWAYS_ASK);
      assertThat(asked.verdict()).isEqualTo(Verdict.CONFIRM);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm -rf \"$UNSEEN\"/", "rm -rf /$UNSEEN", "rm -rf \"$(cat where)\"/*"})
  void anUnseenValueAsksButNeverBlocksATypedLine(String line) {
    Decision decision =
        decide(Settings.defaults().withProfile(Profile.WORK), by(Author.TYPED, line));
    assertThat(decision.verdict()).isEqualTo(Verdict.CONFIRM);
  }

  @Test
  void aBuildsWrapperScriptDoesNotAskUnderWork() throws IOException {
    Files.writeString(
        project.resolve("mvnw"),
        """
        #!/bin/sh
        target="${CACHE:-$HOME/.m2}/wrapper/current"
        if [ ! -d "$target" ]; then
          fetched="$(mktemp -d)" || exit 1
          tidy() { rm -rf -- "$fetched"; }
          trap tidy HUP INT EXIT
          curl -fsL -o "$fetched/all.zip" "$ADDRESS"
          unzip -q "$fetched/all.zip" -d "$fetched"
          mv -- "$fetched/all" "$target"
        fi
        exec "$target/bin/mvn" "$@"
        """);
    Files.writeString(
        project.resolve("configure"),
        "#!/bin/sh\necho 'int x;' > conftest.c\ncc -c conftest.c\nrm -f conftest.c conftest.o\n");
    Settings work = Settings.defaults().withProfile(Profile.WORK);
    for (String line : List.of("./mvnw package", "./configure --prefix=/usr")) {
      assertThat(decide(work, by(Author.TYPED, line)).verdict()).as(line).isEqualTo(Verdict.RUN);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ls, Read-only",
    "mkdir a, Routine change",
    "rm a, High blast radius",
    "chmod -R 777 /, High blast radius",
    "rm -rf /, Never allowed"
  })
  void aPlainLabelStandsBesideTheTier(String line, String label) {
    assertThat(decide(Settings.defaults(), by(Author.TYPED, line)).label()).isEqualTo(label);
  }

  @Test
  void outcomesAreShownInTheModelsWords() {
    assertThat(Stream.of(Outcome.values()).map(each -> each.word() + ": " + each.title()))
        .contains(
            "ran: Ran",
            "confirmed: Confirmed & ran",
            "blocked: Blocked",
            "dry-run: Dry run, not executed",
            "declined: Declined by user");
  }

  @Test
  void aRowSaysWhenWhatWhoWhereAndUnderWhichCheck() throws IOException {
    Instant now = Instant.parse("2030-01-02T03:04:05Z");
    MemoryLog log = new MemoryLog();
    Settings settings = settings("[[host]]\npattern = 'prod-*'\nfloor = 'production'");
    Gate.Assessor classifier = new Classifier()::assess;
    try (Gate gate =
        new Gate(settings, classifier, HostNames.LITERAL, log, Clock.fixed(now, ZoneOffset.UTC))) {
      Asker yes = _ -> CompletableFuture.completedFuture(Answer.RUN);
      gate.submit(by(Author.RUNBOOK, "ssh prod-1 mkdir a"), yes).join();
    }
    assertThat(log.rows)
        .singleElement()
        .usingRecursiveComparison()
        .ignoringFields("rules")
        .isEqualTo(
            new Row(
                Row.Kind.COMMAND,
                now,
                "ssh prod-1 mkdir a",
                Tier.DESTRUCTIVE,
                Outcome.CONFIRMED,
                Author.RUNBOOK,
                "prod-1",
                project.toString(),
                Profile.PRODUCTION,
                "profile",
                List.of(),
                null));
  }

  private Settings settings(String config) throws IOException {
    Folders folders =
        Folders.of(Map.of("HOME", home.toString())).withSystem(home.resolve("etc"), 0);
    Files.createDirectories(folders.config());
    Files.writeString(folders.configFile(), config);
    return Settings.load(folders, _ -> true);
  }

  private Request by(Author author, String line) {
    Variables variables = Variables.atLeast(Map.of("HOME", home.toString()));
    return Request.of(
        line, Language.BASH, author, Surroundings.local(project.toString(), variables));
  }

  /** With all the leeway that an agent can have. */
  private Request trusted(Author author, String line) {
    return by(author, line)
        .withStanding(
            Standing.NONE.withMode(Mode.BYPASS_PERMISSIONS).withTrusted(Set.of(ToolUse.SHELL)));
  }

  private static Decision decide(Settings settings, Request request) {
    return new Gate(settings, HostNames.LITERAL, Recorder.NONE).decide(request);
  }

  private static Verdict said(Decision decision, Check check) {
    return decision.steps().stream()
        .filter(step -> step.check() == check)
        .map(Step::verdict)
        .findFirst()
        .orElseThrow();
  }
}
