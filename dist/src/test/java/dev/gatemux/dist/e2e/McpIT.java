package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gatemux.agents.mcp.RawClient;
import dev.gatemux.agents.mcp.RawClient.Sent;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.gate.testing.SshServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;

/** {@code gatemux mcp} from the packaged launcher, with a real server, gate and shell behind it. */
class McpIT extends EndToEnd {
  private Screen attach() throws Exception {
    return user.open(140, 36, Sandbox.launcher()).awaitText(PROMPT);
  }

  private List<Tuple> rows() {
    return user.audit().stream()
        .filter(row -> row.get("author").asText().equals("agent"))
        .map(
            row ->
                tuple(
                    row.get("command").asText(),
                    row.get("outcome").asText(),
                    row.get("exit").asText()))
        .toList();
  }

  @Test
  void anAgentWorksInSightAndBehindTheGate() throws Exception {
    user.config("never = [\"echo forbidden\"]\nprotected-types = [\".xlsx\"]\n");
    Files.writeString(user.work.resolve("pay.xlsx"), "needle salary\n");
    Files.writeString(user.work.resolve(".env"), "needle token\n");
    Files.createSymbolicLink(user.work.resolve("plain"), Path.of("pay.xlsx"));
    Files.createLink(user.work.resolve("twin"), user.work.resolve("pay.xlsx"));
    Screen screen = attach();
    RawClient agent = user.mcp("auto");

    agent.line("{not json");
    agent.call("write_file", "path", "src/a.txt", "content", "needle one\n").ok();
    assertThat(agent.call("run_command", "command", "cat src/a.txt; false").ok())
        .isEqualTo("needle one\n\nExit code: 1");
    screen.awaitText("needle one");
    assertThat(agent.call("read_pane").ok()).contains("needle one");
    assertThat(agent.call("read_pane", "pane", "%0").error()).doesNotContain(PROMPT);
    assertThat(agent.call("list_panes").ok()).startsWith("%1 (your work pane)").hasLineCount(1);
    assertThat(agent.call("run_command", "command", "seq 200000").ok())
        .contains("trimmed", "\n200000\n")
        .hasSizeLessThan(100_000);
    assertThat(agent.call("run_command", "command", "sleep 60", "timeout_seconds", 0.2).error())
        .contains("timed out");

    agent.call("run_command", "command", "cd src").ok();
    assertThat(agent.call("search_files", "pattern", "needle").ok())
        .contains("src/a.txt:1:needle one", "protected type: pay.xlsx, twin", "user): .env")
        .doesNotContain("salary", "token");
    assertThat(agent.call("read_file", "path", "plain").error()).contains("Protected file types");
    assertThat(agent.call("run_command", "command", "echo forbidden").error())
        .contains("Never allowed");
    assertThat(
            agent
                .call("write_file", "path", "../config/gatemux/config.toml", "content", "")
                .error())
        .contains("Blocked");

    user.ok("dry-run", "on");
    assertThat(agent.call("write_file", "path", "b.txt", "content", "").error())
        .contains("Dry Run");
    assertThat(user.work.resolve("b.txt")).doesNotExist();
    assertThat(agent.unaddressed).hasSize(1);
    assertThat(rows())
        .containsSubsequence(
            tuple("write_file src/a.txt", "ran", "0"),
            tuple("cat src/a.txt; false", "ran", "1"),
            tuple("read_file plain", "blocked", "null"),
            tuple("write_file b.txt", "dry-run", "null"));
  }

  @Test
  void aWriteShowsItsDiffAndAsksAgainIfTheFileChanged() throws Exception {
    Path file = Files.writeString(user.work.resolve("a.txt"), "first\n");
    Screen screen = attach();
    RawClient agent = user.mcp("default");

    Sent write = agent.call("write_file", "path", "a.txt", "content", "agent's\n");
    screen.awaitText("-first", "+agent's").type(Screen.PREFIX + "a");
    assertThat(agent.call("read_file", "path", "a.txt").ok()).isEqualTo("first\n");
    Files.writeString(file, "second\n");
    screen.answer("-first", "y").awaitText("Asked again");
    assertThat(file).hasContent("second");
    screen.answer("-second", "y");

    write.ok();
    assertThat(file).hasContent("agent's");
  }

