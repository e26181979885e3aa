package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import dev.gatemux.gate.testing.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceIT extends EndToEnd {
  private static final String SHAPE =
      "#{window_name} #{pane_left},#{pane_top} #{pane_width}x#{pane_height} #{pane_current_path}";

  private Path workspace(String name, String toml) throws IOException {
    Path folder = Files.createDirectories(user.root.resolve("config/gatemux/workspaces"));
    return Files.writeString(folder.resolve(name + ".toml"), toml);
  }

  private List<String> rows() {
    return user.audit().stream()
        .map(row -> row.path("author").asText() + " " + row.path("outcome").asText())
        .toList();
  }

  @Test
  void opensAndSavesTheSameShape() throws Exception {
    Path api = Files.createDirectories(user.work.resolve("my api"));
    workspace(
        "shop",
        """
        [[window]]
        name = "edit"
        [[window.pane]]
        run = "touch started"
        [[window.pane]]
        split = "right"
        size = 30
        folder = "my api"
        run = "sleep 600 | cat"
        [[window]]
        name = "logs"
        panes = ["", "TOKEN=hunter2hunter2 sleep 600", ""]
        """);

    user.ok("workspace", "open", "-d", "shop");

    eventually().until(() -> Files.exists(user.work.resolve("started")));
    String shape = user.ok("list-panes", "-s", "-t", "shop", "-F", SHAPE);
    assertThat(shape).contains("edit 57,0 23x24 " + api).hasLineCount(5);
    eventually().untilAsserted(() -> assertThat(rows()).hasSize(3).containsOnly("script ran"));

    Sandbox.Ran saved = user.run("workspace", "save", "copy");
    assertThat(saved.err()).contains("without its secret");
    assertThat(user.root.resolve("config/gatemux/workspaces/copy.toml"))
        .content()
        .contains("run = \"sleep 600 | cat\"", "type = \"TOKEN=*** sleep 600\"")
        .doesNotContain("hunter2", "touch");
    assertThat(user.run("workspace", "save", "copy").err()).contains("exists; add -f");
    user.ok("workspace", "save", "copy", "-f");
    assertThat(user.ok("workspace", "list")).isEqualTo("copy\nshop");

    user.ok("workspace", "open", "copy");
    assertThat(user.ok("list-panes", "-s", "-t", "copy", "-F", SHAPE)).isEqualTo(shape);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bash", "dash"})
  void theFloorHoldsForStartUpCommandsAndLaterPanes(String shell) throws Exception {
    user.environment.put("SHELL", Programs.require(shell).toString());
    workspace("live", "floor = 'production'\n[[window]]\npanes = ['mkdir one', 'mkdir two']\n");

    Sandbox.Ran opened = user.run("workspace", "open", "-d", "live");
    assertThat(opened.exit()).isEqualTo(10);
    assertThat(opened.err()).contains("mkdir one", "mkdir two");
    user.ok("new-window", "-t", "live");
    assertThat(user.run("send-keys", "-t", "live", "mkdir three", "Enter").exit()).isEqualTo(10);

    assertThat(user.work).isEmptyDirectory();
    assertThat(rows()).hasSize(3).containsOnly("script declined");
  }

  @Test
  void aHostsCommandRunsThereUnderItsFloor() throws Exception {
    user.ok("host", "add-template");
    try (SshServer prod = new SshServer(user.root.resolve("prod"))) {
      Path site = Files.createDirectories(prod.home().resolve("the site"));
      user.rc("alias ssh='ssh -F " + prod.clientConfig() + "'");
      workspace(
          "far",
          "[[window]]\npanes = [{ host = 'prod-1', folder = '~/the site', run = 'mkdir made' }]");

      Screen screen = user.open(120, 40, Sandbox.launcher("workspace", "open", "far"));
      screen.answer("Run anyway", "y").awaitText("PROD", "watched");

      eventually().until(() -> Files.exists(site.resolve("made")));
      assertThat(user.work).isEmptyDirectory();
      user.ok("kill-server");
    }
  }

  @Test
  void aTinyTerminalLosesNoPane() throws Exception {
    workspace("many", "[[window]]\npanes = ['', '', '', '', '', '', '', 'touch last']\n");

    user.open(4, 4, Sandbox.launcher("workspace", "open", "many"));

    eventually().until(() -> Files.exists(user.work.resolve("last")));
    assertThat(user.ok("list-panes")).hasLineCount(8);
  }

  @Test
  void aBrokenFileStartsNothing() throws Exception {
    Path file = workspace("bad", "[[window]]\npanes = ['touch a']\n[[window]]\nlayout = 'round'\n");
    user.open().awaitText(PROMPT);

    Sandbox.Ran ran = user.run("workspace", "open", "bad");

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains(file + ":4: layout: expected even-horizontal");
    assertThat(user.ok("list-panes", "-a")).hasLineCount(1);
    assertThat(user.run("workspace", "open", "absent").exit()).isEqualTo(2);
  }
}
