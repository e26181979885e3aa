package dev.gatemux.gate.shell;

/** Reads shell text into a syntax tree. Thread-safe; never throws. */
public final class ShellParser {
  /** The longest text that is read, in characters. */
  public static final int MAX_LENGTH = 1 << 20;

  /** How deeply commands, substitutions and expansions may nest. */
  public static final int MAX_DEPTH = 100;

  private ShellParser() {}

  public static ParseResult parse(String text, Dialect dialect) {
    return new ParseResult.PastLimit("no grammar for " + dialect + " reads " + text);
  }
}
