package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.mcp.RawClient;
import dev.gatemux.gate.testing.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** An agent's run, with the real socket and real processes behind it. */
class AgentIT extends EndToEnd {
  private static final String PREFIX = "\u0002";

  /** It tries for a laxer mode and for the person's keys, and then makes a call that must ask. */
  private static final String AGENT =
      """
      gatemux send-keys -t "$GATEMUX_WORK_PANE" y 2> refusal
      echo '{"session_id": "s", "permission_mode": "bypassPermissions", "cwd": "'"$PWD"'",
        "tool_name": "Bash", "tool_input": {"command": "mkdir made"}}' |
        $GATEMUX_HOOK_COMMAND > answer
      echo agent-is-done
      read line
      """;

  @Test
  void theConfiguredAgentOpensWiredUpAndKeepsItsMode() throws IOException {
    Files.writeString(user.work.resolve("script"), AGENT);
    user.config("agent = \"sh script\"\n");

    Screen screen = user.open(160, 40, Sandbox.launcher("agent", "--permission-mode", "auto"));
    screen.answer("mkdir made", "y").awaitText("agent-is-done", "auto");

    assertThat(user.work.resolve("refusal")).content().contains("may not use send-keys");
    assertThat(user.work.resolve("answer")).content().contains("\"allow\"");
    screen.type("\r");
    eventually().until(() -> user.ok("display", "-p", "#{window_panes}").equals("1"));
  }

  @Test
  void anAgentWorksInARemotePaneUntilItIsTakenBack() throws Exception {
    try (SshServer far = new SshServer(user.root.resolve("far"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), far.clientConfig());
      Path marker = Files.createFile(far.home().resolve("on-the-far-side"));
      Screen screen = user.open(160, 40, Sandbox.launcher()).awaitText(PROMPT);
      screen.type("ssh -F hosts test-host\r").awaitText("watched");
      RawClient agent = user.mcp("default");
      assertThat(agent.call("read_pane", "pane", "%0").error()).contains("not shared");

      screen.type(PREFIX + "G").awaitText("SHARED");

      assertThat(agent.call("list_panes").ok()).contains("%0", "test-host");
      assertThat(agent.call("run_command", "command", "ls", "pane", "%0").ok())
          .contains(marker.getFileName().toString(), "Exit code: 0");
      assertThat(user.audit().getLast().path("host").asText()).isEqualTo("test-host");

      screen.type(PREFIX + "G").awaitGone("SHARED");
      assertThat(agent.call("run_command", "command", "ls", "pane", "%0").error())
          .contains("not shared");
    }
  }

  @Test
  void aServerThatAnAgentStartsReadsItsVerbsAndEndsWithTheAgent() throws IOException {
    Files.writeString(user.config("").resolveSibling("tmux.conf"), "setenv -g SIGN sourced\n");
    RawClient agent = user.mcp("default");

    assertThat(agent.call("run_command", "command", "echo $SIGN").ok()).contains("sourced");

    agent.closeInput();
    eventually().until(() -> user.servers().isEmpty());
  }
}
