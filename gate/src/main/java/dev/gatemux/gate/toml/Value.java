package dev.gatemux.gate.toml;

import dev.gatemux.gate.risk.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A value in a TOML file, and the line on which it starts. */
public sealed interface Value {
  int line();

  record Text(String text, int line, Span span) implements Value {}

  /** A value without quotes: a boolean, a number, or a word that should have had them. */
  record Bare(String word, int line, Span span) implements Value {}

  /**
   * An array.
   *
   * @param open the offset of its {@code [}, or -1 if {@code [[name]]} headers make it up
   */
  record Items(List<Value> items, int line, int open) implements Value {}

  /** Keys, in lower case and in the file's order, and the stretch of the file that holds them. */
  final class Table implements Value {
    public final Map<String, Value> values = new LinkedHashMap<>();
    public final List<Span> comments = new ArrayList<>();
    public final int start;
    public int end;
    private final int line;

    Table(int line, int start) {
      this.line = line;
      this.start = start;
      this.end = start;
    }

    @Override
    public int line() {
      return line;
    }
  }
}
