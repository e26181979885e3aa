package dev.gatemux.gate.languages.sql;

import dev.gatemux.gate.languages.sql.Token.Kind;
import dev.gatemux.gate.reading.Report;
import java.util.Locale;

/**
 * Judges the text between two semicolons.
 *
 * <p>That is not always one statement: a CTE can write, procedural blocks put statements after
 * {@code THEN} and {@code LOOP}, and SQL Server needs no semicolons at all. So apart from
 * statements that only name what they would run ({@code GRANT DELETE}, {@code CREATE TRIGGER}, a
 * plain {@code EXPLAIN}), the whole text is searched for reserved verbs.
 */
final class Statements {
  private final SqlDialect dialect;
  private final Report report;

  Statements(SqlDialect dialect, Report report) {
    this.dialect = dialect;
    this.report = report;
  }

  void judge(Tokens statement) {
    if (statement.size() == 0) {
      return;
    }
    switch (statement.get(0).key()) {
      case "SHOW",
          "HELP",
          "DESC",
          "DESCRIBE",
          "LIST",
          "CHECK",
          "CHECKSUM",
          "EXISTS",
          "SUMMARIZE" -> {}
      case "EXPLAIN" -> explain(statement);
      case "GRANT", "REVOKE", "DENY", "COMMENT", "AUDIT", "NOAUDIT" -> report.routine();
      case "CREATE" -> create(statement);
      case "PRAGMA" ->
          routineIf(statement.has("=", "OPTIMIZE", "WAL_CHECKPOINT", "INCREMENTAL_VACUUM"));
      case "DO", "PREPARE" -> {
        report.routine();
        statement.list().stream()
            .filter(t -> t.kind() == Kind.STRING)
            .forEach(t -> nested(t.text()));
        search(statement.from(1));
      }
      case "COPY" -> copy(statement);
      case "SHUTDOWN" -> {
        report.routine();
        if (statement.has("ABORT", "NOWAIT")) {
          report.rule("sql.abort-server");
        }
      }
      case "RESET", "PURGE" -> {
        if (statement.has(
            "MASTER", "BINARY", "SLAVE", "REPLICA", "RECYCLEBIN", "DBA_RECYCLEBIN", "TABLE")) {
          report.rule("sql.discard-logs");
        }
      }
      case "RESTORE", "FLASHBACK" -> {
        if (!statement.get(1).key().endsWith("ONLY")) {
          report.rule("sql.restore");
        }
      }
      default -> {
        routineIf(!startsHarmlessly(statement));
        search(statement);
      }
    }
  }

  private static boolean startsHarmlessly(Tokens statement) {
    return switch (statement.after("(").get(0).key()) {
      case "SELECT",
          "WITH",
          "VALUES",
          "TABLE",
          "FROM",
          "USE",
          "BEGIN",
          "ROLLBACK",
          "ABORT",
          "SAVEPOINT",
          "FETCH",
          "PRINT",
          "DECLARE",
          "CLOSE",
          "EXIT",
          "QUIT",
          "STATUS",
          "EXEC",
          "EXECUTE" ->
          true;
      case "START" -> statement.get(1).is("TRANSACTION");
      case "SET" -> !statement.has("GLOBAL", "PERSIST", "PERSIST_ONLY", "PASSWORD", "CLUSTER");
      default -> false;
    };
  }

  private void explain(Tokens statement) {
    Tokens options =
        statement.slice(0, statement.find("SELECT", "WITH", "DELETE", "UPDATE", "INSERT", "MERGE"));
    int analyze = 0;
    while (analyze < options.size() && !options.get(analyze).isAny("ANALYZE", "ANALYSE")) {
      analyze++;
    }
    if (analyze < options.size() && !options.get(analyze + 1).isAny("FALSE", "OFF")) {
      search(statement.from(options.size()));
    }
  }

  private void create(Tokens statement) {
    Tokens object = statement.after("CREATE", "OR", "REPLACE", "TRANSIENT");
    if (statement.get(2).is("REPLACE") && object.get(0).isAny("TABLE", "DATABASE", "SCHEMA")) {
      report.rule("sql.replace-table", object.from(1).name());
    } else {
      report.routine();
    }
    if (dialect == SqlDialect.SQL_SERVER && object.get(0).isAny("TABLE", "DATABASE", "INDEX")) {
      search(object);
    }
  }

