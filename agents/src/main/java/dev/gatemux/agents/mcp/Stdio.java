package dev.gatemux.agents.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_PARAMS;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_REQUEST;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.PARSE_ERROR;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.gate.preview.Amounts;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON-RPC messages, one a line. It stands in for the SDK's stdio transport, because a bad line
 * must be answered and survived, and answers must still go out after the input has ended.
 */
final class Stdio {
  static final int LONGEST_MESSAGE = 16_000_000;

  private final ObjectMapper json;
  private final Lines lines;
  private final OutputStream out;

  Stdio(ObjectMapper json, InputStream in, OutputStream out) {
    this.json = json;
    this.lines = new Lines(in);
    this.out = out;
  }

  /** The next well-formed request, or null at the end. Any other line gets its error here. */
  @Nullable Request next() throws IOException {
    while (lines.advance()) {
      byte[] line = lines.readNBytes(LONGEST_MESSAGE + 1);
      try {
        if (line.length > LONGEST_MESSAGE) {
          String limit = Amounts.size(LONGEST_MESSAGE);
          send(
              error(
                  idOf(line), INVALID_REQUEST, "The message is too large: the limit is " + limit));
          continue;
        }
        Request request = parse(line);
        if (request != null) {
          return request;
        }
      } catch (JsonProcessingException e) {
        send(error(null, PARSE_ERROR, "Parse error: malformed JSON: " + e.getOriginalMessage()));
      } catch (CharConversionException e) {
        send(error(null, PARSE_ERROR, "Parse error: the message is not UTF-8"));
      }
    }
    return null;
  }

  private @Nullable Request parse(byte[] line) throws IOException {
    Object value;
    try (JsonParser parser = json.createParser(line)) {
      if (parser.nextToken() == null) {
        return null;
      }
      value = json.readValue(parser, Object.class);
    }
    if (!(value instanceof Map<?, ?> message)) {
      return refuse(null, INVALID_REQUEST, "A message must be one JSON object, and no batch");
    }
    Object id = message.get("id");
    if (message.containsKey("id") && !(id instanceof String || id instanceof Number)) {
      return refuse(null, INVALID_REQUEST, "An id must be a string or a number");
    }
    if (!(message.get("method") instanceof String method)) {
      // No request of ours awaits a response, and answering one could start an endless exchange.
      boolean response = message.containsKey("result") || message.containsKey("error");
      return response ? null : refuse(id, INVALID_REQUEST, "The message names no method");
    }
    if (!"2.0".equals(message.get("jsonrpc"))) {
      return refuse(id, INVALID_REQUEST, "The message must have \"jsonrpc\": \"2.0\"");
    }
    return switch (message.get("params")) {
      case null -> new Request(id, method, Map.of());
      case Map<?, ?> params -> new Request(id, method, params);
      default -> refuse(id, INVALID_PARAMS, "The params must be an object");
    };
  }

  private @Nullable Request refuse(@Nullable Object id, int code, String why) throws IOException {
    send(error(id, code, why));
    return null;
  }

  /** Skims a line that is too long to keep, so that the agent's call fails and does not hang. */
  private @Nullable Object idOf(byte[] start) throws IOException {
    var whole = new SequenceInputStream(new ByteArrayInputStream(start), lines);
    try (JsonParser parser = json.createParser(whole)) {
      parser.nextToken();
      for (String name; (name = parser.nextFieldName()) != null; parser.skipChildren()) {
        JsonToken value = parser.nextToken();
        if (name.equals("id") && value.isScalarValue()) {
          return value.isNumeric() ? parser.getNumberValue() : parser.getValueAsString();
        }
      }
      return null;
    }
  }

  /** The SDK's own response cannot have the null id that JSON-RPC wants for an unreadable line. */
  static Object error(@Nullable Object id, int code, String message) {
    Map<String, @Nullable Object> response = new LinkedHashMap<>();
    response.put("jsonrpc", "2.0");
    response.put("id", id);
    response.put("error", Map.of("code", code, "message", message));
    return response;
  }

  /** Any thread may call it. */
  void send(Object message) throws IOException {
    byte[] text = json.writeValueAsBytes(message);
    byte[] line = Arrays.copyOf(text, text.length + 1);
    line[text.length] = '\n';
    synchronized (out) {
      out.write(line);
      out.flush();
    }
  }

  /** A stream that ends at each line feed, until it is advanced. */
  private static final class Lines extends InputStream {
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int at;
    private int filled;
    private boolean between = true;

    Lines(InputStream in) {
      this.in = in;
    }

    /** Drops the rest of this line, and says whether there is another. */
    boolean advance() throws IOException {
      transferTo(OutputStream.nullOutputStream());
      between = !fill();
      return !between;
    }

    private boolean fill() throws IOException {
      if (at == filled) {
        at = 0;
        filled = in.read(buffer);
      }
      return filled > 0;
    }

    @Override
    public int read(byte[] into, int offset, int most) throws IOException {
      if (between || !fill()) {
        return -1;
      }
      int count = 0;
      while (count < most && at < filled && !between) {
        into[offset + count++] = buffer[at];
        between = buffer[at++] == '\n';
      }
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
  }
}
