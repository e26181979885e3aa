package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreIT extends EndToEnd {
  private static final String SHAPE = "#{window_index} #{pane_width} #{pane_current_path}";

  private List<Path> files() throws IOException {
    Path folder = user.root.resolve("state/gatemux/sessions");
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(".toml")).toList();
    }
  }

  private void awaitSaved(String part) {
    eventually()
        .ignoreExceptions()
        .untilAsserted(
            () -> assertThat(files()).anySatisfy(f -> assertThat(f).content().contains(part)));
  }

  private void endServer(boolean forcibly) {
    ProcessHandle server = user.server();
    assertThat(forcibly ? server.destroyForcibly() : server.destroy()).isTrue();
    awaitNoServer();
  }

  private void awaitNoServer() {
    eventually().until(() -> user.servers().isEmpty());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKilledServersSessionComesBackWithItsCommandAtThePrompt(boolean forcibly) throws Exception {
    Path logs = Files.createDirectories(user.work.resolve("logs"));
    Files.writeString(user.work.resolve("shop.toml"), "floor = 'work'\n[[window]]\nname = 'edit'");
    Screen first = user.open("workspace", "open", "shop.toml").awaitText(PROMPT);
    first.type(PREFIX + "%").awaitCount(PROMPT, 2);
    first.type("cd logs\rtouch ran; TOKEN=hunter2hunter2 sleep 600\r");
    awaitSaved("sleep 600");
    eventually().until(() -> Files.deleteIfExists(logs.resolve("ran")));
    String shape = user.ok("list-panes", "-t", "shop", "-F", SHAPE);
    assertThat(files().getFirst()).content().doesNotContain("hunter2");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(files().getFirst())))
        .isEqualTo("rw-------");
    endServer(forcibly);

    Screen screen = user.open().awaitText(PROMPT, "Restore 1 session (2 panes)", "C-b C-r");
    screen.type("expr 6 '*' 7000\r").awaitText("42000");
    screen.type(PREFIX + "\u0012").awaitText("edit", "Work", "touch ran; TOKEN=***");

    assertThat(user.ok("list-panes", "-t", "shop", "-F", SHAPE)).isEqualTo(shape);
    assertThat(logs).isEmptyDirectory();
    assertThat(user.ok("restore", "-l")).isEmpty();
  }

  @Test
  void theOfferOutlivesOtherSessionsUntilItIsDismissed() throws Exception {
    user.ok("new-session", "-d", "-s", "lost");
    awaitSaved("lost");
    endServer(true);

    user.ok("new-session", "-d", "-s", "brief");
    awaitSaved("brief");
    user.ok("kill-pane");
    awaitNoServer();
    assertThat(user.ok("restore", "-l")).isEqualTo("lost: 1 window, 1 pane");
    assertThat(user.ok("-L", "other", "restore", "-l")).isEmpty();

    assertThat(user.run("attach").err()).contains("no sessions", "gatemux restore");
    user.ok("restore", "-x");
    assertThat(files()).isEmpty();
    assertThat(user.run("restore").err()).contains("Nothing to restore");
  }

  @Test
  void killServerLeavesNoOffer() throws Exception {
    user.ok("new-session", "-d", "-s", "lost");
    awaitSaved("lost");
    endServer(true);
    user.ok("new-session", "-d", "-s", "ended");
    awaitSaved("ended");

    user.ok("kill-server");

    awaitNoServer();
    assertThat(files()).isEmpty();
  }

  @Test
  void aDamagedFileOrAMissingFolderCostsOnlyItself() throws Exception {
    Path gone = Files.createDirectories(user.work.resolve("gone"));
    user.ok("new-session", "-d", "-s", "lost", "-c", gone.toString());
    awaitSaved("lost");
    endServer(true);
    Files.delete(gone);
    Files.writeString(files().getFirst().resolveSibling("1-0.toml"), "version = 2\n");

    Sandbox.Ran ran = user.run("restore");

    assertThat(ran.err()).contains("1-0.toml:1: version");
    assertThat(user.ok("display", "-p", "#S #{pane_current_path}")).isEqualTo("lost " + user.home);
  }
}