  private void copy(Tokens statement) {
    int direction = statement.find("TO", "FROM");
    Token place = statement.get(direction + 1);
    search(statement.slice(1, direction));
    if (place.is("PROGRAM")) {
      report.routine();
      report.script("sh", statement.get(direction + 2).text());
    } else {
      routineIf(!place.isAny("STDOUT", "PSTDOUT"));
    }
  }

  private void search(Tokens statement) {
    int at = 0;
    while (at < statement.size()) {
      Token token = statement.get(at);
      Token before = statement.get(at - 1);
      // After these a verb is only named: FOR UPDATE, ON DELETE CASCADE, t.drop.
      boolean named =
          before.isAny("FOR", "ON", "KEY", "DO", ".", ",", "SELECT", "@", "BY", "WHERE");
      at +=
          token.kind() == Kind.WORD && !named
              ? verb(statement.from(at), before)
              : call(statement.from(at));
    }
  }

  /** Judges what starts here, and returns how many tokens that took. */
  private int verb(Tokens rest, Token before) {
    Token next = rest.get(1);
    if (!next.isName() && !rest.get(0).isAny("EXEC", "EXECUTE", "DELETE")) {
      return call(rest);
    }
    if (before.is("AS") && next.is("FROM") && !rest.get(0).is("DELETE")) {
      return 1;
    }
    switch (rest.get(0).key()) {
      case "DELETE", "UPDATE" -> {
        Tokens clause = clause(rest);
        changeRows(clause, before);
        return clause.size();
      }
      case "ALTER" -> {
        Tokens clause = rest.slice(0, rest.from(1).find(")", ";", "END") + 1);
        alter(clause);
        return clause.size();
      }
      case "DROP" -> drop(rest.from(1));
      case "TRUNCATE" -> {
        if (!next.isAny("FROM", "AS")) {
          report.rule(
              "sql.truncate", rest.after("TRUNCATE", "TABLE", "ONLY", "IF", "EXISTS").name());
        }
      }
      case "INSERT" -> {
        report.routine();
        if (next.is("OVERWRITE")) {
          report.rule(
              "sql.replace-table", rest.after("INSERT", "OVERWRITE", "TABLE", "INTO").name());
        }
      }
      case "INTO" -> routineIf(!next.is("STRICT"));
      case "EXEC", "EXECUTE" -> {
        return execute(rest);
      }
      default -> {
        return call(rest);
      }
    }
    return 1;
  }

  /** Up to the parenthesis that encloses it, or the verb of the next statement. */
  private static Tokens clause(Tokens rest) {
    int end =
        rest.from(1)
            .find(
                ")", ";", "SELECT", "DELETE", "UPDATE", "INSERT", "DROP", "ALTER", "EXEC",
                "COMMIT");
    return rest.slice(0, end + 1);
  }

  private void changeRows(Tokens clause, Token before) {
    boolean deletes = clause.get(0).is("DELETE");
    if (deletes
        && clause
            .from(1)
            .after("NOPROMPT", "FORCE", "EXPIRED")
            .get(0)
            .isAny("BACKUP", "BACKUPSET", "ARCHIVELOG", "OBSOLETE")) {
      report.rule("databases.delete-backups");
      return;
    }
    Tokens target =
        clause.after("DELETE", "UPDATE", "LOW_PRIORITY", "QUICK", "IGNORE", "ONLY", "FROM");
    boolean merging =
        before.is("THEN") && (target.size() == 0 || target.get(0).isAny("SET", "WHEN"));
    Filter filter = merging ? Filter.SOME_ROWS : Filter.of(clause);
    if (deletes) {
      report.rule(
          filter == Filter.EVERY_ROW ? "sql.delete-all" : "sql.delete-rows",
          merging ? "" : target.name());
    } else if (filter == Filter.EVERY_ROW && clause.has("SET")) {
      report.rule("sql.update-all", target.name());
    } else {
      report.routine();
    }
  }

  private void drop(Tokens rest) {
    Tokens object =
        rest.after("MATERIALIZED", "FOREIGN", "EXTERNAL", "PLUGGABLE", "PUBLIC", "VIRTUAL");
    String name = object.from(1).after("IF", "EXISTS", "CONCURRENTLY", "BY").name();
    switch (object.get(0).key()) {
      case "TEMPORARY", "TEMP", "PREPARE", "STATISTICS" -> report.routine();
      case "FROM", "AS", "IS", "IN", "AND", "OR", "LIKE" -> {
        // A column that is called "drop".
      }
      case "DATABASE", "SCHEMA", "KEYSPACE", "TABLESPACE", "OWNED", "CATALOG" ->
          report.rule("sql.drop-database", name);
      case "TABLE", "TABLES", "COLUMNFAMILY", "MEASUREMENT", "SERIES", "SHARD", "RETENTION" ->
          report.rule("sql.drop-table", name);
      default ->
          report.rule(
              "sql.drop-object", object.get(0).text().toLowerCase(Locale.ROOT) + " " + name);
    }
  }

