package dev.gatemux.gate.languages.sql;

import dev.gatemux.gate.languages.sql.Token.Kind;
import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Judges what is typed at, or handed to, a database client. */
public record SqlReader(SqlDialect dialect) implements Reader {

  /**
   * Whether the client would act on this text now. If not, it shows a continuation prompt, and the
   * text must be judged again together with the next line.
   */
  public boolean isComplete(String text) {
    Lexer.Result lexed = Lexer.read(text, dialect);
    int depth = 0;
    boolean waiting = false;
    for (Token token : lexed.tokens()) {
      depth += token.is("(") ? 1 : token.is(")") && depth > 0 ? -1 : 0;
      waiting =
          switch (token.kind()) {
            case END -> depth > 0 && dialect == SqlDialect.POSTGRES;
            case CLIENT_COMMAND ->
                waiting && !ClientCommands.sends(token.text()) && !discards(token);
            default -> true;
          };
    }
    return !lexed.unclosed() && !waiting;
  }

  @Override
  public void read(String text, Report report) {
    read(text, dialect, report);
    // Where the client is not known, a backslash may or may not hide a quote.
    if (dialect == SqlDialect.GENERIC && (text.contains("\\'") || text.contains("\\\""))) {
      read(text, SqlDialect.MYSQL, report);
    }
  }

  private static void read(String text, SqlDialect dialect, Report report) {
    Statements statements = new Statements(dialect, report);
    List<Token> pending = new ArrayList<>();
    Routine routine = new Routine();
    List<Token> tokens = Lexer.read(text, dialect).tokens();
    for (int i = 0; i <= tokens.size(); i++) {
      Token token = i < tokens.size() ? tokens.get(i) : Token.NONE;
      if (token.kind() == Kind.CLIENT_COMMAND) {
        ClientCommands.judge(token.text(), dialect, report);
        if (token.text().startsWith("\\gexec")) {
          generated(pending, dialect, report);
        }
      } else if (token.kind() != Kind.END) {
        pending.add(token);
        routine.see(pending);
        continue;
      }
      boolean sent = token.kind() == Kind.END || ClientCommands.sends(token.text());
      if (sent && !pending.isEmpty() && (!routine.isOpen() || !token.text().equals(";"))) {
        statements.judge(new Tokens(pending));
        pending = new ArrayList<>();
        routine = new Routine();
      }
    }
  }

  /** psql's {@code \gexec} runs the rows of a query, which its strings build. */
  private static void generated(List<Token> query, SqlDialect dialect, Report report) {
    query.stream()
        .filter(token -> token.kind() == Kind.STRING)
        .findFirst()
        .ifPresent(
            first -> report.script(language(dialect), first.text().replace("%I", "") + " …"));
  }

  private static boolean discards(Token command) {
    return List.of("\\r", "\\reset", "\\c", "\\q").contains(command.text().strip());
  }

  /** The name under which rules and reports know the dialect. */
  static String language(SqlDialect dialect) {
    return dialect == SqlDialect.GENERIC
        ? "sql"
        : dialect.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Follows the body of a trigger or procedure being defined, whose semicolons end nothing. */
  private static final class Routine {
    private static final int HEADER_LENGTH = 10;

    private boolean defining;
    private int depth;

    void see(List<Token> statement) {
      Token token = statement.getLast();
      if (!defining) {
        defining =
            statement.size() < HEADER_LENGTH
                && statement.getFirst().is("CREATE")
                && token.isAny("TRIGGER", "PROCEDURE", "FUNCTION", "EVENT", "PROC");
        return;
      }
      boolean afterEnd = statement.get(statement.size() - 2).is("END");
      // END IF and its kin close what was never counted, so they take their END back.
      if (afterEnd ? token.isAny("IF", "LOOP", "WHILE", "REPEAT") : token.isAny("BEGIN", "CASE")) {
        depth++;
      } else if (token.is("END")) {
        depth--;
      }
    }

    boolean isOpen() {
      return depth > 0;
    }
  }
}
