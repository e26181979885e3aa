package dev.gatemux.panes.hold.watched;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.backup.Backup;
import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.pane.Desk;
import dev.gatemux.panes.pane.Pane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** "Back up, then run" in real shells, here and over ssh, and Dry Run at each of its moments. */
class BackupFirstTest {
  private static final String LINE = "rm victim";
  private static final String STATE = ".local/state/gatemux";

  /** Makes a program wait, once it has said so, for a file named go. */
  private static final String SLOW =
      "#!/bin/sh\n: > ~/waiting\nuntil [ -e ~/go ]; do sleep 0.05; done\n";

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish", "dash"})
  void theBackupHasItsOwnRowBeforeTheOriginals(String shell) throws IOException {
    try (Desk desk = desk().shell(shell)) {
      desk.gate.controls().setProfile(Profile.PRODUCTION);
      backUp(desk.keys(LINE + "\r")).awaitGone("victim");
      String save = "gatemux undo save " + desk.home.resolve("victim");
      assertThat(desk.logged("")).containsExactly("confirmed " + save, "confirmed " + LINE);
      assertThat(desk.awaitExit(save)).isZero();
      assertThat(desk.questions).hasSize(1);
      assertThat(backups(desk)).extracting(Backup::command).containsExactly(LINE);
    }
  }