  private void alter(Tokens clause) {
    report.routine();
    String table = clause.from(2).after("IF", "EXISTS", "ONLY").name();
    for (int i = 2; i < clause.size(); i++) {
      Token next = clause.get(i + 1);
      boolean loses =
          switch (clause.get(i).key()) {
            case "DROP" ->
                next.isAny("DATABASE", "TABLE")
                    || (clause.get(1).isAny("TABLE", "COLUMNFAMILY") && !dropsNoData(next));
            case "TRUNCATE", "DISCARD", "CLEAR" ->
                next.isAny("PARTITION", "SUBPARTITION", "TABLESPACE", "COLUMN");
            case "DELETE" -> next.is("WHERE");
            default -> false;
          };
      if (loses && next.isAny("DATABASE", "TABLE")) {
        drop(clause.from(i + 1));
      } else if (loses) {
        report.rule("sql.drop-column", table);
      }
    }
  }

  private static boolean dropsNoData(Token what) {
    return what.isAny(
        "CONSTRAINT",
        "DEFAULT",
        "NOT",
        "INDEX",
        "KEY",
        "PRIMARY",
        "FOREIGN",
        "CHECK",
        "IDENTITY",
        "EXPRESSION",
        "UNIQUE",
        "PROJECTION");
  }

  /** Dynamic SQL: its strings are joined, with a mark for each value between them. */
  private int execute(Tokens rest) {
    Tokens clause =
        rest.slice(
            0,
            rest.from(1)
                    .find(
                        "END",
                        "USING",
                        "EXEC",
                        "EXECUTE",
                        "DROP",
                        "DELETE",
                        "UPDATE",
                        "TRUNCATE",
                        "ALTER")
                + 1);
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < clause.size(); i++) {
      if (clause.get(i).kind() == Kind.STRING) {
        text.append(clause.get(i).text().replace("%I", "…").replace("%s", "…").replace("?", "…"));
      } else if (clause.get(i).isAny("||", "+") && clause.get(i + 1).kind() != Kind.STRING) {
        text.append('…');
      } else if (clause.get(i).is(",") && !text.isEmpty()) {
        break;
      }
    }
    String procedure = clause.get(1).key();
    routineIf(
        !procedure.startsWith("SP_HELP")
            && !procedure.startsWith("SP_WHO")
            && !procedure.equals("SP_SPACEUSED"));
    if (clause.has("XP_CMDSHELL")) {
      report.script("cmd", text.toString());
    } else if (clause.has(
            "SP_EXECUTESQL", "SP_MSFOREACHTABLE", "SP_MSFOREACHDB", "IMMEDIATE", "FORMAT")
        || !clause.get(1).isName()) {
      nested(text.toString());
    }
    return clause.size();
  }

  /** A function that changes something though it is called from a query. */
  private int call(Tokens rest) {
    String name = rest.get(1).is("(") ? rest.get(0).key() : "";
    switch (name) {
      case "PG_DROP_REPLICATION_SLOT", "DROP_CHUNKS", "DROPGEOMETRYTABLE" ->
          report.rule("sql.drop-object", rest.get(2).text());
      case "LO_UNLINK" -> report.rule("sql.delete-rows");
      case "DBLINK_EXEC" -> nested(rest.get(rest.get(3).is(",") ? 4 : 2).text());
      case "PG_TERMINATE_BACKEND",
          "PG_CANCEL_BACKEND",
          "PG_RELOAD_CONF",
          "PG_PROMOTE",
          "PG_SWITCH_WAL",
          "SETVAL",
          "NEXTVAL",
          "LO_IMPORT",
          "LO_EXPORT",
          "WRITEFILE",
          "LOAD_EXTENSION" ->
          report.routine();
      default ->
          routineIf(
              name.startsWith("PG_STAT_RESET")
                  || name.startsWith("PG_CREATE_")
                  || name.endsWith("_RESET"));
    }
    return 1;
  }

  private void nested(String sql) {
    report.script(SqlReader.language(dialect), sql);
  }

  private void routineIf(boolean changes) {
    if (changes) {
      report.routine();
    }
  }
}
