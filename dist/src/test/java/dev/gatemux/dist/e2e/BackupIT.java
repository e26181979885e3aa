package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.SshServer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** "Back up, then run" and {@code gatemux undo}, from the packaged launcher. */
class BackupIT extends EndToEnd {
  private static final String BACK_UP = "Back up, then run";

  @Test
  void deleteRestoreOverwriteAndRestoreFromTheDialog() throws Exception {
    user.config("profile = \"work\"\n");
    Path file = Files.createDirectories(user.work.resolve("my notes")).resolve("a");
    Files.writeString(file, "precious");
    Screen screen = user.open().awaitText(PROMPT);

    screen.type("rm -r 'my notes'\r").answer(BACK_UP, "b").awaitText("Backed up 1 file");
    eventually().until(() -> Files.notExists(file));
    assertThat(user.ok("undo", "list")).contains("rm -r 'my notes'");
    screen.type("gatemux undo restore last\r").awaitText("Restored 2 items");
    assertThat(file).hasContent("precious");

    screen.type("echo new > my*/a\r").answer(BACK_UP, "b");
    eventually().until(() -> Files.readString(file).equals("new\n"));
    screen.type(PREFIX + "B").awaitText("Backups").type("\r").awaitText("Inspect").type("2");
    screen.awaitText("Restored 1 item", "Enter closes this");
    assertThat(file).hasContent("precious");
  }

  @Test
  void newerWorkDryRunAndPruning() throws Exception {
    Path file = Files.writeString(user.work.resolve("a"), "old");
    String id = user.ok("undo", "save", "a").split(" ", 2)[0];
    Files.writeString(file, "newer");
    assertThat(user.run("undo", "restore", id).exit()).isEqualTo(10);

    user.ok("new-session", "-d");
    user.ok("dry-run", "on");
    assertThat(user.run("undo", "restore", "--replace", id).err()).contains("Dry run");
    assertThat(file).hasContent("newer");
    user.ok("kill-server");
    eventually().until(() -> user.servers().isEmpty());

    assertThat(user.runWithInput("y\n", "undo", "restore", id).exit()).isZero();
    assertThat(file).hasContent("old");
    assertThat(user.run("undo", "prune", id).exit()).isEqualTo(10);
    user.ok("undo", "prune", "--yes", id);
    assertThat(user.run("undo", "inspect", id).err()).contains("there is no backup " + id);
  }

  @Test
  void anIrreversibleLineStillNeedsItsWordAndIsRestoredOverSsh() throws Exception {
    try (SshServer far = new SshServer(user.root.resolve("far"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), far.clientConfig());
      Path file = Files.writeString(far.home().resolve("scratch-file"), "precious");
      Screen screen = user.open().awaitText(PROMPT);

      screen.type("ssh -F hosts test-host 'rm scratch-file'\r").answer(BACK_UP, "b");
      screen.answer("Enter to " + BACK_UP, "test-host\r");
      eventually().until(() -> Files.notExists(file));

      assertThat(user.ok("undo", "restore", "last")).contains("Restored");
      assertThat(file).hasContent("precious");
    }
  }
}
