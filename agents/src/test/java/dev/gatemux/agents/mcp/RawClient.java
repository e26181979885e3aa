package dev.gatemux.agents.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** An agent that speaks JSON-RPC by hand. Any output that is no JSON fails the test. */
public final class RawClient {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The messages with no id, or a null one. */
  public final List<JsonNode> unaddressed = new CopyOnWriteArrayList<>();

  private final OutputStream out;
  private final Map<String, CompletableFuture<JsonNode>> responses = new ConcurrentHashMap<>();
  private final CompletableFuture<Object> noise = new CompletableFuture<>();
  private int lastId;

  public RawClient(InputStream in, OutputStream out) {
    this.out = out;
    Thread.ofPlatform().daemon().start(() -> listen(in));
  }

  /** A request that has been sent. */
  public final class Sent {
    public final Object id;

    private Sent(Object id) {
      this.id = id;
    }

    public boolean isAnswered() {
      return slot(id.toString()).isDone();
    }

    public JsonNode response() {
      var either = CompletableFuture.anyOf(noise, slot(id.toString()));
      return (JsonNode) either.orTimeout(25, TimeUnit.SECONDS).join();
    }

    /** The text of a tool's result, which must be no error. */
    public String ok() {
      return text(false);
    }

    /** The text of a tool's result, which must be an error. */
    public String error() {
      return text(true);
    }

    public void cancel() {
      send(Map.of("method", "notifications/cancelled", "params", Map.of("requestId", id)));
    }

    private String text(boolean failed) {
      JsonNode response = response();
      assertThat(response.at("/result/isError").toString())
          .as("%s", response)
          .isEqualTo("" + failed);
      return response.at("/result/content").findValuesAsText("text").stream()
          .collect(joining("\n"));
    }
  }

  public RawClient initialize() {
    var client = Map.of("name", "tester", "version", "1");
    var hello =
        Map.of("protocolVersion", "2025-06-18", "capabilities", Map.of(), "clientInfo", client);
    assertThat(request("initialize", hello).response().has("result")).isTrue();
    send(Map.of("method", "notifications/initialized"));
    return this;
  }

  /** The arguments are names and values in turn. */
  public Sent call(String tool, Object... arguments) {
    Map<Object, Object> given = new HashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      given.put(arguments[i], arguments[i + 1]);
    }
    return request("tools/call", Map.of("name", tool, "arguments", given));
  }

  public Sent request(String method, Map<String, ?> params) {
    send(Map.of("id", ++lastId, "method", method, "params", params));
    return new Sent(lastId);
  }

  /** For a request that was sent with {@link #write}. */
  public Sent sent(Object id) {
    return new Sent(id);
  }

  public void write(byte[] bytes) {
    try {
      out.write(bytes);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void line(String text) {
    write((text + "\n").getBytes(UTF_8));
  }

  public void closeInput() throws IOException {
    out.close();
  }

  private void send(Map<String, ?> fields) {
    Map<String, Object> message = new HashMap<>(fields);
    message.put("jsonrpc", "2.0");
    line(JSON.valueToTree(message).toString());
  }

  private CompletableFuture<JsonNode> slot(String id) {
    return responses.computeIfAbsent(id, _ -> new CompletableFuture<>());
  }

  private void listen(InputStream in) {
    try (var lines = new BufferedReader(new InputStreamReader(in, UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        JsonNode message = JSON.readTree(line);
        if (message.hasNonNull("id")) {
          slot(message.get("id").asText()).complete(message);
        } else {
          unaddressed.add(message);
        }
      }
    } catch (IOException e) {
      noise.completeExceptionally(e);
    }
  }
}
