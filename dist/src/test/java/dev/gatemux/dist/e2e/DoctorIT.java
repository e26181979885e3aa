package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.dist.e2e.Sandbox.Ran;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The doctor's trial of the hold, in real shells with sound and with broken rc files. */
class DoctorIT extends EndToEnd {
  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish", "dash"})
  void provesTheHoldInTheUsersShellAndLeavesNoTrace(String shell) throws IOException {
    user.environment.put("SHELL", Programs.require(shell).toString());
    String mark = "echo > ~/rc-was-read\n";
    user.rc(mark + "HISTFILE=~/history; PROMPT_COMMAND='history -a'");
    Files.writeString(
        user.home.resolve(".zshrc"),
        mark + "HISTFILE=~/history SAVEHIST=9; setopt inc_append_history\n");
    Files.writeString(
        Files.createDirectories(user.root.resolve("config/fish")).resolve("config.fish"), mark);
    Files.createDirectories(user.home.resolve(".local/share/fish/generated_completions"));
    user.environment.put("ENV", Files.writeString(user.home.resolve(".shrc"), mark).toString());
    user.config("profile = 'locked-down'\ndry-run = true\n");

    assertThat(user.ok("doctor"))
        .containsPattern("skipped +terminal")
        .contains((shell.equals("dash") ? "watched in " : "exact in ") + shell, "All is well");

    assertThat(user.home.resolve("rc-was-read")).exists();
    assertThat(user.root.resolve("state")).doesNotExist();
    assertThat(user.servers()).isEmpty();
    assertThat(filesIn(user.home))
        .allSatisfy(file -> assertThat(file).content().doesNotContain("doctor-"));
    assertThat(filesIn(user.root.resolve("run"))).allMatch(f -> f.toString().contains("/hooks/"));
  }

  @Test
  void insideAPaneItSeesTheTerminalAndLeavesThatServerAlone() throws IOException {
    Screen screen = user.open(160, 30, Sandbox.launcher()).awaitText(PROMPT);
    screen.type("gatemux doctor\r").awaitText("xterm-256color", "exact in bash", "All is well");

    assertThat(user.ok("list-panes", "-a")).hasLineCount(1);
    assertThat(user.audit())
        .extracting(row -> row.get("command").asText())
        .containsExactly("gatemux doctor");
  }

  @Test
  void anRcFileThatExitsIsAFaultAndItsLastWordsAreShown() throws IOException {
    user.rc("echo no entry; exit");
    Ran ran = user.run("doctor");
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.out()).contains("bash ended before its first prompt", ".bashrc", "| no entry");
  }

  @Test
  void nothingIsTypedIntoAProgramThatAnRcFileStarts() throws IOException {
    user.rc("exec cat > ~/typed");
    Ran ran = user.run("doctor");
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.out()).contains("cat runs in its place", "fix: ");
    assertThat(user.home.resolve("typed")).isEmptyFile();
    assertThat(user.servers()).isEmpty();
  }

  @Test
  void aHookThatWasDisarmedIsCaught() throws IOException {
    user.rc("__gatemux_ask() { return 0; }");
    Ran ran = user.run("doctor");
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.out()).contains("a forbidden line was not stopped");
  }

  @Test
  void everyFaultIsReportedInOneRun() throws IOException {
    user.config("profile = 'wrok'\n");
    user.environment.put("LANG", "C");
    user.environment.put("SHELL", user.root.resolve("gone/zsh").toString());
    Ran ran = user.run("doctor");
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.out()).contains("config.toml:1", "LANG=C:", "cannot be run", "3 faults.");
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> !Files.isDirectory(path)).toList();
    }
  }
}