  @Test
  void aFailedBackupRunsNothingAndDropsWhatWasQueued() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      desk.write(STATE + "/backups", "a file in the folder's place");
      backUp(desk.keys(LINE + "\rtouch queued\r"));
      awaitNotice(desk, "did not run").awaitRow(LINE);
      desk.settle();
      assertThat(desk.logged(LINE)).containsExactly("declined " + LINE);
      assertThat(desk.awaitExit("gatemux undo save " + desk.home.resolve("victim"))).isOne();
      assertThat(desk.exists("victim") && !desk.exists("queued")).isTrue();
    }
  }

  @Test
  void aBackupThatTheGateBlocksRunsNothing() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      desk.write(".config/gatemux/config.toml", "profile = 'work'\nnever = ['undo save']");
      Folders folders =
          Folders.of(Map.of("HOME", desk.home.toString())).withSystem(scratch.resolve("etc"), 0);
      desk.gate.controls().reload(Settings.load(folders, _ -> true));
      awaitNotice(backUp(desk.keys(LINE + "\r")), "did not run").awaitRow(LINE);
      assertThat(desk.settle().logged("undo save"))
          .singleElement()
          .asString()
          .startsWith("blocked");
      assertThat(desk.logged(LINE)).containsExactly("declined " + LINE);
      assertThat(backups(desk)).isEmpty();
      assertThat(desk.exists("victim")).isTrue();
    }
  }

  @Test
  void ctrlCEndsALocalBackup() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      desk.keys(LINE + "\r").awaitQuestion();
      desk.act(
          pane -> {
            pane.question().orElseThrow().backUp().orElseThrow().choose().run();
            var _ = pane.input(new byte[] {3}, Author.TYPED);
          });
      awaitNotice(desk, "interrupted").awaitRow(LINE);
      assertThat(desk.settle().logged(LINE)).containsExactly("declined " + LINE);
      assertThat(desk.exists("victim")).isTrue();
    }
  }

  @Test
  void anAgentIsOfferedNone() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      var _ = desk.get(pane -> pane.input((LINE + "\r").getBytes(UTF_8), Author.AGENT));
      desk.awaitQuestion();
      assertThat(desk.get(Pane::question).orElseThrow().backUp()).isEmpty();
    }
  }

  @Test
  void dryRunAtEnter() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      desk.keys(LINE).awaitText(LINE).gate.controls().setDryRun(true);
      assertOnlyShown(desk.keys("\r"), LINE, 0).assertNeverAsked();
    }
  }

  @Test
  void dryRunAtRunAnyway() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      desk.keys(LINE + "\r").awaitQuestion();
      desk.gate.controls().setDryRun(true);
      desk.answer(Answer.RUN);
      assertOnlyShown(desk, LINE, 0);
    }
  }

  @Test
  void dryRunAtBackUp() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      desk.keys(LINE + "\r").awaitQuestion();
      desk.gate.controls().setDryRun(true);
      assertOnlyShown(backUp(desk), LINE, 0);
      assertThat(desk.logged("undo save")).singleElement().asString().startsWith("dry-run");
    }
  }

  @Test
  void dryRunWhenTheBackupHasFinishedPutsTheLineBack() throws IOException {
    try (Desk desk = desk().shell("bash")) {
      desk.keys(LINE + "\r").awaitQuestion();
      desk.onNotice("Backed up", () -> desk.gate.controls().setDryRun(true));
      assertOnlyShown(backUp(desk), LINE, 1).awaitPrompt(Desk.PROMPT + " " + LINE);
    }
  }

  @Test
  void aDumpRunsInThePanesOwnShell() throws IOException {
    try (Desk desk = desk()) {
      program(desk.write("bin/kubectl", "#!/bin/sh\necho \"$CLUSTER $1\" | tee -a calls\n"));
      desk.rc("bash", "PATH=~/bin:$PATH; export CLUSTER=one").shell("bash");
      String line = "kubectl delete pod web";
      assertThat(backUp(desk.keys(line + "\r")).awaitExit(line)).isZero();
      assertThat(desk.read("calls")).isEqualTo("one get\none delete\n");
      assertThat(desk.read(STATE + "/backups/" + backups(desk).getFirst().id() + "/dump-0"))
          .isEqualTo("one get\n");
      assertThat(desk.rows()).hasSize(2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop -c 'drop table t'", "-c 'drop database shop'"})
  void aPostgresDumpBringsTheRowsBack(String drop) throws IOException {
    try (Postgres server = new Postgres();
        Desk desk = desk().shell("bash")) {
      String psql = server.clientLine() + " ";
      desk.gate.controls().setProfile(Profile.PERSONAL);
      desk.run(psql + "-qc 'create database shop'");
      desk.run(psql + "shop -qc 'create table t as select 42'");
      desk.gate.controls().setProfile(Profile.WORK);
      assertThat(backUp(desk.keys(psql + drop + "\r")).awaitExit(psql + drop)).isZero();

      desk.gate.controls().setProfile(Profile.PERSONAL);
      desk.write("restore", backups(desk).getFirst().elsewhere().restore());
      desk.run("echo y | sh restore; " + psql + "shop -Atc 'table t' > rows");
      assertThat(desk.read("rows")).as(desk.toString()).isEqualTo("42\n");
    }
  }

  @ParameterizedTest
  @EnumSource(Far.class)
  void aFarFileIsSavedOnItsHost(Far far) throws Exception {
    try (Trip trip = new Trip(scratch, far, "prod-1").connect().slow(150, true)) {
      Desk desk = backUp(trip.keys(LINE + "\r"));
      desk.await("the far file to go", () -> !trip.exists("victim"));
      Backup backup = backups(desk).getFirst();
      assertThat(backup.host()).isEqualTo("prod-1");
      assertThat(trip.read(STATE + "/backups/" + backup.id() + "/1/P")).isEqualTo("precious");
      assertThat(desk.logged(LINE)).containsExactly("confirmed " + LINE);
      assertThat(desk.awaitExit(desk.rows().get(desk.rows().size() - 2).command())).isZero();
      assertThat(desk.questions).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"#!/bin/sh\nexit 0\n", "#!/bin/sh\nexec /bin/sh -c \"cp() { false; }; $2\"\n"})
  void noReportAndABadReportAreBothFailure(String sh) throws Exception {
    try (Trip trip = tripWith("sh", sh)) {
      awaitNotice(backUp(trip.keys(LINE + "\r")), "did not run").awaitRow(LINE);
      assertThat(trip.desk.logged(LINE)).containsExactly("declined " + LINE);
      assertThat(trip.exists("victim")).isTrue();
      assertThat(backups(trip.desk)).isEmpty();
    }
  }

  @Test
  void ctrlCEndsAFarBackup() throws Exception {
    try (Trip trip = tripWith("cp", SLOW)) {
      Desk desk = backUp(trip.keys(LINE + "\r")).await("cp", () -> trip.exists("waiting"));
      awaitNotice(desk.keys(Desk.CTRL_C), "interrupted").awaitPrompt("far$").settle();
      assertThat(desk.logged(LINE)).containsExactly("declined " + LINE);
      assertThat(trip.exists("victim")).isTrue();
    }
  }

  @Test
  void dryRunDuringAFarBackupPutsTheLineBack() throws Exception {
    try (Trip trip = tripWith("cp", SLOW)) {
      Desk desk = backUp(trip.keys(LINE + "\r")).await("cp", () -> trip.exists("waiting"));
      desk.gate.controls().setDryRun(true);
      trip.write("go");
      awaitNotice(desk, "Dry run").awaitPrompt("far$ " + LINE);
      assertThat(desk.logged(LINE)).containsExactly("dry-run " + LINE);
      assertThat(trip.exists("victim")).isTrue();
    }
  }

  private Desk desk() throws IOException {
    Desk desk = new Desk(scratch);
    desk.write("victim", "precious");
    return desk;
  }

  private Trip tripWith(String name, String script) throws Exception {
    Trip trip = new Trip(scratch, Far.BASH, "test-host");
    trip.write("bin/" + name, script);
    program(trip.server.home().resolve("bin/" + name));
    trip.write(".bashrc", "[[ $- != *i* ]] || PATH=~/bin:$PATH; PS1='far$ '");
    return trip.connect();
  }

  private static void program(Path file) throws IOException {
    Files.setAttribute(file, "unix:mode", 0755);
  }

  private static Desk backUp(Desk desk) {
    desk.awaitQuestion();
    desk.act(pane -> pane.question().orElseThrow().backUp().orElseThrow().choose().run());
    return desk;
  }

  private static Desk awaitNotice(Desk desk, String text) {
    return desk.await(text, () -> desk.notices.stream().anyMatch(said -> said.contains(text)));
  }

  private static Desk assertOnlyShown(Desk desk, String line, int backups) throws IOException {
    awaitNotice(desk, "Dry run, not executed: " + line);
    assertThat(desk.logged(line)).containsExactly("dry-run " + line);
    assertThat(desk.exists("victim")).isTrue();
    assertThat(backups(desk)).hasSize(backups);
    return desk;
  }

  private static List<Backup> backups(Desk desk) throws IOException {
    return new Backups(desk.home.resolve(STATE)).list((_, _) -> {});
  }
}
