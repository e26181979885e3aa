package dev.gatemux.gate.languages.sql;

import dev.gatemux.gate.reading.Report;
import java.util.Locale;

/** The lines that psql, mysql, sqlite3, sqlcmd and SQL*Plus carry out themselves. */
final class ClientCommands {
  private ClientCommands() {}

  /** Whether a statement that starts with this word, in capitals, is one for the client. */
  static boolean isWord(String word) {
    return switch (word) {
      case "SOURCE", "PAGER", "TEE", "SPOOL", "QUIT", "EXIT", "STATUS", "PROMPT", "HELP", "REM" ->
          true;
      default -> isShellWord(word);
    };
  }

  static boolean isShellWord(String word) {
    return word.equals("SYSTEM") || word.equals("HOST");
  }

  /** Whether this psql command sends the statement typed before it. */
  static boolean sends(String line) {
    return line.startsWith("\\g") || line.startsWith("\\watch") || line.startsWith("\\crosstab");
  }

  static void judge(String line, SqlDialect dialect, Report report) {
    String name = name(line);
    String rest = line.substring(name.length()).strip();
    String language = SqlReader.language(dialect);
    if (name.startsWith("\\") && !name.equals("\\!")) {
      String[] pieces = rest.split("`", -1);
      for (int i = 1; i < pieces.length; i += 2) {
        report.script("sh", pieces[i]);
      }
    }
    switch (name.startsWith("\\") ? name : name.toLowerCase(Locale.ROOT)) {
      case "system" -> system(rest, report);
      case "\\!", "!", "!!", ":!!", "host", "pager", "\\P", ".shell", ".sh", ".system", ".sy" ->
          shell(rest, report);
      case "\\i",
          "\\ir",
          "\\include",
          "\\include_relative",
          "\\.",
          "source",
          ".read",
          "@",
          "@@",
          ":r" -> {
        report.routine();
        report.file(language, unquoted(rest));
      }
      case "\\o",
          "\\out",
          "\\g",
          "\\gx",
          "\\w",
          "\\write",
          ".output",
          ".once",
          ".backup",
          ".save",
          ".clone",
          "tee",
          "\\T",
          "spool",
          ":out" ->
          output(unquoted(rest), report);
      case "\\copy" -> report.script(language, line.substring(1));
      case ".restore" -> report.rule("sql.restore", unquoted(rest));
      case "\\lo_unlink" -> report.rule("sql.delete-rows", rest);
      case "\\password",
          "\\e",
          "\\ef",
          "\\ev",
          "\\edit",
          "\\gexec",
          "\\lo_import",
          "\\lo_export",
          ".import",
          ".load",
          ".archive",
          ".ar",
          ".excel" ->
          report.routine();
      default -> {
        // The rest describe the database or set up the client.
      }
    }
  }

  private static String name(String line) {
    for (String sign : new String[] {"\\!", "\\.", ":!!", "!!", "!", "@@", "@"}) {
      if (line.startsWith(sign)) {
        return sign;
      }
    }
    int end = 1;
    while (end < line.length()
        && (Character.isLetter(line.charAt(end)) || line.charAt(end) == '_')) {
      end++;
    }
    return line.substring(0, end);
  }

  /** mysql hands the line to a shell; to ClickHouse it is a statement, written in capitals. */
  private static void system(String rest, Report report) {
    if (rest.startsWith("DROP REPLICA") || rest.startsWith("DROP DATABASE REPLICA")) {
      report.rule("sql.drop-object", "replica");
    } else if (rest.startsWith("SHUTDOWN") || rest.startsWith("KILL")) {
      report.routine();
    } else {
      shell(rest, report);
    }
  }

  private static void shell(String command, Report report) {
    if (!command.isEmpty()) {
      report.script("sh", command);
    }
  }

  private static void output(String target, Report report) {
    if (target.startsWith("|")) {
      shell(target.substring(1), report);
    } else if (!target.isEmpty() && !target.equalsIgnoreCase("off") && !target.equals("stdout")) {
      report.overwrites(target);
    }
  }

  private static String unquoted(String text) {
    return text.replace("'", "").replace("\"", "").replace(";", "");
  }
}