  @Test
  void anAgentWorksInARemotePaneOnceItIsHandedOver() throws Exception {
    try (SshServer far = new SshServer(user.root.resolve("far"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), far.clientConfig());
      Files.writeString(far.home().resolve("there"), "far away\n");
      Screen screen = attach().type("ssh -F hosts prod-1\r").awaitText("far$");
      RawClient agent = user.mcp("auto");
      assertThat(agent.call("run_command", "command", "cat there", "pane", "%0").error())
          .contains("not shared");

      screen.type(Screen.PREFIX + "G").awaitText("SHARED");
      assertThat(agent.call("list_panes").ok()).contains("%0 (shared", "remote host prod-1");
      assertThat(agent.call("run_command", "command", "cat there; false", "pane", "%0").ok())
          .isEqualTo("far away\n\nExit code: 1");
      assertThat(agent.call("read_pane", "pane", "%0").ok()).contains("far away");
    }
  }

  @Test
  void anAgentThatIsKilledLeavesNothingWaitingOrRunning() throws Exception {
    Path kept = Files.writeString(user.work.resolve("kept"), "");
    Screen screen = attach();
    Process mcp = user.start(Sandbox.launcher("mcp", "--permission-mode", "auto"));
    RawClient agent = new RawClient(mcp.getInputStream(), mcp.getOutputStream()).initialize();
    ProcessHandle server = user.server();

    agent.call("run_command", "command", "sleep 60");
    eventually().until(() -> sleeps(server));
    agent.call("delete_file", "path", "kept");
    screen.awaitText("delete_file kept");
    mcp.destroyForcibly();

    screen.awaitGone("delete_file kept");
    eventually().until(() -> !sleeps(server));
    eventually().until(() -> rows().contains(tuple("delete_file kept", "declined", "null")));
    assertThat(kept).exists();
  }

  private static boolean sleeps(ProcessHandle server) {
    return server.descendants().anyMatch(it -> it.info().command().orElse("").endsWith("/sleep"));
  }

  @Test
  void pipedRequestsAreAnsweredWithNoServerRunning() throws Exception {
    Path kept = Files.writeString(user.work.resolve("kept"), "");
    Process mcp = user.start(Sandbox.launcher("mcp"));
    RawClient agent = new RawClient(mcp.getInputStream(), mcp.getOutputStream());
    Sent delete = agent.call("delete_file", "path", "kept");
    Sent command = agent.call("run_command", "command", "ls");
    agent.closeInput();

    assertThat(delete.error()).startsWith("Declined");
    assertThat(command.ok()).isEqualTo("kept\n\nExit code: 0");
    assertThat(mcp.waitFor(25, TimeUnit.SECONDS)).isTrue();
    assertThat(mcp.exitValue()).isZero();
    assertThat(mcp.getErrorStream()).isEmpty();
    assertThat(kept).exists();
    assertThat(rows()).contains(tuple("delete_file kept", "declined", "null"));
  }

  @Test
  void anUnknownModeIsAUsageError() {
    Sandbox.Ran ran = user.run("mcp", "--permission-mode", "yolo");

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).contains("yolo", "acceptEdits");
  }

  @Test
  void theOfficialTypeScriptClientIsServed() throws Exception {
    Path folder = Path.of("mcp-client").toAbsolutePath();
    String node = Programs.require("node").toString();
    Programs.requireAt(folder.resolve("node_modules"));
    user.config("never = [\"echo forbidden\"]\n");

    Process client = user.start(List.of(node, folder + "/client.mjs", Sandbox.LAUNCHER.toString()));

    assertThat(client.waitFor(90, TimeUnit.SECONDS)).isTrue();
    assertThat(client.exitValue())
        .as(() -> client.errorReader(UTF_8).lines().toList().toString())
        .isZero();
  }
}
