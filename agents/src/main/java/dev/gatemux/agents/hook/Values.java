package dev.gatemux.agents.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatemux.audit.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. Agents have different names for one thing, so a look-up takes several. A null
 * counts as absent, and a value of the wrong kind is an {@link IllegalArgumentException}.
 */
final class Values {
  /** A number or a boolean, as it is written. */
  private record Literal(String text) {}

  private final Map<String, Object> entries = new LinkedHashMap<>();

  /** {@code what} names the text in an error. */
  static Values parse(String text, String what) throws IOException {
    try (JsonParser json = Json.reader(text)) {
      // The agent might act on the one of two values that was not judged.
      json.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      if (json.nextToken() == JsonToken.START_OBJECT
          && read(json) instanceof Values values
          && json.nextToken() == null) {
        return values;
      }
      throw new IllegalArgumentException(what + " is not one JSON object");
    } catch (JsonProcessingException e) {
      // What follows in brackets is advice on the parser's own settings.
      String cause = String.valueOf(e.getOriginalMessage()).split(" \\(", 2)[0];
      throw new IllegalArgumentException(what + " is malformed JSON: " + cause, e);
    }
  }

  private static Object read(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.START_OBJECT) {
      Values values = new Values();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        if (json.nextToken() != JsonToken.VALUE_NULL) {
          values.with(key, read(json));
        }
      }
      return values;
    }
    if (json.currentToken() == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(json));
      }
      return items;
    }
    boolean text = json.currentToken() == JsonToken.VALUE_STRING;
    return text ? json.getText() : new Literal(json.getText());
  }

  /** Adds a string, a number, a boolean, an object or a list of those. */
  Values with(String key, Object value) {
    entries.put(key, value);
    return this;
  }

  @Nullable Object find(String... names) {
    for (String name : names) {
      if (entries.containsKey(name)) {
        return entries.get(name);
      }
    }
    return null;
  }

  boolean has(String... names) {
    return find(names) != null;
  }

  boolean flag(String... names) {
    return find(names) instanceof Literal literal && literal.text().equals("true");
  }

  String required(String... names) {
    if (find(names) instanceof String text) {
      return text;
    }
    throw new IllegalArgumentException(names[0] + (has(names) ? " is not text" : " is missing"));
  }

  /** Empty if it is absent. */
  String text(String... names) {
    return has(names) ? required(names) : "";
  }

  /** A single value counts as a list of one. */
  <T> List<T> list(Class<T> kind, String... names) {
    Object value = find(names);
    if (value == null) {
      return List.of();
    }
    List<T> items = new ArrayList<>();
    for (Object item : value instanceof List<?> list ? list : List.of(value)) {
      if (!kind.isInstance(item)) {
        throw new IllegalArgumentException(names[0] + " holds the wrong kind of value");
      }
      items.add(kind.cast(item));
    }
    return items;
  }

  String json(boolean indented) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.writer(bytes)) {
      write(this, indented ? json.useDefaultPrettyPrinter() : json);
    }
    return bytes.toString(UTF_8);
  }

  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Values values) {
      json.writeStartObject();
      for (Map.Entry<String, Object> entry : values.entries.entrySet()) {
        json.writeFieldName(entry.getKey());
        write(entry.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value instanceof String text) {
      json.writeString(text);
    } else {
      json.writeRawValue(value instanceof Literal literal ? literal.text() : value.toString());
    }
  }
}
