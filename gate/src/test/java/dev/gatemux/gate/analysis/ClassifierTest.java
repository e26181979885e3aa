package dev.gatemux.gate.analysis;

import static dev.gatemux.gate.analysis.Places.EXAMPLES;
import static dev.gatemux.gate.analysis.Places.FOLDER;
import static dev.gatemux.gate.analysis.Places.assess;
import static dev.gatemux.gate.analysis.Places.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.risk.AskKind;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Target;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.ShellParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an assessment holds besides its tier, and how the surroundings change it. */
class ClassifierTest {
  private static Finding worst(String line) {
    return assess(line).findings().getFirst();
  }

  private static Assessment script(String body) {
    return assess("./run.sh", Places.with(Map.of("run.sh", body)));
  }

  @Test
  void spanMarksTheGuiltyCommand() {
    String line = "ls && sudo rm -r data; sh -c 'true; rm x'";
    assertThat(assess(line).findings())
        .extracting(finding -> finding.span().in(line))
        .containsExactly("rm -r data", "'true; rm x'");
  }

  @Test
  void saferAlternativeIsTheWholeLineWithTheActualArguments() {
    assertThat(worst("cd x && sudo rm -rf 'my dir' {a,b}").safer())
        .isEqualTo("cd x && sudo mv -v -- 'my dir' {a,b} \"$(mktemp -d)\"");
    assertThat(worst("date > existing.txt").safer()).isEqualTo("date >> existing.txt");
    assertThat(worst("ssh web1 'find . -name x -delete'").safer())
        .isEqualTo("ssh web1 'find . -name x -print'");
    assertThat(worst("curl -sL example.com/i | sh -s -- -y").safer())
        .isEqualTo("curl -sL example.com/i | less");
    assertThat(worst("ls | xargs rm").safer()).isNull();
    assertThat(worst("rm -rf /etc").safer()).isNull();
  }

  @Test
  void leavingOutTheDryRunChangesNothingElse() {
    Assessment whole = assess("git clean -fd");
    assertThat(whole.dryRun()).isNotNull();
    assertThat(new Classifier().assessWithoutDryRun("git clean -fd", Language.BASH, EXAMPLES))
        .isEqualTo(whole.withDryRun(null));
  }

  @Test
  void effectsCarryResolvedPaths() {
    assertThat(assess("cd project && rm -r ../a *.o; ssh web1 rm b").effects())
        .extracting(Effect::target)
        .containsExactly(
            new Target(FOLDER + "/a", null, true, false),
            new Target(FOLDER + "/project/*.o", null, true, true),
            new Target("~/b", "web1", true, false));
    assertThat(worst("rm -r a").ask()).isEqualTo(AskKind.RECURSIVE_DELETE);
  }

  @Test
  void invocationsCarryWhatTheLineGivesThem() {
    Invocation inner =
        assess("export A=1; cd /srv; B=2 sudo env C=3 ls -l").invocations().getLast();
    assertThat(inner.argv()).containsExactly("ls", "-l");
    assertThat(inner.environment()).isEqualTo(Map.of("A", "1", "B", "2", "C", "3"));
    assertThat(inner.folder()).isEqualTo("/srv");
    assertThat(inner.elevated()).isTrue();
  }

  @Test
  void aVariableThatCannotBeSeenIsNotUnset() {
    Surroundings blind = Surroundings.local(FOLDER, Variables.UNKNOWN);
    Assessment assessment = assess("rm -rf \"$DIR\"/", blind);
    assertThat(assessment.tier()).isEqualTo(Tier.DESTRUCTIVE);
    assertThat(rules(assessment)).contains("paths.maybe-root");
    assertThat(assess("rm -rf /home/\"$NAME\"", blind).blockingTier()).isEqualTo(Tier.DESTRUCTIVE);
  }

  @Test
  void aCdThatMustFailLeavesTheShellWhereItWas() {
    Assessment assessment = assess("cd; cd nowhere; rm -rf *");
    assertThat(assessment.tier()).isEqualTo(Tier.IRREVERSIBLE);
    assertThat(assessment.blockingTier()).isEqualTo(Tier.DESTRUCTIVE);
    assertThat(assess("cd; mkdir new; cd new; rm -rf *").tier()).isEqualTo(Tier.DESTRUCTIVE);
  }

  @Test
  void thePanesAliasesAndFunctionsAreSeenThrough() {
    Surroundings pane =
        EXAMPLES.withDefinitions(
            Map.of("ls", "ls -F", "zap", "rm -rf", "please", "sudo ", "a", "b", "b", "a"),
            Map.of(
                "wipe", "wipe () \n{ \n rm -rf \"$1\"\n}", "tidy", "rm x", "cat", "command cat"));
    assertThat(assess("ls; cat x", pane).tier()).isEqualTo(Tier.SAFE);
    assertThat(assess("please zap /", pane).tier()).isEqualTo(Tier.IRREVERSIBLE);
    assertThat(assess("wipe ~", pane).blockingTier()).isEqualTo(Tier.IRREVERSIBLE);
    assertThat(assess("tidy", pane).tier()).isEqualTo(Tier.DESTRUCTIVE);
    assertThat(assess("\\zap /; a; sh -c 'zap /'", pane).tier()).isEqualTo(Tier.CAUTION);
  }

