package dev.gatemux.gate.shell;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads shell text into a syntax tree. Thread-safe; never throws.
 *
 * <p>What a character means in a shell depends on where it stands, so there is no separate lexer:
 * the grammars descend over one {@link Cursor} and never back up. The few things that must be read
 * twice (backticks, here-documents, the look ahead that tells {@code ((} from {@code ( (}) draw on
 * one allowance, which keeps the time linear.
 */
public final class ShellParser {
  /** The longest text that is read, in characters. */
  public static final int MAX_LENGTH = 1 << 22;

  /** How deeply commands, substitutions and expansions may nest. */
  public static final int MAX_DEPTH = 128;

  private ShellParser() {}

  /**
   * Where bash or zsh, given these lines one by one, would stop asking for more: an offset in the
   * line that completes the first entry or shows it to be wrong, or else the text's length. Every
   * line has to end in a line break.
   */
  public static int entryEnd(String lines, Dialect dialect) {
    Cursor in = new Cursor(lines, dialect);
    try {
      return new BourneGrammar(in).readEntry();
    } catch (Fault fault) {
      return fault.isIncomplete() ? lines.length() : Math.min(in.index(), lines.length() - 1);
    }
  }

  public static ParseResult parse(String text, Dialect dialect) {
    if (text.length() > MAX_LENGTH) {
      return new ParseResult.PastLimit("longer than the limit of " + MAX_LENGTH + " characters");
    }
    Cursor in = new Cursor(text, dialect);
    List<Command> commands = new ArrayList<>();
    try {
      Grammar grammar = dialect == Dialect.FISH ? new FishGrammar(in) : new BourneGrammar(in);
      grammar.readAll(commands);
      return new ParseResult.Parsed(new Script(commands, 0, text.length()));
    } catch (Fault fault) {
      return fault.result(new Script(commands, 0, text.length()));
    }
  }
}
