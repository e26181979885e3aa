package dev.gatemux.gate.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines that back up where gatemux is not, run by real shells; and what is offered at all. */
class ScriptTest {
  private static final Surroundings FAR = Surroundings.remote("db");

  private Bench bench;

  @BeforeEach
  void open(@TempDir Path scratch) throws IOException {
    bench = new Bench(scratch);
    bench.sh(
        "mkdir d; echo 1 > a; echo 2 > d/b; echo 3 > \"it's \\$x\"; echo 4 > ./-n; ln -s a link; "
            + "ln -s loop d/loop; echo 5 > d/$'new\\nline\\xff'; chmod 751 d/b; echo > .hidden");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          dash | rm -r d
          bash | rm -r d/*
          zsh  | rm -- -n link
          fish | rm "it's \\$x"
          dash | cd d && rm b
          dash | echo new > link
          dash | sed -i s/2/9/ d/b
          dash | chmod -R 700 d
          dash | cp a d/b
          dash | mv a d/b
          dash | find . -name b -delete
          """)
  void farFilesComeBack(String shell, String line) throws IOException {
    var before = bench.snapshot(false);
    Plan.Typed plan = saveAndRun(Programs.require(shell).toString(), line);
    assertThat(bench.snapshot(false)).isNotEqualTo(before);
    Bench.Ran restore = bench.run("dash", plan.elsewhere().restore(), "y\n".repeat(9));
    assertThat(restore.exit()).as(restore.out()).isZero();
    assertThat(bench.snapshot(false)).isEqualTo(before);
  }

  @Test
  void farNewerWorkIsAskedAbout() throws IOException {
    Plan.Typed plan = saveAndRun("dash", "rm a");
    bench.sh("echo newer > a");
    assertThat(bench.run("dash", plan.elsewhere().restore(), "").exit()).isEqualTo(10);
    assertThat(bench.work.resolve("a")).hasContent("newer");
  }

  @ParameterizedTest
  @CsvSource({
    "df, echo head; echo disk 9 9 3 99% /, 28",
    "cp, exit 1, 1",
    "du, exit 1, 1",
  })
  void aToolThatFailsFailsTheBackup(String tool, String body, int code) throws IOException {
    fake(tool, body);
    Plan.Typed plan = (Plan.Typed) bench.plan("rm -r d", FAR).orElseThrow();
    assertThat(bench.run("dash", plan.command(), "").out()).endsWith(plan.report() + code + "\n");
    assertThat(bench.state.resolve("backups").resolve(plan.id())).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git reset --hard",
        "git checkout -- a",
        "git clean -fd",
        "git branch -D topic",
        "git stash drop"
      })
  void farGitWorkComesBack(String line) throws IOException {
    bench.sh(
        "git init -q; git add a d; git commit -qm 1; git branch topic; echo s > d/b; git stash -q; "
            + "echo edited > a");
    String look = "git status -s; git diff; git branch -v; git stash list -p --format=";
    String before = bench.sh(look);
    Plan.Typed plan = saveAndRun("dash", line);
    assertThat(bench.sh(look)).isNotEqualTo(before);
    Bench.Ran restore = bench.run("dash", plan.elsewhere().restore(), "y\n");
    assertThat(restore.exit()).as(restore.out()).isZero();
    if (line.contains("stash")) {
      bench.sh("git stash -q -- d/b");
    }
    assertThat(bench.sh(look)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          psql -h db1 -U ada shop -c 'drop table t'  | pg_dump --host=db1 --username=ada --clean --if-exists --dbname=shop >
          PGPORT=5 dropdb shop                       | env PGPORT=5 pg_dump --create --dbname=shop >
          sudo -u postgres psql -c 'DROP DATABASE x' | sudo -u postgres pg_dump --create --dbname=x >
          mysql -uada -p shop -e 'truncate t'        | mysqldump -p --user=ada --single-transaction --routines --databases shop >
          kubectl -n web delete deploy api --force   | kubectl -n web get deploy api -o yaml >
          kubectl delete pods --all --grace-period 0 | kubectl get pods -o yaml >
          """)
  void aDumpGoesToTheServerThatTheLineNames(String line, String dump) {
    String command = bench.plan(line).orElseThrow().command();
    assertThat(command).contains("; " + dump);
    Assessment own = new Classifier().assess(command, Language.BASH, Surroundings.UNKNOWN);
    assertThat(own.tier()).as("%s", own.findings()).isEqualTo(Tier.CAUTION);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "reboot",
        "mkdir x",
        "rm missing",
        "mv a fresh",
        "rm $(cat list)",
        "echo > /dev/sda",
        "git push --force",
        "git commit -m x",
        "kubectl get pods",
        "kubectl delete namespace web",
        "psql -c 'select 1'",
        "docker exec db rm a",
        "docker exec db psql -c 'drop table t'",
        "docker exec db git reset --hard",
        "export PGHOST=other; psql -c 'drop table t'"
      })
  void nothingIsOfferedWhereNothingCanBeSaved(String line) {
    assertThat(bench.plan(line)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"rm a, true", "rm a; reboot, false", "rm a $(cat list), false"})
  void anOfferSaysWhetherItCoversTheLine(String line, boolean whole) {
    assertThat(bench.plan(line).orElseThrow().whole()).isEqualTo(whole);
    assertThat(bench.plan(line, FAR).orElseThrow().whole()).isEqualTo(whole);
  }

  private Plan.Typed saveAndRun(String shell, String line) throws IOException {
    Plan.Typed plan = (Plan.Typed) bench.plan(line, FAR).orElseThrow();
    Assessment own = new Classifier().assess(plan.command(), Language.BASH, FAR);
    assertThat(own.doubt()).isNull();
    assertThat(own.tierBeforeRaise()).as("%s", own.findings()).isEqualTo(Tier.CAUTION);
    assertThat(bench.run(shell, plan.command(), "").out()).endsWith(plan.report() + "0\n");
    bench.sh(line);
    return plan;
  }

  private void fake(String tool, String body) throws IOException {
    Path bin = Files.createDirectories(bench.work.resolveSibling("bin"));
    Files.setAttribute(
        Files.writeString(bin.resolve(tool), "#!/bin/sh\n" + body + "\n"), "unix:mode", 0755);
    bench.environment.put("PATH", bin + ":" + System.getenv("PATH"));
  }
}
