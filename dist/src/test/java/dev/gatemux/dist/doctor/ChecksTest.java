package dev.gatemux.dist.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.audit.AuditLog;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.os.PrivateFolder;
import dev.gatemux.panes.os.Tty;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks that start no shell, against set-ups that are really broken. */
class ChecksTest {
  @TempDir Path home;
  private Folders folders;
  private FileChecks checks;

  @BeforeEach
  void makeAUser() {
    folders =
        Folders.of(Map.of("HOME", home.toString(), "GATEMUX_TMPDIR", home.toString()))
            .withSystem(home.resolve("etc"), PrivateFolder.user());
    checks = new FileChecks(folders);
  }

  private static Path write(Path file, String text) throws IOException {
    chmod(Files.createDirectories(file.getParent()), "rwx------");
    return chmod(Files.writeString(file, text), "rw-------");
  }

  private static Path chmod(Path path, String mode) throws IOException {
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  private void assertOnlyFault(String found, String fix) {
    List<Diagnosis> all =
        List.of(
            checks.config(),
            checks.policy(),
            checks.log(),
            checks.stateFolder(),
            checks.socketFolder());
    assertThat(all)
        .filteredOn(Diagnosis::isFault)
        .singleElement()
        .satisfies(fault -> assertThat(fault.found()).contains(found))
        .satisfies(fault -> assertThat(fault.advice()).contains(fix));
  }

  @Test
  void aBadConfigIsNamedByLine() throws IOException {
    write(folders.configFile(), "\nprofile = 'wrok'\n");
    assertOnlyFault("config.toml:2", "correct");
  }

  @Test
  void aBadPackIsNamed() throws IOException {
    write(folders.packs().resolve("team.toml"), "name = 'team'\ndney = []\n");
    assertOnlyFault("team.toml:2", "correct");
  }

  @Test
  void aConfigThatAnyoneCanWrite() throws IOException {
    chmod(write(folders.configFile(), ""), "rw-rw-rw-");
    assertOnlyFault("any user can change", "chmod go-w");
  }

  @Test
  void aBadSystemPolicyIsNotBlamedOnTheConfig() throws IOException {
    write(folders.systemPolicy(), "floor = 3\n");
    assertOnlyFault("policy.toml:1", "administrator");
  }

  @Test
  void aSystemPolicyThatOthersCanWrite() throws IOException {
    chmod(write(folders.systemPolicy(), ""), "rw-rw-rw-");
    assertOnlyFault("sudo chmod go-w", "administrator");
  }

  @Test
  void anEditedLog() throws IOException {
    try (AuditLog log = new AuditLog(folders.state())) {
      for (String what : List.of("first", "second")) {
        log.append(Row.change(Instant.EPOCH, what, Outcome.RAN, Author.TYPED, Profile.WORK), false);
      }
    }
    assertThat(checks.log().found()).contains("intact");
    Path file = folders.state().resolve("audit.jsonl");
    Files.writeString(file, Files.readString(file).replace("first", "other"));
    assertOnlyFault("audit.jsonl", "evidence");
  }

  @Test
  void aFolderInTheLogsPlace() throws IOException {
    chmod(Files.createDirectories(folders.state().resolve("audit.jsonl")).getParent(), "rwx------");
    assertOnlyFault("not a plain file", "move it");
  }

  @Test
  void aFileOnTheWayToTheStateFolder() throws IOException {
    Files.writeString(home.resolve(".local"), "");
    assertOnlyFault(".local is not a folder", "XDG_STATE_HOME");
  }

  @Test
  void aStateFolderThatOthersCanRead() throws IOException {
    chmod(Files.createDirectories(folders.state()), "rwxr-xr-x");
    assertOnlyFault("open to other users", "chmod 700");
  }

  @Test
  void aSocketFolderThatOthersCanEnter() throws IOException {
    chmod(Files.createDirectories(folders.sockets(PrivateFolder.user())), "rwxrwxrwx");
    assertOnlyFault("open to other users", "GATEMUX_TMPDIR");
  }

  @ParameterizedTest
  @CsvSource({
    "xterm-256color, 80, 24, OK, 256 colours",
    "linux, 0, 0, OK, 16 colours",
    "dumb, 80, 24, FAULT, TERM is dumb",
    "'', 80, 24, FAULT, not set",
    "xterm, 20, 5, FAULT, too small"
  })
  void terminals(String term, int cols, int rows, Diagnosis.State state, String found) {
    Diagnosis seen = new TerminalChecks(Map.of("TERM", term), new Tty.Size(cols, rows)).terminal();
    assertThat(seen.state()).isEqualTo(state);
    assertThat(seen.found()).contains(found);
  }

  @ParameterizedTest
  @CsvSource({
    "'', C.UTF-8, OK, LANG=C.UTF-8",
    "C, C.UTF-8, FAULT, LC_ALL=C:",
    "'', '', FAULT, no locale",
    "'', xx_YY.UTF-8, FAULT, not installed"
  })
  void locales(String all, String lang, Diagnosis.State state, String found) {
    var environment = Map.of("LC_ALL", all, "LANG", lang);
    Diagnosis seen = new TerminalChecks(environment, new Tty.Size(80, 24)).locale();
    assertThat(seen.state()).isEqualTo(state);
    assertThat(seen.found()).contains(found);
  }
}
