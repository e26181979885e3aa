package dev.gatemux.audit;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A record's values by key, as text. Keys that this version does not know do no harm. */
record Fields(Map<String, String> values, List<String> rules) {

  /** Empty for a line that is not a JSON object. */
  static Optional<Fields> of(Snapshot.Line line) throws IOException {
    Fields fields = new Fields(new HashMap<>(32), new ArrayList<>());
    try (JsonParser json = Json.reader(line.bytes(), line.start(), line.end())) {
      json.nextToken();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        if (value == JsonToken.START_ARRAY && key.equals("rules")) {
          while (json.nextToken() == JsonToken.VALUE_STRING) {
            fields.rules.add(json.getText());
          }
        } else if (value.isScalarValue() && value != JsonToken.VALUE_NULL) {
          fields.values.put(key, json.getText());
        }
        json.skipChildren();
      }
      return Optional.of(fields);
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
  }

  /** Null for a line that is not a whole record. */
  static @Nullable Fields ofRecord(Snapshot.Line line) throws IOException {
    return Link.of(line.bytes(), line.start(), line.end()) == null ? null : of(line).orElse(null);
  }

  boolean isRow() {
    return values.containsKey("command");
  }

  boolean isExit() {
    return text("kind").equals("exit");
  }

  LoggedRow row(@Nullable Integer exit) {
    return new LoggedRow(
        number("seq").orElse(0),
        text("kind"),
        text("time"),
        text("command"),
        text("tier"),
        text("outcome"),
        exit,
        text("author"),
        values.get("host"),
        values.get("folder"),
        text("profile"),
        text("decidedBy"),
        rules,
        values.containsKey("agent")
            ? new LoggedRow.Agent(
                text("agent"), text("tool"), text("class"), values.get("project"), text("how"))
            : null);
  }

  String text(String key) {
    return values.getOrDefault(key, "");
  }

  OptionalLong number(String key) {
    try {
      return OptionalLong.of(Long.parseLong(text(key)));
    } catch (NumberFormatException absent) {
      return OptionalLong.empty();
    }
  }
}