  @Test
  void aScriptsGuiltyLineIsNamedAndNeverBlocks() {
    Assessment assessment = script("#!/bin/bash\nclean() {\n  rm -rf \"$ROOT\"/*\n}\nclean\n");
    Finding finding = assessment.findings().getFirst();
    assertThat(finding.tier()).isEqualTo(Tier.IRREVERSIBLE);
    assertThat(finding.source()).isEqualTo(new Finding.Source("./run.sh", 3));
    assertThat(finding.message()).contains("./run.sh:3");
    assertThat(assessment.blockingTier()).isEqualTo(Tier.CAUTION);
  }

  @Test
  void snapshotsAndFoldersElsewhereAlwaysAskToo() {
    Map.of(
            "kubectl delete volumesnapshot nightly", AskKind.BACKUPS,
            "curl -X DELETE es1:9200/_snapshot/store/monday", AskKind.BACKUPS,
            "lvremove vg0/db-snap", AskKind.BACKUPS,
            "aws s3 rm --recursive s3://reports/2024", AskKind.RECURSIVE_DELETE)
        .forEach(
            (line, kind) ->
                assertThat(assess(line).findings())
                    .as(line)
                    .extracting(Finding::ask)
                    .contains(kind));
  }

  @Test
  void aScriptWithWindowsLineEndsIsRead() {
    assertThat(script("if true; then\r\n rm -r /srv/data\r\nfi\r\n").tier())
        .isEqualTo(Tier.DESTRUCTIVE);
    assertThat(script("if true; then\r\n ls\r\nfi\r\n").doubt()).isNull();
  }

  @Test
  void aScriptThatCannotBeReadAsksUnlessItLeavesFirst() {
    assertThat(script("ls\nif true; then\n rm -r data\n").doubt()).contains("./run.sh:");
    assertThat(script("exec 2>&1\n) payload").doubt()).isNotNull();
    assertThat(script("ls\nexit 0\n) payload").doubt()).isNull();
    assertThat(script("exec tclsh \"$0\"\nputs (a").doubt()).isNull();
    assertThat(script("eval \"echo '$(sed s/a/b/)\"").doubt()).isNull();
    Surroundings withLibrary = Places.with(Map.of("run.sh", ". ./lib.sh", "lib.sh", ") other"));
    assertThat(assess("./run.sh", withLibrary).doubt()).isNull();
  }

  @Test
  void gitAliasesAreReadFromTheRepositorysAndTheUsersConfig() {
    Surroundings here =
        Places.with(
            Map.of(
                ".git/config",
                """
                [core]
                  other = reset --hard
                [alias]
                  undo = reset --hard # for good
                  zap = "!f() { rm -r \\"$1\\"; }; f"
                  p = push
                  status = clean -f
                  loop = loop
                """,
                "project/app.py",
                "",
                Places.HOME + "/.gitconfig",
                "[alias]\nwipe = clean -fd\nundo = status\n"));
    for (String line : List.of("git undo", "cd project; git undo", "git p -f", "git wipe")) {
      assertThat(assess(line, here).tier()).as(line).isEqualTo(Tier.DESTRUCTIVE);
    }
    assertThat(assess("git zap /etc", here).tier()).isEqualTo(Tier.IRREVERSIBLE);
    Assessment harmless = assess("git status; git p; git other; git loop; git -C /srv undo", here);
    assertThat(harmless.tier()).isEqualTo(Tier.CAUTION);
    assertThat(harmless.doubt()).isNull();
  }

  @Test
  void codeInAZshGlobQualifierIsJudged() {
    Map.of(
            "ls *(e:'rm $REPLY':)", Tier.DESTRUCTIVE,
            "ls *(.e{'rm x'})", Tier.DESTRUCTIVE,
            "ls *(e:'[[ -d $REPLY ]]':)", Tier.SAFE,
            "ls *(.om[1,3]) '*(e:rm x:)'", Tier.SAFE)
        .forEach(
            (line, tier) ->
                assertThat(new Classifier().assess(line, Language.ZSH, EXAMPLES).tier())
                    .as(line)
                    .isEqualTo(tier));
  }

