package dev.gatemux.agents.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_PARAMS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpRequestManager;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Answers requests through the SDK, on the caller's thread. The SDK has one server for the
 * revisions that open with a handshake, and another for those in which each request names its
 * revision. Both offer the same tools, and each is built when its first request comes.
 */
final class Protocol {
  private static final String NAME = "gatemux";
  private static final String RUNNER = "runner";

  /** Carries out the tool that a request calls. */
  @FunctionalInterface
  interface Runner {
    Result run(String tool, Arguments arguments);
  }

  private final McpJsonMapper json;
  private final JsonSchemaValidator schemas;
  private final String version;
  private final String instructions;
  private final Map<String, Object> tools = new LinkedHashMap<>();
  private @Nullable McpStatelessServerHandler handshaking;
  private @Nullable McpRequestManager modern;

  Protocol(McpJsonMapper json, JsonSchemaValidator schemas, String version) throws IOException {
    this.json = json;
    this.schemas = schemas;
    this.version = version;
    this.instructions = resource("instructions.txt");
    for (Object tool : json.readValue(resource("tools.json"), List.class)) {
      tools.put((String) ((Map<?, ?>) tool).get("name"), tool);
    }
  }

  /** The response to a request that has an id. */
  Object answer(Request request, Runner runner) {
    Object name = request.params().get("name");
    if (request.callsTool() && !tools.containsKey(name)) {
      // The SDK's own message gives neither the name nor the choice.
      String known = String.join(", ", tools.keySet());
      return Stdio.error(
          request.id(), INVALID_PARAMS, "Unknown tool: " + name + ". The tools are " + known);
    }
    McpTransportContext context = McpTransportContext.create(Map.of(RUNNER, runner));
    try {
      if (request.meta(MetaKeys.PROTOCOL_VERSION) == null) {
        var asked = new McpSchema.JSONRPCRequest(request.method(), request.id(), request.params());
        return requireNonNull(handshaking().handleRequest(context, asked).block());
      }
      var asked = new JsonRpc.JSONRPCRequest(request.method(), request.id(), request.params());
      McpTransportResponse response = modern().handleBlocking(context, asked).block();
      return response instanceof McpTransportResponse.Error error
          ? error.response()
          : ((McpTransportResponse.Result) requireNonNull(response)).response();
    } catch (IllegalArgumentException unfit) {
      return Stdio.error(request.id(), INVALID_PARAMS, "Malformed params for " + request.method());
    }
  }

  private synchronized McpStatelessServerHandler handshaking() {
    if (handshaking == null) {
      var server =
          McpServer.sync(new Socket())
              .serverInfo(NAME, version)
              .instructions(instructions)
              .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
              .jsonMapper(json)
              .jsonSchemaValidator(schemas)
              .immediateExecution(true);
      for (Object tool : tools.values()) {
        server.toolCall(
            json.convertValue(tool, McpSchema.Tool.class),
            (context, call) ->
                run(context, call.name(), call.arguments(), McpSchema.CallToolResult.class));
      }
      server.build();
    }
    return requireNonNull(handshaking);
  }

  private synchronized McpRequestManager modern() {
    if (modern == null) {
      modern =
          io.modelcontextprotocol.modern.server.McpServer.builder()
              .serverInfo(Implementation.builder(NAME, version).build())
              .instructions(instructions)
              .jsonMapper(json)
              .feature(ToolsFeature.ofSync(new Shelf(), json, schemas, 0, CacheScope.PUBLIC))
              .build();
    }
    return modern;
  }

  private <T> T run(
      McpTransportContext context, String tool, @Nullable Map<String, Object> given, Class<T> as) {
    Runner runner = (Runner) requireNonNull(context.get(RUNNER));
    Result result = runner.run(tool, new Arguments(requireNonNullElse(given, Map.of())));
    return json.convertValue(result.fields(), as);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Protocol.class.getResourceAsStream(name)) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }

  /** Where the SDK plugs in its handler for the revisions with a handshake. */
  private final class Socket implements McpStatelessServerTransport {
    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
      handshaking = handler;
    }

    @Override
    public List<String> protocolVersions() {
      return List.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25");
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }

  /** The tools, as the server for later revisions wants them. */
  private final class Shelf implements McpSyncToolRepository {
    @Override
    public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
      return ToolsPage.of(tools.keySet().stream().map(this::definition).toList());
    }

    @Override
    public McpSyncTool find(McpRequestContext context, String name) {
      return McpSyncTool.of(
          definition(name),
          (_, call) ->
              McpSyncResponse.result(
                  run(context.transportContext(), name, call.arguments(), CallToolResult.class)));
    }

    private Tool definition(String name) {
      return json.convertValue(requireNonNull(tools.get(name)), Tool.class);
    }
  }
}
