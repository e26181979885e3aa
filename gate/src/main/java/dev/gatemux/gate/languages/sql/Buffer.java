package dev.gatemux.gate.languages.sql;

import dev.gatemux.gate.languages.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * The statement that a client is collecting. A semicolon sends it, except inside the body of a
 * trigger or procedure being defined, or for psql inside parentheses.
 */
final class Buffer {
  /** How far into a {@code CREATE} its kind can stand. */
  private static final int HEADER_LENGTH = 16;

  private final SqlDialect dialect;
  private final List<Token> tokens = new ArrayList<>();
  private boolean definesRoutine;
  private int blocks;
  private int parentheses;

  Buffer(SqlDialect dialect) {
    this.dialect = dialect;
  }

  Tokens statement() {
    return new Tokens(tokens);
  }

  /** Takes the next token, and says whether it sends the statement. */
  boolean sendsAfter(Token token) {
    if (token.kind() == Kind.CLIENT_COMMAND) {
      return ClientCommands.sends(token.text());
    }
    if (token.kind() == Kind.END) {
      boolean enclosed = blocks > 0 || (parentheses > 0 && dialect == SqlDialect.POSTGRES);
      return !enclosed || !token.text().equals(";");
    }
    parentheses += token.is("(") ? 1 : token.is(")") && parentheses > 0 ? -1 : 0;
    if (definesRoutine) {
      countBlocks(token);
    } else if (!tokens.isEmpty()
        && tokens.size() < HEADER_LENGTH
        && tokens.getFirst().is("CREATE")) {
      definesRoutine =
          parentheses == 0 && token.isAny("TRIGGER", "PROCEDURE", "PROC", "FUNCTION", "EVENT");
    }
    tokens.add(token);
    return false;
  }

  /** {@code END IF} and its kin close what was never counted, so they take their END back. */
  private void countBlocks(Token token) {
    if (tokens.getLast().is("END")
        ? token.isAny("IF", "LOOP", "WHILE", "REPEAT")
        : token.isAny("BEGIN", "CASE")) {
      blocks++;
    } else if (token.is("END")) {
      blocks--;
    }
  }
}
