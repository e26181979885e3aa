package dev.gatemux.agents.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.gatemux.gate.config.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WiringTest {
  private static final String LAUNCHER = "/opt/it's \"here\"/gatemux";
  private static final String DEFAULTS = "GEMINI_CLI_SYSTEM_DEFAULTS_PATH";

  private Path home;
  private Wiring wiring;

  @BeforeEach
  void wire(@TempDir Path scratch) throws IOException {
    home = Files.createDirectory(scratch.resolve("a home"));
    Folders folders = Folders.of(Map.of("HOME", home.toString()));
    wiring = new Wiring(LAUNCHER, Path.of("/run/socket"), folders);
  }

  /** The arguments that a real shell makes of what was added to the line. */
  private List<String> flags(String agent) throws IOException {
    String added = wiring.start(agent, Map.of()).line().substring(agent.length());
    Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n'" + added).start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }

  private static String after(List<String> flags, String flag) {
    assertThat(flags).contains(flag);
    return flags.get(flags.indexOf(flag) + 1);
  }

  private static JsonNode json(String file) throws IOException {
    return new ObjectMapper().readTree(Path.of(file).toFile());
  }

  private static void assertIsOurServer(JsonNode server) {
    assertThat(server.path("command").asText()).isEqualTo(LAUNCHER);
    assertThat(server.path("args")).hasToString("[\"mcp\"]");
    assertThat(server.at("/env/GATEMUX").asText()).startsWith("/run/socket,");
  }

  @ParameterizedTest
  @CsvSource({
    "claude --model x, claude",
    "KEY=a/b /usr/bin/codex, codex",
    "npx -y @google/gemini-cli@latest, gemini",
    "env A=1 copilot, copilot",
    "cursor-agent, cursor",
    "aider --model claude, aider"
  })
  void knowsAnAgentByItsProgram(String line, String name) throws IOException {
    assertThat(wiring.start(line, Map.of()).name()).isEqualTo(name);
  }

  @Test
  void claudeGetsTheServerAndTheHook() throws IOException {
    List<String> flags = flags("claude");
    assertIsOurServer(json(after(flags, "--mcp-config")).at("/mcpServers/gatemux"));
    assertThat(json(after(flags, "--settings")).at("/hooks/PreToolUse").toString())
        .contains("hook claude");
  }

  @Test
  void codexGetsTheServerAsToml() throws IOException {
    List<String> settings = flags("codex").stream().filter(word -> !word.equals("-c")).toList();
    assertIsOurServer(
        new TomlMapper().readTree(String.join("\n", settings)).at("/mcp_servers/gatemux"));
  }

  @Test
  void geminiKeepsTheMachinesOwnDefaults() throws IOException {
    Path theirs =
        Files.writeString(
            home.resolve("defaults.json"),
            "// ours\n{\"hooks\": {\"BeforeTool\": [{}]}, \"mcpServers\": {\"other\": {}}}");

    Wiring.Start start = wiring.start("gemini", Map.of(DEFAULTS, theirs.toString()));

    JsonNode settings = json(start.variables().get(DEFAULTS));
    assertIsOurServer(settings.at("/mcpServers/gatemux"));
    assertThat(settings.path("mcpServers").has("other")).isTrue();
    assertThat(settings.at("/hooks/BeforeTool")).hasSize(2);
  }

  @Test
  void copilotAndCursorGetAPlugin() throws IOException {
    List<String> copilot = flags("copilot");
    assertIsOurServer(
        json(after(copilot, "--additional-mcp-config").substring(1)).at("/mcpServers/gatemux"));
    String plugin = after(copilot, "--plugin-dir") + "/";
    assertThat(json(plugin + json(plugin + "plugin.json").path("hooks").asText()).toString())
        .contains("hook copilot");

    plugin = after(flags("cursor-agent"), "--plugin-dir") + "/";
    JsonNode manifest = json(plugin + ".cursor-plugin/plugin.json");
    assertIsOurServer(
        json(plugin + manifest.path("mcpServers").asText()).at("/mcpServers/gatemux"));
    assertThat(json(plugin + manifest.path("hooks").asText()).toString()).contains("hook cursor");
  }

  @Test
  void anyOtherAgentGetsOnlyVariables() throws IOException {
    Wiring.Start start = wiring.start("my-agent --fast", Map.of());
    assertThat(start.line()).isEqualTo("my-agent --fast");
    assertIsOurServer(json(start.variables().get("GATEMUX_MCP_CONFIG")).at("/mcpServers/gatemux"));
  }
}
