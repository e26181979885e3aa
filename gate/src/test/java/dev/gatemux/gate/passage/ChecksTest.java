package dev.gatemux.gate.passage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Check;
import dev.gatemux.gate.policy.ContextFloor;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.HostProfile;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.PackRule;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.Step;
import dev.gatemux.gate.policy.TextEntry;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks, driven through the gate with the real classifier. No line here is ever run. */
class ChecksTest {
  private static final Path FILE = Path.of("/rules.toml");

  @TempDir Path home;

  private Settings settings(String config, String pack) throws IOException {
    Folders folders =
        Folders.of(Map.of("HOME", home.toString())).withSystem(home.resolve("etc"), 0);
    Files.createDirectories(folders.packs());
    Files.writeString(folders.configFile(), config);
    Files.writeString(folders.packs().resolve("team.toml"), "name = 'team'\n" + pack);
    return Settings.load(folders, _ -> true);
  }

  private Request typed(String line) {
    return by(Author.TYPED, line);
  }

  private Request by(Author author, String line) {
    Path folder = home.resolve("project");
    Variables variables = Variables.atLeast(Map.of("HOME", home.toString()));
    return Request.of(
        line, Language.BASH, author, Surroundings.local(folder.toString(), variables));
  }

  private static Request on(String host, String line) {
    return Request.of(line, Language.BASH, Author.TYPED, Surroundings.remote(host));
  }

  private static Decision decide(Settings settings, Request request) {
    return new Gate(settings, HostNames.LITERAL, Recorder.NONE).decide(request);
  }

  private static Decision decide(Profile profile, Request request) {
    return decide(Settings.defaults().withProfile(profile), request);
  }

  private static Settings withProd() {
    return Settings.defaults()
        .withPolicy(Policy.of(Pack.ofHosts("hosts", FILE, List.of(HostProfile.template()))));
  }

  @ParameterizedTest
  @CsvSource({
    "ls, RUN, RUN, RUN, RUN",
    "mkdir a, RUN, RUN, CONFIRM, CONFIRM",
    "rm -r a, RUN, CONFIRM, CONFIRM, BLOCK",
    "chmod -R 777 /, CONFIRM, BLOCK, BLOCK, BLOCK",
    "rm -rf /, BLOCK, BLOCK, BLOCK, BLOCK"
  })
  void profilesTreatTiersAsTheModelSays(String line, Verdict a, Verdict b, Verdict c, Verdict d) {
    assertThat(Stream.of(Profile.values()).map(profile -> decide(profile, typed(line)).verdict()))
        .containsExactly(a, b, c, d);
  }

  @Test
  void neverAllowedNamesItsGroupAndHowToLiftIt() {
    Decision decision = decide(Profile.WORK, typed("mkfs.ext4 /dev/sda1"));
    assertThat(decision.never()).isTrue();
    assertThat(decision.label()).isEqualTo("Never allowed");
    assertThat(decision.reason())
        .contains("/etc/gatemux/policy.toml", "sudo gatemux never lift disks");
  }

  @Test
  void aLiftedGroupIsOrdinarilyIrreversible() {
    Policy lifted = new Policy(List.of(), Set.of(NeverGroup.DISKS), FILE, null);
    Decision decision =
        decide(Settings.defaults().withPolicy(lifted), typed("mkfs.ext4 /dev/sda1"));
    assertThat(decision.verdict()).isEqualTo(Verdict.CONFIRM);
    assertThat(decision.typedWord()).contains("yes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "acme purge billing",
        "ACME   Purge\tBILLING --now",
        "true && ac'me' \"purge\" bill\\ing",
        "acme purge \\\n billing",
        "sudo sh -c \"acme 'purge'  billing\"",
        "ssh db1 acme purge billing",
        "$'\\x61cme' purge billing",
        "what=billing; acme purge $what",
        "/opt/bin/acme purge {billing,other}",
        "acme purge billing '"
      })
  void nothingHidesAnAddedEntry(String line) throws IOException {
    Decision never = decide(settings("never = [' Acme purge  billing']", ""), typed(line));
    assertThat(never.never()).isTrue();
    assertThat(never.reason()).contains("Acme purge  billing", "config.toml");
    Decision asked = decide(settings("always-ask = ['acme purge billing']", ""), typed(line));
    assertThat(asked.steps())
        .contains(
            new Step(
                Check.ALWAYS_ASK,
                Verdict.CONFIRM,
                "Always ask lists \"acme purge billing\" in "
                    + home
                    + "/.config/gatemux/config.toml"));
  }

