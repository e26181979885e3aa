package dev.gatemux.gate.languages.sql;

import dev.gatemux.gate.languages.sql.Token.Kind;
import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;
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
    Buffer buffer = new Buffer(dialect);
    for (Token token : lexed.tokens()) {
      if (buffer.sendsAfter(token) || discards(token)) {
        buffer = new Buffer(dialect);
      }
    }
    Tokens waiting = buffer.statement();
    boolean choosesDatabase = waiting.size() == 2 && waiting.get(0).is("USE");
    return !lexed.unclosed() && (waiting.size() == 0 || choosesDatabase);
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
    Buffer buffer = new Buffer(dialect);
    for (Token token : Lexer.read(text, dialect).tokens()) {
      if (token.kind() == Kind.CLIENT_COMMAND) {
        ClientCommands.judge(token.text(), dialect, report);
        if (token.text().startsWith("\\gexec")) {
          generated(buffer.statement().list(), dialect, report);
        }
      }
      if (buffer.sendsAfter(token)) {
        statements.judge(buffer.statement());
        buffer = new Buffer(dialect);
      }
    }
    statements.judge(buffer.statement());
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
    return command.kind() == Kind.CLIENT_COMMAND
        && List.of("\\r", "\\reset", "\\c", "\\q").contains(command.text().strip());
  }

  /** The name under which rules and reports know the dialect. */
  static String language(SqlDialect dialect) {
    return dialect == SqlDialect.GENERIC
        ? "sql"
        : dialect.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
