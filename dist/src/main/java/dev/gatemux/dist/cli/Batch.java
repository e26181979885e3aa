package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatemux.audit.Json;
import dev.gatemux.gate.passage.Trial;
import dev.gatemux.gate.policy.Words;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Gatherers;

/**
 * {@code check --batch}: one line out for each line in, in order. The lines that are already
 * waiting are judged on all cores, and answered before more are awaited, so a program can keep it
 * open and ask one question at a time.
 *
 * @param defaults the command line's flags, for the keys that a line leaves out
 */
record Batch(OfflineGate gate, Trial defaults, boolean explain) {
  private static final Set<String> KEYS = Set.of("command", "profile", "host", "author", "mode");
  private static final int CHARACTERS_AT_ONCE = 1 << 18;
  private static final int LINES_PER_TASK = 32;

  private record Line(long number, String text) {}

  void run(Console console) throws IOException {
    BufferedReader in = console.in();
    List<Line> waiting = new ArrayList<>();
    long characters = 0;
    long number = 0;
    long taken = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      number++;
      String text = (line.startsWith("\uFEFF") ? line.substring(1) : line).strip();
      // Blank lines at the very end are no question; elsewhere they keep their place.
      if (!text.isEmpty()) {
        while (++taken < number) {
          waiting.add(new Line(taken, ""));
        }
        waiting.add(new Line(number, text));
        characters += text.length();
      }
      if (characters >= CHARACTERS_AT_ONCE || !in.ready()) {
        answerAll(waiting, console);
        characters = 0;
      }
    }
    answerAll(waiting, console);
  }

  private void answerAll(List<Line> waiting, Console console) throws IOException {
    List<List<Line>> tasks =
        waiting.stream().gather(Gatherers.windowFixed(LINES_PER_TASK)).toList();
    for (byte[] answers : tasks.parallelStream().map(this::answers).toList()) {
      console.bytes().write(answers);
    }
    console.bytes().flush();
    waiting.clear();
  }

  private byte[] answers(List<Line> lines) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = Json.writer(bytes)) {
      for (Line line : lines) {
        answer(line.number(), line.text(), out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void answer(long number, String line, JsonGenerator out) throws IOException {
    try {
      DecisionJson.write(gate.decide(read(line)), explain, gate.dryRun(), out);
    } catch (JsonProcessingException e) {
      String problem = e.getOriginalMessage();
      int detail = problem.indexOf(" (");
      error(number, "not JSON: " + (detail < 0 ? problem : problem.substring(0, detail)), out);
    } catch (IllegalArgumentException e) {
      error(number, String.valueOf(e.getMessage()), out);
    }
  }

  private Trial read(String line) throws IOException {
    if (line.isEmpty()) {
      throw new IllegalArgumentException("the line is empty");
    }
    if (line.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("the line is binary, or not UTF-8 text");
    }
    Map<String, String> values = new HashMap<>();
    try (JsonParser json = Json.reader(line)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("expected an object, such as {\"command\": \"ls\"}");
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        String key = Words.asSeen(name).toLowerCase(Locale.ROOT);
        JsonToken value = json.nextToken();
        if (!KEYS.contains(key) || value == JsonToken.VALUE_NULL) {
          json.skipChildren();
        } else if (value != JsonToken.VALUE_STRING) {
          throw new IllegalArgumentException("\"" + key + "\" must be a string");
        } else if (values.put(key, json.getText()) != null) {
          throw new IllegalArgumentException("\"" + key + "\" is given twice");
        }
      }
      if (json.nextToken() != null) {
        throw new IllegalArgumentException("expected one object on the line, but there is more");
      }
    }
    String command = values.get("command");
    if (command == null) {
      throw new IllegalArgumentException("\"command\" is missing");
    }
    values.values().removeIf(String::isBlank);
    return new Trial(
        command,
        values.getOrDefault("profile", defaults.profile()),
        values.getOrDefault("host", defaults.host()),
        values.getOrDefault("author", defaults.author()),
        values.getOrDefault("mode", defaults.mode()));
  }

  private static void error(long number, String problem, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField("error", problem);
    out.writeNumberField("line", number);
    out.writeEndObject();
    out.writeRaw('\n');
  }
}
