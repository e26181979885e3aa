package dev.gatemux.agents.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatemux.agents.mcp.RawClient.Sent;
import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Pending;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.Reply.Ran.Ending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ToolServerTest extends Served {
  private void stillServes() {
    assertThat(agent.request("ping", Map.of()).response().has("result")).isTrue();
  }

  @Test
  void listsItsToolsWithoutStartingARun() {
    JsonNode tools =
        agent.initialize().request("tools/list", Map.of()).response().at("/result/tools");

    assertThat(tools)
        .hasSize(11)
        .allMatch(tool -> tool.at("/annotations/readOnlyHint").isBoolean());
    assertThat(tools.at("/0/name").asText()).isEqualTo("run_command");
    assertThat(tools.at("/0/inputSchema/required")).hasToString("[\"command\"]");
    assertThat(server.heard).isEmpty();
  }

  @Test
  void agreesToEachRevisionWithAHandshake() {
    for (String revision : List.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")) {
      JsonNode result =
          agent.request("initialize", Map.of("protocolVersion", revision)).response().get("result");
      assertThat(result.get("protocolVersion").asText()).isEqualTo(revision);
      assertThat(result.get("instructions").asText()).contains("safety gate");
    }
  }

  @Test
  void servesTheRevisionWithNoHandshake() throws Exception {
    file("a", "text");
    var meta =
        Map.of(
            "io.modelcontextprotocol/protocolVersion", "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities", Map.of(),
            "io.modelcontextprotocol/clientInfo", Map.of("name", "new", "version", "1"));
    var call = Map.of("_meta", meta, "name", "read_file", "arguments", Map.of("path", "a"));

    assertThat(agent.request("server/discover", Map.of("_meta", meta)).response().toString())
        .contains("\"supportedVersions\":[\"2026-07-28\"]");
    assertThat(agent.request("tools/list", Map.of("_meta", meta)).response().at("/result/tools"))
        .hasSize(11);
    assertThat(agent.request("tools/call", call).ok()).isEqualTo("text");
    assertThat(server.heard(Ask.Open.class).getFirst().opening().name()).isEqualTo("new");
  }

  @Test
  void answersEachBadLineAndLivesOn() {
    List<String> unreadable =
        List.of("{bad", "{\"id\":", "{} {}", "[".repeat(9999), "\0\0\0\1\2", "Content-Length: 9");
    List<String> invalid = List.of("[]", "null", "7", "{}", "{\"id\":{},\"method\":\"ping\"}");
    unreadable.forEach(agent::line);
    agent.write(new byte[] {'"', (byte) 0xff, '"', '\n'});
    List.of("", " \r", "{\"jsonrpc\":\"2.0\",\"id\":9,\"result\":{}}").forEach(agent::line);
    invalid.forEach(agent::line);
    agent.line("{\"id\":\"old\",\"method\":\"ping\"}");
    agent.line("{\"jsonrpc\":\"2.0\",\"id\":\"list\",\"method\":\"ping\",\"params\":[]}");
    stillServes();

    assertThat(agent.unaddressed)
        .allMatch(error -> error.get("id").isNull())
        .extracting(error -> error.at("/error/code").asInt())
        .containsExactly(
            -32700, -32700, -32700, -32700, -32700, -32700, -32700, -32600, -32600, -32600, -32600,
            -32600);
    assertThat(agent.sent("old").response().at("/error/code").asInt()).isEqualTo(-32600);
    assertThat(agent.sent("list").response().at("/error/code").asInt()).isEqualTo(-32602);
  }

  @Test
  void answersAHugeMessageByItsId() {
    String params = "{\"id\":1,\"content\":\"" + "x".repeat(2 * Stdio.LONGEST_MESSAGE) + "\"}";
    agent.line("{\"method\":\"tools/call\",\"params\":" + params + ",\"id\":\"last\"}");
    agent.line("{\"id\":\"first\",\"params\":" + params + "}");

    assertThat(agent.sent("last").response().toString()).contains("too large");
    assertThat(agent.sent("first").response().toString()).contains("too large");
    stillServes();
    assertThat(agent.unaddressed).isEmpty();
  }

  @Test
  void aBadCallReachesNoServer() {
    assertThat(agent.call("bash").response().at("/error/message").asText())
        .contains("Unknown tool: bash", "run_command");
    assertThat(agent.call("run_command").error()).contains("command");
    assertThat(agent.call("run_command", "command", 7).error()).contains("string expected");
    assertThat(agent.call("run_command", "command", "ls", "cwd", "/").error()).contains("cwd");
    assertThat(agent.call("read_file", "path", "a", "offset", 0).error()).contains("offset");
    assertThat(agent.request("resources/list", Map.of()).response().at("/error/code").asInt())
        .isEqualTo(-32601);
    assertThat(server.heard).isEmpty();
  }

  @Test
  void saysHowACommandEnded() throws Exception {
    Sent failing =
        agent.call("run_command", "command", "make", "timeout_seconds", 1.5, "pane", "%2");
    var first = server.next();
    first.reply(new Reply.Ran(ScriptedServer.YES, Ending.FINISHED, "%2", 3, "  no rule\n"));
    Sent slow = agent.call("run_command", "command", "make");
    server.next().reply(new Reply.Ran(ScriptedServer.YES, Ending.TIMED_OUT, "%1", null, "so far"));

    assertThat(first.ask()).isEqualTo(new Ask.Run("make", Duration.ofMillis(1500), "%2"));
    assertThat(failing.ok()).isEqualTo("  no rule\n\nExit code: 3");
    assertThat(slow.error()).contains("so far", "timed out");
  }

  @Test
  void otherCallsPassOneThatWaits() throws Exception {
    server.asks = step -> step.use().path().equals("slow");
    Sent waiting = agent.call("write_file", "path", "slow", "content", "1");
    Sent command = agent.call("run_command", "command", "make");
    agent.call("write_file", "path", "quick", "content", "2").ok();

    assertThat(waiting.isAnswered()).isFalse();
    server.next().reply(ScriptedServer.YES);
    server.next().reply(new Reply.Ran(ScriptedServer.YES, Ending.FINISHED, "%1", 0, ""));
    assertThat(waiting.ok()).contains("Created slow");
    assertThat(command.ok()).isEqualTo("Exit code: 0");
  }

  @Test
  void aCancelledCallIsWithdrawnAndGetsNoAnswer() throws Exception {
    server.asks = _ -> true;
    Sent write = agent.call("write_file", "path", "a", "content", "1");
    var step = server.next();
    write.cancel();
    await().until(() -> !server.heard(Ask.Cancel.class).isEmpty());
    step.reply(ScriptedServer.YES);
    server.asks = _ -> false;

    assertThat(agent.call("list_files").ok()).isEqualTo("No entries.");
    assertThat(write.isAnswered()).isFalse();
  }

  @Test
  void pipedCallsAreAnsweredAndTakeEffectInOrder() throws Exception {
    List<Sent> reads = new ArrayList<>();
    agent.call("write_file", "path", "n", "content", "0");
    for (int i = 0; i < 20; i++) {
      agent.call("edit_file", "path", "n", "old_text", "" + i, "new_text", "" + (i + 1));
      reads.add(agent.call("read_file", "path", "n"));
    }
    leave();

    for (int i = 0; i < 20; i++) {
      assertThat(reads.get(i).ok()).isEqualTo("" + (i + 1));
    }
  }

  @Test
  void theEndOfInputDeclinesAPromptAndInterruptsACommand() throws Exception {
    Sent command = agent.call("run_command", "command", "sleep 999");
    server.next().reply(new Reply.Progress(Pending.Stage.RUNNING));
    server.asks = _ -> true;
    Sent before = agent.call("write_file", "path", "a", "content", "1");
    server.next();
    Sent after = agent.call("write_file", "path", "b", "content", "1");
    leave();

    assertThat(before.error()).startsWith("Declined");
    assertThat(after.error()).startsWith("Declined");
    assertThat(command.error()).startsWith("Interrupted");
    assertThat(server.heard(Ask.Cancel.class)).hasSize(3);
    assertThat(project).isEmptyDirectory();
  }

  @Test
  void aWaitingCallReportsProgress() throws Exception {
    var call =
        Map.of(
            "name",
            "propose_plan",
            "arguments",
            Map.of("plan", "1. Go"),
            "_meta",
            Map.of("progressToken", "p"));
    Sent plan = agent.request("tools/call", call);
    var held = server.next();
    held.reply(new Reply.Progress(Pending.Stage.WAITING));
    await().atMost(Duration.ofSeconds(25)).until(() -> !agent.unaddressed.isEmpty());
    held.reply(new Reply.Plan(Reply.Plan.Choice.REVISE, "add tests"));

    assertThat(agent.unaddressed.getFirst().toString())
        .contains("notifications/progress", "\"progressToken\":\"p\"", "Waiting for the user");
    assertThat(plan.ok()).contains("sent the plan back", "add tests");
  }

  @Test
  void aRunEndsWithItsServer() throws Exception {
    Sent command = agent.call("run_command", "command", "make");
    server.next();
    server.close();

    assertThat(command.error()).contains("server ended");
    assertThat(agent.call("write_file", "path", "a", "content", "").error()).contains("has ended");
    assertThat(project).isEmptyDirectory();
  }
}
