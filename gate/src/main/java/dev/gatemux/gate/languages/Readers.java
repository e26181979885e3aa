package dev.gatemux.gate.languages;

import dev.gatemux.gate.languages.code.AppleScriptReader;
import dev.gatemux.gate.languages.code.CodeReader;
import dev.gatemux.gate.languages.code.Syntax;
import dev.gatemux.gate.languages.redis.RedisReader;
import dev.gatemux.gate.languages.sql.SqlDialect;
import dev.gatemux.gate.languages.sql.SqlReader;
import dev.gatemux.gate.languages.windows.CmdReader;
import dev.gatemux.gate.languages.windows.DiskpartReader;
import dev.gatemux.gate.languages.windows.Launchers;
import dev.gatemux.gate.languages.windows.PowerShellReader;
import dev.gatemux.gate.reading.Reader;
import org.jspecify.annotations.Nullable;

/** The languages that a rule's {@code language} key can name. */
public final class Readers {
  private Readers() {}

  /**
   * The prompts' own languages are {@code sql}, {@code redis} and {@code sftp}. Text in a language
   * that has no reader counts as a routine change.
   */
  public static Reader named(String language) {
    return switch (language) {
      case "sql" -> new SqlReader(SqlDialect.GENERIC);
      case "postgres" -> new SqlReader(SqlDialect.POSTGRES);
      case "mysql" -> new SqlReader(SqlDialect.MYSQL);
      case "sqlite" -> new SqlReader(SqlDialect.SQLITE);
      case "sql-server" -> new SqlReader(SqlDialect.SQL_SERVER);
      case "redis" -> new RedisReader();
      case "crontab" -> Escapes::crontab;
      case "system-crontab" -> Escapes::systemCrontab;
      case "escapes" -> Escapes::commands;
      case "make" -> Escapes::make;
      case "fzf" -> Escapes::fzf;
      case "lisp" -> Escapes::lisp;
      case "julia" -> Escapes::julia;
      case "tcl" -> Escapes::tcl;
      case "erb" -> Escapes::erb;
      case "binding" -> Escapes::binding;
      case "tmux" -> Escapes::tmux;
      case "alteration" -> Escapes::alteration;
      case "requests" -> Escapes::requests;
      case "bacula" -> (text, report) -> Escapes.console(text, "backups.delete", report);
      case "hbase" -> (text, report) -> Escapes.console(text, "sql.drop-table", report);
      case "sftp" -> new SftpReader();
      case "mongo" -> new CodeReader(Syntax.MONGO);
      case "python" -> new CodeReader(Syntax.PYTHON);
      case "perl" -> new CodeReader(Syntax.PERL);
      case "javascript" -> new CodeReader(Syntax.JAVASCRIPT);
      case "ruby" -> new CodeReader(Syntax.RUBY);
      case "php" -> new CodeReader(Syntax.PHP);
      case "lua" -> new CodeReader(Syntax.LUA);
      case "r" -> new CodeReader(Syntax.R);
      case "awk" -> new CodeReader(Syntax.AWK);
      case "applescript" -> new AppleScriptReader();
      case "diskpart" -> new DiskpartReader();
      case "cmd" -> new CmdReader();
      case "cmd-launcher" -> Launchers::cmd;
      case "powershell" -> new PowerShellReader();
      case "powershell-launcher" -> Launchers::powershell;
      default -> (_, report) -> report.routine();
    };
  }

  /** The Windows language in which a line seems to be written, for one that no shell can parse. */
  public static @Nullable String windowsLanguageOf(String line) {
    return CmdReader.recognises(line)
        ? "cmd"
        : PowerShellReader.recognises(line) ? "powershell" : null;
  }
}
