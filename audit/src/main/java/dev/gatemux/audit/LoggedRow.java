package dev.gatemux.audit;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as read back, with its exit code joined to it. Words stay text, since a later version may
 * have written them.
 *
 * @param exit null unless the shell reported one
 */
public record LoggedRow(
    long seq,
    String kind,
    String time,
    String command,
    String tier,
    String outcome,
    @Nullable Integer exit,
    String author,
    @Nullable String host,
    @Nullable String folder,
    String profile,
    String decidedBy,
    List<String> rules) {

  /** Writes the object that {@code audit --json} prints. */
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("time", time);
    json.writeStringField("command", command);
    json.writeStringField("tier", tier);
    json.writeStringField("outcome", outcome);
    json.writeObjectField("exit", exit);
    json.writeStringField("author", author);
    json.writeStringField("host", host);
    json.writeStringField("folder", folder);
    json.writeStringField("profile", profile);
    json.writeStringField("decidedBy", decidedBy);
    json.writeFieldName("rules");
    json.writeArray(rules.toArray(new String[0]), 0, rules.size());
    json.writeStringField("kind", kind);
    json.writeNumberField("seq", seq);
    json.writeEndObject();
  }
}