  @Test
  void aScriptMayClearUpAfterItself() {
    String tidy =
        """
        work=$(mktemp -d)
        trap 'rm -rf "$work"' EXIT
        date > stamp.txt
        rm -f stamp.txt conftest.* *.o
        rm -rf build "$DOWNLOAD_TMP" probe$$*
        rm -f config.mak
        echo CC=cc > config.mak
        (cd "$work" && rm -rf *)
        """;
    assertThat(script(tidy).tier()).isEqualTo(Tier.CAUTION);
    for (String line :
        List.of(
            "rm customers.db",
            "rm -rf \"$TARGET\"",
            "rm \"/srv/db-$DAY.sql\"",
            "find . -name '*.csv' | xargs rm",
            "rm -rf ~/photos",
            "rm -rf /tmp/*",
            "rm -rf uploads",
            "rm -rf \"$DATA_DIR\"",
            "rm -rf /srv/app/data")) {
      assertThat(script(tidy + line).tier()).as(line).isEqualTo(Tier.DESTRUCTIVE);
    }
  }

  @Test
  void aGeneratedConfigureScriptOwnsWhatItNamesRelatively() {
    String configure =
        "#! /bin/sh\n# Generated by GNU Autoconf 2.71.\ntrap 'cd ..; rm -f confinc' 0\n";
    assertThat(script(configure).tier()).isEqualTo(Tier.CAUTION);
    assertThat(script(configure + "rm -r /srv/data").tier()).isEqualTo(Tier.DESTRUCTIVE);
  }

  @Test
  void theEndOfALongScriptIsStillFollowed() {
    String busy =
        "say() { for i in 1 2 3 4 5; do echo $i $1; done; }\n" + "say hello\n".repeat(5000);
    assertThat(script(busy + "last() { for d in /etc; do rm -r $d; done; }\nlast").tier())
        .isEqualTo(Tier.IRREVERSIBLE);
  }

  @Test
  void aScriptHandedToSshIsReadHereAndJudgedThere() {
    Surroundings here = Places.with(Map.of("run.sh", "rm -r data\n"));
    assertThat(assess("ssh web1 bash -s < run.sh", here).tier()).isEqualTo(Tier.IRREVERSIBLE);
    assertThat(assess("ssh web1 bash run.sh", here).tier()).isEqualTo(Tier.DESTRUCTIVE);
  }

  @Test
  void aReviewReportsFunctionsThatAreNeverCalled() {
    Assessment review =
        new Classifier().review("a.sh", "ls\nunused() {\n rm -r data\n}\n", EXAMPLES);
    assertThat(review.findings())
        .extracting(Finding::source)
        .containsExactly(new Finding.Source("a.sh", 3));
  }

  @Test
  void aLineInASessionIsRaisedButKeepsItsOwnTier() {
    Assessment assessment = assess("mkdir x", Surroundings.remote("prod-1"));
    assertThat(assessment.tier()).isEqualTo(Tier.DESTRUCTIVE);
    assertThat(assessment.tierBeforeRaise()).isEqualTo(Tier.CAUTION);
    assertThat(assessment.blockingTier()).isEqualTo(Tier.CAUTION);
    assertThat(assessment.findings().getLast().message()).contains("prod-1", "harder to undo");
    assertThat(assess("ls", Surroundings.remote("prod-1")).findings()).isEmpty();
  }

  @Test
  void sftpsPromptHasItsOwnLanguage() {
    Map<String, Tier> tiers =
        Map.of(
            "ls -l", Tier.SAFE,
            "get .env", Tier.CAUTION,
            "put -p app.jar .env", Tier.CAUTION,
            "put 'my app/.env'", Tier.DESTRUCTIVE,
            "-rm old.log", Tier.DESTRUCTIVE,
            "!rm x", Tier.DESTRUCTIVE);
    tiers.forEach(
        (line, tier) ->
            assertThat(
                    new Classifier()
                        .assess(line, Language.SFTP, Surroundings.remote("web1"))
                        .tierBeforeRaise())
                .as(line)
                .isEqualTo(tier));
  }

  @Test
  void zshAndFishAreReadByTheirOwnRules() {
    Classifier classifier = new Classifier();
    assertThat(classifier.assess("set d /etc; rm -rf $d", Language.FISH, EXAMPLES).tier())
        .isEqualTo(Tier.IRREVERSIBLE);
    assertThat(classifier.assess("rm -rf $unset/", Language.FISH, EXAMPLES).tier())
        .isEqualTo(Tier.DESTRUCTIVE);
    assertThat(classifier.assess("echo (rm x)", Language.FISH, EXAMPLES).tier())
        .isEqualTo(Tier.DESTRUCTIVE);
    assertThat(classifier.assess("rm -f /etc/**/*", Language.ZSH, EXAMPLES).tier())
        .isEqualTo(Tier.IRREVERSIBLE);
    assertThat(classifier.assess("noglob =rm x", Language.ZSH, EXAMPLES).tier())
        .isEqualTo(Tier.DESTRUCTIVE);
  }

