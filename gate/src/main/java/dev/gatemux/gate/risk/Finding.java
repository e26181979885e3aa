package dev.gatemux.gate.risk;

import org.jspecify.annotations.Nullable;

/**
 * One reason for a line's tier.
 *
 * @param rule a stable id, such as {@code files.delete}
 * @param tier already raised if the command is handed to ssh
 * @param message the reason, in one line
 * @param span the part of the judged line that caused it
 * @param safer the whole line again with a safer command in the guilty one's place
 * @param mayBlock false when it rests on an unknown value or lies inside a script file: it may then
 *     ask a person, but never blocks their typed line, not even through {@code never}
 * @param source the guilty line, when it lies inside a script file
 */
public record Finding(
    String rule,
    Tier tier,
    String message,
    Span span,
    String explanation,
    @Nullable String safer,
    boolean mayBlock,
    @Nullable NeverGroup never,
    @Nullable AskKind ask,
    @Nullable Source source) {

  /** A line of a script file, counted from 1. */
  public record Source(String file, int line) {}

  public Finding at(Source place) {
    return new Finding(rule, tier, message, span, explanation, safer, mayBlock, never, ask, place);
  }

  /** A finding with no alternative that belongs to no list. */
  public static Finding of(String rule, Tier tier, String message, Span span, String explanation) {
    return new Finding(rule, tier, message, span, explanation, null, true, null, null, null);
  }
}
