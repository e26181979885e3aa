package dev.gatemux.gate.risk;

/** A stretch of the judged text, in UTF-16 offsets; {@code end} is exclusive. */
public record Span(int start, int end) {
  public static Span all(String text) {
    return new Span(0, text.length());
  }

  public String in(String text) {
    return text.substring(start, end);
  }
}
