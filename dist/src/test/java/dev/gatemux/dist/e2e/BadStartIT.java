package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.dist.e2e.Sandbox.Ran;
import dev.gatemux.panes.os.PrivateFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts that cannot go as usual end in one clear line, or in something sensible. */
class BadStartIT extends EndToEnd {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          profile = "careful"  | profile
          colour = "red"       | colour
          scrollback = "many"  | scrollback
          prefix = "C-nothing" | prefix
          profile = work       | profile
          """)
  void aBadConfigIsNamedByFileLineAndKey(String line, String key) throws Exception {
    Path file = user.config("# mine\ndry-run = false\n" + line + "\n");
    Ran ran = user.run("new-session", "-d");
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains(file + ":3", key).hasLineCount(1);
    eventually().until(() -> user.servers().isEmpty());
  }

  @Test
  void withNoTerminalNothingIsLeftRunning() {
    Ran ran = user.run();
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.err()).contains("not a terminal").hasLineCount(1);
    eventually().until(() -> user.servers().isEmpty());
  }

  @Test
  void aTinyTerminalWorksOnceItGrows() throws Exception {
    Screen screen = user.open(1, 1, Sandbox.launcher());
    eventually().until(() -> user.run("ls").out().contains("(attached)"));
    screen.resize(80, 24);
    screen.awaitText("Personal").type("echo grown$((1+1))\r").awaitText("grown2");
  }

  @ParameterizedTest
  @CsvSource(value = {"unset", "/no/such/shell"})
  void withoutAUsableShellAPaneStillOpens(String shell) throws Exception {
    user.environment.compute("SHELL", (_, _) -> shell.equals("unset") ? null : shell);
    user.open().awaitText(PROMPT).type("echo here$((1+1))\r").awaitText("here2");
  }

  @Test
  void aStaleSocketIsReplaced() {
    user.ok("new-session", "-d", "-s", "old");
    Path socket = user.socket();
    user.server().destroyForcibly();
    eventually().until(() -> user.servers().isEmpty());
    assertThat(socket).exists();

    assertThat(user.run("ls").err()).startsWith("no server running");
    user.ok("new-session", "-d", "-s", "new");
    assertThat(user.ok("ls", "-F", "#S")).isEqualTo("new");
  }

  @Test
  void insideItselfItRefusesToNestAndVerbsReachItsOwnServer() throws Exception {
    Screen screen = user.open("-L", "other").awaitText(PROMPT);
    screen.type("gatemux; echo code$?\r").awaitText("nested", "code1");
    screen.type("clear; gatemux rename-window outer$((1+1))\r").awaitText("outer2");
    assertThat(user.ok("-L", "other", "ls")).hasLineCount(1);
    screen.type(PREFIX + "d").awaitExit();
  }

  @Test
  void aSocketFolderThatOthersCanEnterIsRefused() throws Exception {
    Path folder = Files.createDirectory(user.root.resolve("run/gatemux-" + PrivateFolder.user()));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Ran ran = user.run("new-session", "-d");
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.err()).contains(folder.toString(), "open to other users").hasLineCount(1);
  }

  @Test
  void aFileWhereTheSocketBelongsIsKept() throws Exception {
    Path file = Files.writeString(user.work.resolve("notes"), "mine");
    Ran ran = user.run("-S", "notes", "new-session", "-d");
    assertThat(ran.exit()).isNotZero();
    assertThat(ran.err()).contains("is not a socket").hasLineCount(1);
    assertThat(file).hasContent("mine");
  }

  @Test
  void anUnknownFlagIsAUsageError() {
    assertThat(user.run("--frobnicate"))
        .isEqualTo(new Ran(2, "", "gatemux: unknown option --frobnicate; see gatemux --help\n"));
  }
}
