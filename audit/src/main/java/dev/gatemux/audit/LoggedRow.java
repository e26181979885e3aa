package dev.gatemux.audit;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Words;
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
    List<String> rules,
    @Nullable Agent agent) {

  /** A {@link dev.gatemux.gate.passage.Row.Agent} as read back. */
  public record Agent(
      String name, String tool, String toolClass, @Nullable String project, String how) {
    void write(JsonGenerator json) throws IOException {
      json.writeStringField("agent", name);
      json.writeStringField("tool", tool);
      json.writeStringField("class", toolClass);
      json.writeStringField("project", project);
      json.writeStringField("how", how);
    }
  }

  public LoggedRow exited(int code) {
    return new LoggedRow(
        seq, kind, time, command, tier, outcome, code, author, host, folder, profile, decidedBy,
        rules, agent);
  }

  /** False for a change of profile, Dry Run or rules, whose tier means nothing. */
  public boolean isCommand() {
    return kind.equals("command");
  }

  /** The date and the time to the second, for people. */
  public String clock() {
    return "%.19s".formatted(time.replace('T', ' '));
  }

  public String outcomeTitle() {
    return Words.find(Outcome.values(), outcome).map(Outcome::title).orElse(outcome);
  }

  /** What follows an agent's command wherever it is shown. */
  public String mark() {
    return author.equals(Author.AGENT.word()) ? " · AI" : "";
  }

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
    if (agent != null) {
      agent.write(json);
    }
    json.writeStringField("kind", kind);
    json.writeNumberField("seq", seq);
    json.writeEndObject();
  }
}
