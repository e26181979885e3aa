package dev.gatemux.agents.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.gatemux.agents.hook.Dialect;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.place.OwnFiles;
import dev.gatemux.panes.pane.PaneSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Points an agent at our MCP server and hook for one session, by its own flags and variables. The
 * files that those name are ours, under the state folder, where no agent may change them. No mode
 * is passed: the server knows the run of whatever the agent starts.
 */
public final class Wiring {
  /**
   * How to start the agent.
   *
   * @param line for the shell
   */
  public record Start(String name, String line, Map<String, String> variables) {}

  private static final String SERVER = "gatemux";
  private static final String GEMINI_DEFAULTS = "GEMINI_CLI_SYSTEM_DEFAULTS_PATH";
  private static final String GEMINI_USUAL_DEFAULTS = "/etc/gemini-cli/system-defaults.json";

  /** A call lasts while a person decides and the command runs, far past the agents' own limits. */
  private static final int CALL_SECONDS = 3600;

  /** The names by which the agents are started, directly or through a package runner. */
  private static final Map<String, Dialect> PROGRAMS =
      Map.of(
          "claude", Dialect.CLAUDE,
          "claude-code", Dialect.CLAUDE,
          "codex", Dialect.CODEX,
          "gemini", Dialect.GEMINI,
          "gemini-cli", Dialect.GEMINI,
          "copilot", Dialect.COPILOT,
          "cursor-agent", Dialect.CURSOR);

  private static final List<String> WRAPPERS =
      List.of("env", "exec", "nice", "npx", "bunx", "pnpm", "yarn", "dlx");

  private final ObjectMapper json = new ObjectMapper().enable(JsonParser.Feature.ALLOW_COMMENTS);
  private final String launcher;
  private final Path folder;

  /** Most agents start an MCP server with few of their own variables. */
  private final Map<String, String> wayBack = new TreeMap<>();

  public Wiring(String launcher, Path socket, Folders folders) {
    this.launcher = launcher;
    wayBack.put("GATEMUX", socket + ",0,0");
    wayBack.put("HOME", folders.home().toString());
    wayBack.put("XDG_CONFIG_HOME", String.valueOf(folders.config().getParent()));
    wayBack.put("XDG_STATE_HOME", String.valueOf(folders.state().getParent()));
    wayBack.put("GATEMUX_TMPDIR", folders.temporary().toString());
    UUID own = UUID.nameUUIDFromBytes((launcher + wayBack).getBytes(UTF_8));
    folder = folders.state().resolve("wiring").resolve(own.toString().substring(0, 8));
  }

  /** Writes what the agent of a shell line needs. {@code environment} is what it would inherit. */
  public Start start(String line, Map<String, String> environment) throws IOException {
    String program = program(line);
    Dialect agent = PROGRAMS.get(program);
    var variables = new HashMap<String, String>();
    variables.put("GATEMUX_MCP_COMMAND", PaneSpec.line(List.of(launcher, "mcp")));
    variables.put("GATEMUX_HOOK_COMMAND", PaneSpec.line(List.of(launcher, "hook")));
    String config = write("mcp.json", servers(null).toString());
    variables.put("GATEMUX_MCP_CONFIG", config);
    if (agent == null) {
      return new Start(program, line, variables);
    }
    List<String> flags =
        switch (agent) {
          case CLAUDE ->
              List.of(
                  "--mcp-config",
                  config,
                  // Our tools ask for themselves.
                  "--allowedTools",
                  "mcp__" + SERVER,
                  "--settings",
                  write("claude.json", agent.settings(launcher)));
          case CODEX -> codex();
          case GEMINI -> {
            variables.put(GEMINI_DEFAULTS, gemini(environment));
            yield List.of();
          }
          case COPILOT ->
              List.of(
                  "--additional-mcp-config",
                  "@" + write("copilot.json", servers(agent).toString()),
                  "--plugin-dir",
                  plugin(agent, "plugin.json", json.createObjectNode()));
          case CURSOR -> {
            write("cursor/mcp.json", servers(agent).toString());
            ObjectNode manifest = json.createObjectNode().put("mcpServers", "./mcp.json");
            yield List.of("--plugin-dir", plugin(agent, ".cursor-plugin/plugin.json", manifest));
          }
        };
    String whole = flags.isEmpty() ? line : line.strip() + " " + PaneSpec.line(flags);
    return new Start(agent.word(), whole, variables);
  }

  /** The name of what a line starts, past any assignments and package runner. */
  private static String program(String line) {
    for (String word : line.strip().split("[ \t]+", -1)) {
      String name = word.substring(word.lastIndexOf('/') + 1).replaceAll("@.*|['\"]", "");
      if (!word.startsWith("-") && !word.contains("=") && !WRAPPERS.contains(name)) {
        return name;
      }
    }
    return "agent";
  }

  private ObjectNode servers(@Nullable Dialect agent) {
    ObjectNode config = json.createObjectNode();
    ObjectNode server = config.putObject("mcpServers").putObject(SERVER).put("command", launcher);
    server.putArray("args").add("mcp");
    wayBack.forEach(server.putObject("env")::put);
    if (agent == Dialect.COPILOT) {
      server.put("type", "local").putArray("tools").add("*");
    }
    if (agent == Dialect.COPILOT || agent == Dialect.GEMINI) {
      server.put("timeout", CALL_SECONDS * 1000);
    }
    return config;
  }

  /** Each value is TOML, whose strings may be written as JSON's are. */
  private List<String> codex() {
    String variables =
        wayBack.entrySet().stream()
            .map(each -> each.getKey() + "=" + new TextNode(each.getValue()))
            .collect(joining(",", "{", "}"));
    var flags = new ArrayList<String>();
    for (String setting :
        List.of(
            "command=" + new TextNode(launcher),
            "args=[\"mcp\"]",
            "env=" + variables,
            "tool_timeout_sec=" + CALL_SECONDS)) {
      flags.addAll(List.of("-c", "mcp_servers." + SERVER + "." + setting));
    }
    return flags;
  }

  /** Our file takes the place of the machine's defaults, so it starts from those. */
  private String gemini(Map<String, String> environment) throws IOException {
    Path theirs = Path.of(environment.getOrDefault(GEMINI_DEFAULTS, GEMINI_USUAL_DEFAULTS));
    ObjectNode settings = json.createObjectNode();
    if (Files.isRegularFile(theirs) && !theirs.startsWith(folder)) {
      json.readerForUpdating(settings).readValue(theirs.toFile());
    }
    json.readerForUpdating(settings).readValue(Dialect.GEMINI.settings(launcher));
    json.readerForUpdating(settings).readValue(servers(Dialect.GEMINI).toString());
    return write("gemini.json", settings.toString());
  }

  /** Returns the folder of a plugin that holds the hook. */
  private String plugin(Dialect agent, String manifestFile, ObjectNode manifest)
      throws IOException {
    manifest.put("name", SERVER).put("hooks", "./hooks.json");
    write(agent.word() + "/" + manifestFile, manifest.toString());
    write(agent.word() + "/hooks.json", agent.settings(launcher));
    return folder.resolve(agent.word()).toString();
  }

  /** In one step, as another agent may be reading it. Returns its path. */
  private String write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Path above = OwnFiles.folder(Objects.requireNonNull(file.getParent()));
    Path draft = Files.createTempFile(above, ".", ".new");
    try {
      return Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE)
          .toString();
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
