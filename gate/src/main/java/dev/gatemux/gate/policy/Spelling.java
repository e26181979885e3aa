package dev.gatemux.gate.policy;

import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Invocation;
import dev.gatemux.gate.risk.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A line as entries and patterns read it: as typed, and as each command that would really run. */
final class Spelling {
  /** Their statements are what they run, so patterns read those too. */
  private static final Set<String> DATABASE_CLIENTS =
      Set.of(
          "psql",
          "mysql",
          "mariadb",
          "sqlite3",
          "redis-cli",
          "valkey-cli",
          "mongo",
          "mongosh",
          "cqlsh",
          "clickhouse-client",
          "sqlcmd",
          "sqlplus",
          "duckdb",
          "pgcli",
          "mycli");

  /** How surely a line matches. Only a sure match may block a person's typed line. */
  enum Match {
    NONE,
    IN_SCRIPT,
    SURE
  }

  /**
   * One command.
   *
   * @param words in lower case, the program without its folder
   * @param joined those words, with a space between them
   * @param plain the same words, as {@link TextEntry#plain} has them
   * @param statement whether it is text for a database, in which a pattern may start anywhere
   */
  record Command(
      List<String> words,
      String joined,
      String plain,
      @Nullable String host,
      boolean statement,
      Match match) {
    Command(
        List<String> words, String plain, @Nullable String host, boolean statement, Match match) {
      this(words, String.join(" ", words), plain, host, statement, match);
    }
  }

  private final String line;
  private final String everyCommand;
  private final List<Command> commands = new ArrayList<>();

  Spelling(String text, Language language, Assessment assessment) {
    line = TextEntry.plain(text);
    if (language == Language.SQL
        || language == Language.REDIS
        || language == Language.SFTP
        || assessment.doubt() != null) {
      commands.add(statement(line, null, Match.SURE));
    }
    for (Invocation invocation : assessment.invocations()) {
      add(invocation);
    }
    StringBuilder all = new StringBuilder();
    for (Command command : commands) {
      all.append(command.joined()).append('\n');
    }
    everyCommand = all.toString();
  }

  private void add(Invocation invocation) {
    Match match = invocation.inScript() ? Match.IN_SCRIPT : Match.SURE;
    List<String> words = new ArrayList<>();
    for (String word : invocation.argv()) {
      words.add((words.isEmpty() ? invocation.program() : word).toLowerCase(Locale.ROOT));
    }
    // With its folder, so that an entry matches whether it names the path or only the program.
    String plain = TextEntry.plain(String.join(" ", invocation.argv()));
    commands.add(new Command(words, plain, invocation.host(), false, match));
    if (DATABASE_CLIENTS.contains(words.getFirst())) {
      commands.add(statement(line + ";" + plain, invocation.host(), match));
    }
  }

  private static Command statement(String plain, @Nullable String host, Match match) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(plain, " |;&<>(),=");
        tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return new Command(words, plain, host, true, match);
  }

  /** The words of all the commands, in which to look for a pattern's {@link Literals}. */
  String everyCommand() {
    return everyCommand;
  }

  Match contains(TextEntry entry) {
    if (line.contains(entry.plain())) {
      return Match.SURE;
    }
    return best(command -> command.plain().contains(entry.plain()));
  }

  Match best(Predicate<Command> test) {
    Match best = Match.NONE;
    for (Command command : commands) {
      if (command.match().compareTo(best) > 0 && test.test(command)) {
        best = command.match();
      }
    }
    return best;
  }
}