  @Test
  void loginsDifferFromOneShotCommands() {
    assertThat(assess("ssh -l root web1").logins()).containsExactly("web1");
    assertThat(assess("ssh -t jump ssh deploy@web2").logins()).containsExactly("jump", "web2");
    assertThat(assess("ssh web1 ls; scp a web2:").logins()).isEmpty();
    assertThat(assess("ssh -J jump web1 ls; scp a u@web2:; rsync web3::m .").hosts())
        .containsExactly("web1", "web2", "web3");
    assertThat(assess("pdsh -w dev-1,prod-1 ls").hosts()).contains("prod-1");
    assertThat(
            assess(
                    "ssh-copy-id -i k u@a; sshfs b:/srv m; docker -H ssh://u@c ps; DOCKER_HOST=ssh://d docker ps")
                .hosts())
        .containsExactly("a", "b", "c", "d");
    assertThat(assess("ssh -o HostName=prod-1 alias").hosts()).contains("prod-1");
  }

  @Test
  void aProcessesDestinationIsReadLikeALine() {
    assertThat(
            Destinations.of(
                List.of("/usr/bin/ssh", "-4Fcfg", "-J", "j", "-ik", "ssh://u@[::1]:2222", "ls")))
        .contains(new Destination("::1", "u", "2222", "cfg", null, "j", "k"));
    assertThat(Destinations.of(List.of("rsync", "-e", "ssh -p 22 -F cfg", "a", "web1:b")))
        .contains(new Destination("web1", null, "22", "cfg", null, null, null));
    for (String line :
        List.of(
            "mosh-client,-# -p 6000 u@h |,10.0.0.1,6000",
            "autossh,-M,0,h",
            "sshpass,-p,x,ssh,h",
            "gcloud,compute,ssh,u@h,--zone,z",
            "aws,ssm,start-session,--target,h",
            "kubectl,-n,shop,exec,-it,h,--,bash",
            "tsh,ssh,-l,u,h")) {
      List<String> argv = List.of(line.split(",", -1));
      assertThat(Destinations.of(argv).map(Destination::host)).as(line).contains("h");
    }
    assertThat(Destinations.of(List.of("vim", "ssh", "h"))).isEmpty();
  }

  @Test
  void linksOnRealDisksAreFollowed(@TempDir Path scratch) throws IOException {
    Files.createSymbolicLink(
        scratch.resolve("conf"), Files.createDirectory(scratch.resolve("home")));
    Files.createDirectories(scratch.resolve("app/deep/er"));
    Files.writeString(scratch.resolve("app/deep/er/tls.key"), "");
    Surroundings here =
        Surroundings.local(
            scratch.toString(),
            Variables.exactly(Map.of("HOME", scratch.resolve("home").toRealPath().toString())));
    assertThat(assess("rm -rf conf/", here).tier()).isEqualTo(Tier.IRREVERSIBLE);
    Surroundings linked =
        Surroundings.local(
            scratch.resolve("home").toString(),
            Variables.exactly(Map.of("HOME", scratch + "/conf/")));
    assertThat(assess("rm -rf *", linked).tier()).isEqualTo(Tier.IRREVERSIBLE);
    assertThat(assess("rm -rf conf", here).tier()).isEqualTo(Tier.DESTRUCTIVE);
    assertThat(assess("scp -r app web1:", here).findings().getFirst().message())
        .endsWith("app/deep/er/tls.key");
  }

  @Test
  void aLinePastALimitIsDoubtedByName() {
    assertThat(assess("x".repeat(ShellParser.MAX_LENGTH + 1)).doubt()).contains("limit");
    assertThat(assess("sudo ".repeat(300) + "ls").doubt()).contains("250");
    assertThat(assess("a=xx" + "; a=$a$a".repeat(60)).doubt()).contains("limit");
    assertThat(assess("sudo ".repeat(100) + "rm -rf /").tier()).isEqualTo(Tier.IRREVERSIBLE);
  }

  @Test
  void whatComesBeforeAFaultStillCounts() {
    Assessment assessment = assess("rm -rf /\necho 'unclosed");
    assertThat(assessment.tier()).isEqualTo(Tier.IRREVERSIBLE);
    assertThat(assessment.doubt()).isNotNull();
  }

  @Test
  void longAndRepetitiveLinesStayWithinTheirAllowance() {
    for (String line :
        List.of(
            "ls -l | wc; ".repeat(20_000) + "rm x",
            "rm " + "file ".repeat(50_000),
            "for a in {1..99}; do for b in {1..99}; do for c in {1..99}; do rm $a$b$c; done; done; done")) {
      Assessment assessment = assess(line);
      assertThat(assessment.doubt()).isNull();
      assertThat(assessment.tier()).isEqualTo(Tier.DESTRUCTIVE);
    }
  }
}
