package dev.gatemux.agents.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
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
  /** A number, a boolean or null, as it is written. */
  record Literal(String text) {}

  private final Map<String, Object> entries = new LinkedHashMap<>();

  /** Adds a string, a number, a boolean, an object or a list of those. */
  Values with(String key, Object value) {
    // The agent might act on the one of two values that was not judged.
    if (entries.put(key, value) != null) {
      throw new IllegalArgumentException("the key " + key + " is given twice");
    }
    return this;
  }

  @Nullable Object find(String... names) {
    for (String name : names) {
      Object value = entries.get(name);
      if (value != null && !(value instanceof Literal literal && literal.text().equals("null"))) {
        return value;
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
