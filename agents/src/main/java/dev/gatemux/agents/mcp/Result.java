package dev.gatemux.agents.mcp;

import dev.gatemux.agents.files.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a tool tells the agent. */
record Result(List<String> texts, boolean failed) {
  static Result of(String text) {
    return new Result(List.of(text), false);
  }

  static Result of(Excerpt excerpt) {
    return of((excerpt.text() + "\n" + String.join("\n", excerpt.notes())).strip());
  }

  /** Keeps our notes out of a text that the agent may copy back. */
  static Result exactly(Excerpt excerpt) {
    return new Result(List.of(excerpt.text(), String.join("\n", excerpt.notes())), false);
  }

  static Result failure(String why) {
    return new Result(List.of(why), true);
  }

  /** In the form that every revision of the protocol shares. */
  Map<String, Object> fields() {
    Stream<String> said = texts.stream().filter(text -> !text.isEmpty());
    List<?> content = said.map(text -> Map.of("type", "text", "text", text)).toList();
    return Map.of("content", content, "isError", failed);
  }
}