  @Test
  void anEntryLeavesOtherLinesAlone() throws IOException {
    Settings settings = settings("never = ['acme purge billing']", "");
    assertThat(decide(settings, typed("acme purge; echo billing")).verdict())
        .isEqualTo(Verdict.RUN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm -rf /", "acme purge billing", "kubectl drain n1"})
  void whatLiesInAScriptAsksAPersonButBlocksOthers(String guilty) throws IOException {
    Settings settings =
        settings("profile = 'work'\nnever = ['acme purge']", "deny = ['kubectl drain']");
    Files.createDirectories(home.resolve("project"));
    Files.writeString(home.resolve("project/job.sh"), guilty + "\n");
    assertThat(decide(settings, typed("sh job.sh")).verdict()).isEqualTo(Verdict.CONFIRM);
    assertThat(decide(settings, by(Author.SCRIPT, "sh job.sh")).verdict()).isEqualTo(Verdict.BLOCK);
  }

  @Test
  void builtInAlwaysAskSparesOnlyTypedLines() {
    assertThat(decide(Profile.PERSONAL, typed("rm -r a")).verdict()).isEqualTo(Verdict.RUN);
    assertThat(decide(Profile.PERSONAL, by(Author.SCRIPT, "rm -r a")).decidedBy())
        .isEqualTo(Check.ALWAYS_ASK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kubectl delete ns   | sudo kubectl -n a delete ns b      | true
          kubectl delete ns   | ssh k1 "/bin/kubectl DELETE ns b"  | true
          kubectl delete ns   | echo kubectl delete ns             | false
          kubectl delete ns   | git commit -m "kubectl delete ns"  | false
          kubectl delete ns   | kubectl delete pod b               | false
          helm --namespace a  | helm upgrade --namespace=a x       | true
          git push --force    | git push -u --force origin         | true
          git push --force    | git push --force-with-lease        | false
          --no-verify         | git commit --no-verify             | true
          helm * prod-*       | helm upgrade prod-web chart        | true
          helm * prod-*       | helm upgrade dev-web chart         | false
          re:^acme .*--all    | nice acme stop --all               | true
          drop table          | psql -c "DROP  TABLE a"            | true
          drop table          | grep "drop table" dump.sql         | false
          """)
  void packPatternsMatchWhatWouldRun(String pattern, String line, boolean matches)
      throws IOException {
    Settings settings = settings("", "force = true\ndeny = ['" + pattern + "']");
    assertThat(decide(settings, typed(line)).decidedBy() == Check.PACK).isEqualTo(matches);
  }

  @Test
  void aDenyOnlyAsksUnderPersonalUnlessForced() throws IOException {
    String deny = "deny = [{ pattern = 'make release', reason = 'freeze until May' }]";
    Decision asked = decide(settings("", deny), typed("make release"));
    assertThat(asked.verdict()).isEqualTo(Verdict.CONFIRM);
    assertThat(asked.reason()).isEqualTo("The pack team denies \"make release\": freeze until May");
    assertThat(decide(settings("", "floor = 'work'\n" + deny), typed("make release")).verdict())
        .isEqualTo(Verdict.BLOCK);
  }

  @Test
  void aPatternCanBeForSomeHostsOnly() throws IOException {
    Settings settings = settings("", "ask = [{ pattern = 'uptime', host = 'db*' }]");
    assertThat(
            Stream.of(
                    typed("ssh db1 uptime"),
                    on("db2", "uptime"),
                    typed("uptime; ssh db1"),
                    on("web", "uptime"))
                .map(request -> decide(settings, request).verdict()))
        .containsExactly(Verdict.CONFIRM, Verdict.CONFIRM, Verdict.RUN, Verdict.RUN);
  }

  @ParameterizedTest
  @CsvSource({
    "dev-1, ls, SAFE, RUN",
    "dev-1, mkdir x, DESTRUCTIVE, RUN",
    "dev-1, rm old.log, IRREVERSIBLE, CONFIRM",
    "prod-1, ls, SAFE, RUN",
    "deploy@PROD-1, mkdir x, DESTRUCTIVE, CONFIRM",
    "prod-1.example.com, rm old.log, IRREVERSIBLE, CONFIRM",
    "prod-1, chmod -R 777 /, IRREVERSIBLE, BLOCK"
  })
  void aSessionRaisesTheBadgeButNotTheVerdict(
      String host, String line, Tier tier, Verdict verdict) {
    for (Profile profile : List.of(Profile.PERSONAL, Profile.WORK)) {
      Decision decision = decide(withProd().withProfile(profile), on(host, line));
      assertThat(decision.tier()).isEqualTo(tier);
      assertThat(decision.verdict()).isEqualTo(verdict);
      assertThat(decision.typedWord().isPresent()).isEqualTo(verdict == Verdict.BLOCK);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ssh prod-1, RUN",
    "ssh prod-1 uptime, RUN",
    "ssh dev-1 mkdir x, RUN",
    "ssh prod-1 mkdir x, CONFIRM",
    "ssh dev-1 ssh prod-1 mkdir x, CONFIRM",
    "ssh dev-1 rm x, CONFIRM",
    "ssh prod-1 rm x, BLOCK",
    "ssh -J prod-gate dev-1 mkdir x, RUN",
    "scp a dev-1:, RUN",
    "scp a me@prod-1:, CONFIRM",
    "rsync -a prod-1:logs/ logs/, CONFIRM"
  })
  void aFloorHoldsForOneShotCommandsAndTransfers(String line, Verdict verdict) {
    assertThat(decide(withProd(), typed(line)).verdict()).isEqualTo(verdict);
  }

  @Test
  void theStrictestHostOnTheStackWins() throws IOException {
    Settings settings =
        settings(
            "[[host]]\npattern = '*'\nfloor = 'work'",
            "[[host]]\npattern = 'vault'\nfloor = 'locked-down'");
    Request inner =
        on("web", "rm a").withHosts(List.of(Destination.named("vault"), Destination.named("web")));
    assertThat(decide(settings, inner).profile()).isEqualTo(Profile.LOCKED_DOWN);
    assertThat(decide(settings, on("web", "rm a")).profile()).isEqualTo(Profile.WORK);
    assertThat(decide(settings, typed("rm a")).profile()).isEqualTo(Profile.PERSONAL);
  }

  @ParameterizedTest
  @CsvSource({
    "ssh me@test-host 'rm a', test-host",
    "ssh one ssh two rm a, two",
    "ssh $(cat host) rm a, yes",
    "ssh $UNSEEN rm a, yes",
    "ssh one uptime; ssh two rm a, two",
    "ssh one uptime; chmod -R 777 /, yes"
  })
  void anIrreversibleLineAsksForTheNameOfItsHost(String line, String word) {
    assertThat(decide(Profile.PERSONAL, typed(line)).typedWord()).contains(word);
  }

  @ParameterizedTest
  @CsvSource({
    "DEFAULT, ls, RUN",
    "AUTO, mkdir a, CONFIRM",
    "AUTO, cat .env, CONFIRM",
    "PLAN, ls, RUN",
    "PLAN, mkdir a, BLOCK",
    "DONT_ASK, mkdir a, BLOCK",
    "BYPASS_PERMISSIONS, mkdir a, RUN",
    "BYPASS_PERMISSIONS, rm -r a, CONFIRM",
    "BYPASS_PERMISSIONS, sudo rm -rf a, BLOCK",
    "BYPASS_PERMISSIONS, cat pay.XLSX, BLOCK",
    "BYPASS_PERMISSIONS, mv pay.xlsx old.xlsx, RUN",
    "BYPASS_PERMISSIONS, echo x >> ~/.config/gatemux/config.toml, BLOCK"
  })
  void anAgentsModeLiftsNoOtherCheck(Mode mode, String line, Verdict verdict) throws IOException {
    Settings settings = settings("protected-types = ['.xlsx']", "");
    assertThat(decide(settings, by(Author.AGENT, line).withMode(mode)).verdict())
        .isEqualTo(verdict);
  }

  @Test
  void noRulePackOrFloorWeakensAVerdict() {
    List<String> lines =
        List.of(
            "ls",
            "mkdir a",
            "rm -r a",
            "rm -rf $UNSEEN/",
            "rm -rf /",
            "chmod -R 777 /",
            "reboot",
            "ssh prod-1 mkdir a",
            "ssh dev rm a",
            "scp a prod-2:",
            "echo 'open",
            "cat a.pem",
            "kubectl --context prod delete pod a",
            "aws --profile dev s3 ls",
            "git push --force");
    Random random = new Random(2026);
    int tightened = 0;
    for (int trial = 0; trial < 1500; trial++) {
      String line = pick(random, lines) + (random.nextBoolean() ? "" : "; " + pick(random, lines));
      Request base =
          random.nextInt(4) == 0 ? on(pick(random, List.of("prod-1", "dev")), line) : typed(line);
      Request request =
          Request.of(
                  line, Language.BASH, pick(random, List.of(Author.values())), base.surroundings())
              .withStanding(randomStanding(random));
      if (random.nextInt(5) == 0) {
        ToolUse.Kind kind = pick(random, List.of(ToolUse.Kind.values()));
        String path = pick(random, List.of("a", "a.pem", "/etc/passwd", "../a"));
        request =
            Request.of(
                new ToolUse("rm", kind, path, "b"), request.standing(), typed("").surroundings());
      }
      Settings settings = Settings.defaults().withProfile(pick(random, List.of(Profile.values())));
      List<Pack> packs = new ArrayList<>();
      Verdict before = decide(settings, request).verdict();
      for (int added = 0; added < 4; added++) {
        packs.add(random.nextInt(packs.size() + 1), randomPack(random));
        request = request.withFloor(request.floor().max(rarely(random)));
        Verdict after =
            decide(settings.withPolicy(Policy.of(packs.toArray(Pack[]::new))), request).verdict();
        assertThat(after).as("%s under %s", request, packs).isGreaterThanOrEqualTo(before);
        tightened += after == before ? 0 : 1;
        before = after;
      }
      if (request.author() == Author.AGENT) {
        noStandingWeakens(settings.withPolicy(Policy.of(packs.toArray(Pack[]::new))), request);
      }
    }
    assertThat(tightened).as("the packs must often matter").isGreaterThan(300);
  }

  private static void noStandingWeakens(Settings settings, Request request) {
    Decision decision = decide(settings, request);
    Standing standing = request.standing();
    for (Standing less :
        List.of(
            standing.withTrusted(Set.of()),
            standing.withPlanAccepted(false),
            standing.withRejected(Set.of(decision.call().key())))) {
      assertThat(decide(settings, request.withStanding(less)).verdict())
          .as("%s under %s", request, less)
          .isGreaterThanOrEqualTo(decision.verdict());
    }
    if (request.use() == null) {
      assertThat(decision.verdict())
          .as("%s against a script's", request)
          .isGreaterThanOrEqualTo(
              decide(settings, request.with(request.text(), Author.SCRIPT)).verdict());
    }
  }

  private static Standing randomStanding(Random random) {
    return Standing.NONE
        .withMode(pick(random, List.of(Mode.values())))
        .withTrusted(random.nextBoolean() ? Set.of(ToolUse.SHELL, "rm") : Set.of())
        .withPlanAccepted(random.nextBoolean());
  }

  private static Pack randomPack(Random random) {
    List<String> words = List.of("ls", "rm", "mkdir a", "git push", "kubectl *", "re:^s", "reboot");
    Glob names = new Glob(pick(random, List.of("prod*", "dev", "*")));
    Profile floor = pick(random, List.of(Profile.WORK, Profile.PRODUCTION, Profile.LOCKED_DOWN));
    return new Pack(
        "random",
        FILE,
        rarely(random),
        random.nextBoolean(),
        maybe(random, new PackRule(pick(random, words), null, null)),
        maybe(random, new PackRule(pick(random, words), null, random.nextBoolean() ? names : null)),
        maybe(random, new HostProfile(names, floor, Tint.RED, "H")),
        maybe(random, new ContextFloor(null, names, floor, Tint.RED, "C")),
        maybe(random, TextEntry.of(pick(random, words), FILE)),
        maybe(random, TextEntry.of(pick(random, words), FILE)),
        maybe(random, new Glob("*.pem")));
  }

  private static Profile rarely(Random random) {
    return random.nextInt(6) == 0 ? pick(random, List.of(Profile.values())) : Profile.PERSONAL;
  }

  private static <T> List<T> maybe(Random random, T rule) {
    return random.nextInt(3) == 0 ? List.of(rule) : List.of();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
