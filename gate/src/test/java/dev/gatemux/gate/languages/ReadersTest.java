package dev.gatemux.gate.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.languages.sql.SqlDialect;
import dev.gatemux.gate.languages.sql.SqlReader;
import dev.gatemux.gate.reading.Report;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What readers tell their report. Tiers are checked by the labelled commands and rule examples. */
class ReadersTest {
  static final List<String> LANGUAGES =
      List.of(
          "sql",
          "postgres",
          "mysql",
          "sqlite",
          "sql-server",
          "redis",
          "mongo",
          "python",
          "perl",
          "javascript",
          "ruby",
          "php",
          "awk",
          "lua",
          "r",
          "applescript",
          "diskpart",
          "cmd",
          "cmd-launcher",
          "powershell",
          "powershell-launcher");

  private static final List<String> PIECES =
      List.of(
          "a",
          "1",
          " ",
          "\n",
          "\\",
          "'",
          "\"",
          "`",
          "$",
          "$$",
          "(",
          ")",
          "[",
          "]",
          "{",
          "}",
          "${",
          "$(",
          "#{",
          "@\"\n",
          "@",
          ".",
          ",",
          ";",
          "=",
          "|",
          "&",
          ">",
          "^",
          "%",
          "%x",
          "/",
          "/*",
          "<#",
          "-",
          "+",
          "…",
          "s/",
          "qw",
          "f'",
          "a=a+a;",
          "import ",
          "from ",
          "system",
          "system(",
          "unlink ",
          "open(",
          "execv(",
          "map(",
          "Path(",
          "''.join(",
          "print ",
          "| getline ",
          "fork ",
          "drop ",
          "delete ",
          "update ",
          "alter ",
          "exec ",
          "where ",
          "or ",
          "copy ",
          "create trigger ",
          "begin ",
          "end ",
          "delimiter ",
          "source ",
          "\\g",
          "eval ",
          "call(",
          "deleteMany(",
          "if ",
          "for ",
          "start ",
          "/c ",
          "-c ",
          "-e ",
          "iex ",
          "restart ",
          "::delete(");

  @ParameterizedTest
  @FieldSource("LANGUAGES")
  void noTextThrows(String language) {
    Random random = new Random(7);
    int reported = 0;
    for (int i = 0; i < 10_000; i++) {
      StringBuilder text = new StringBuilder(language.endsWith("launcher") ? "x /c " : "");
      random.ints(random.nextInt(9), 0, PIECES.size()).forEach(n -> text.append(PIECES.get(n)));
      try {
        reported += told(language, text.toString()).size();
      } catch (RuntimeException e) {
        throw new AssertionError(text.toString(), e);
      }
    }
    assertThat(reported).isPositive();
  }

  /** Quadratic time would take many seconds at this size; CPU time does not depend on the load. */
  @ParameterizedTest
  @ValueSource(strings = {"sql", "redis", "python", "perl", "awk", "cmd", "powershell"})
  void repeatingAnyPieceStaysLinear(String language) {
    for (String piece : PIECES) {
      String text = piece.repeat(40_000 / piece.length());
      long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      told(language, text);
      long spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before;
      assertThat(Duration.ofNanos(spent)).as(piece).isLessThan(Duration.ofSeconds(1));
    }
  }

  @Test
  void sqlNamesWhatItConcerns() {
    assertThat(told("postgres", "DROP TABLE IF EXISTS shop.\"Orders\"; TRUNCATE ONLY carts"))
        .contains("rule[sql.drop-table, shop.Orders]", "rule[sql.truncate, carts]");
  }

  @Test
  void aBackslashHidesAQuoteOnlyInMysqlAndBothAreTriedWhenUnsure() {
    String text = "SELECT 'a\\'; DROP TABLE t; -- '";
    assertThat(told("mysql", text)).isEmpty();
    assertThat(told("postgres", text)).contains("rule[sql.drop-table, t]");
    assertThat(told("sql", text)).contains("rule[sql.drop-table, t]");
    assertThat(told("sql", "SELECT 'a\\''; DROP TABLE t")).contains("rule[sql.drop-table, t]");
  }

  @Test
  void otherLineEndsReadTheSame() {
    assertThat(told("postgres", "-- note\rDROP TABLE t")).contains("rule[sql.drop-table, t]");
    assertThat(told("sql-server", "\ufeffSELECT 1\r\nGO\r\nDELETE FROM t\r\nGO\r\n"))
        .contains("rule[sql.delete-all, t]");
    assertThat(told("powershell", "ri a `\r\n -r\r\n"))
        .containsExactly("command[[Remove-Item, a, -r]]");
  }

  @Test
  void aStatementIsCompleteWhenTheClientWouldSendIt() {
    SqlReader psql = new SqlReader(SqlDialect.POSTGRES);
    SqlReader mysql = new SqlReader(SqlDialect.MYSQL);
    SqlReader sqlite = new SqlReader(SqlDialect.SQLITE);

    assertThat(
            List.of(
                "",
                "select 1;",
                "select 1; -- a",
                "\\dt",
                "select 1 \\gx",
                "select\n\\r",
                "do $a$ ; $a$;",
                "quit"))
        .allMatch(psql::isComplete);
    assertThat(
            List.of(
                "delete from t",
                "select 1; select",
                "select ';",
                "select 1 -- ;",
                "select (1;",
                "do $$ a;",
                "select 1 /* /* */ ;",
                "select\n\\dt"))
        .noneMatch(psql::isComplete);
    assertThat(List.of("select 1\\G", "use shop", "delimiter //\nselect 1//", "system ls"))
        .allMatch(mysql::isComplete);
    assertThat(List.of("select 'a\\';", "select 1 # ;", "delimiter //\nselect 1;"))
        .noneMatch(mysql::isComplete);
    assertThat(List.of(".tables", "create trigger t after insert on a begin select 1; end;"))
        .allMatch(sqlite::isComplete);
    assertThat(List.of("select [a;", "create trigger t after insert on a begin select 1;"))
        .noneMatch(sqlite::isComplete);
  }

  @Test
  void codeHandsOnWhatItWouldRunWithUnknownPartsMarked() {
    assertThat(told("python", "import os; d = 'a'; os.system(f'ls {x} ' + d)"))
        .containsExactly("script[sh, ls … a]");
    assertThat(told("perl", "system 'ls', $x if /`a`/")).containsExactly("command[[ls, …]]");
    assertThat(told("javascript", "fs.rmSync(path.join(os.homedir(), 'a'), {recursive: true})"))
        .containsExactly("deletes[~/a, true]");
  }

  @Test
  void onlyWindowsLinesAreTakenForWindows() {
    assertThat(Readers.windowsLanguageOf("(Get-Date).Year")).isEqualTo("powershell");
    assertThat(Readers.windowsLanguageOf("dir \"C:\\Users\\\"")).isEqualTo("cmd");
    assertThat(List.of("echo 'Get-Date", "ls (a", "rmdir 'a", "echo Get-Date )"))
        .allMatch(line -> Readers.windowsLanguageOf(line) == null);
  }

  private static List<String> told(String language, String text) {
    List<String> calls = new ArrayList<>();
    Report report =
        (Report)
            Proxy.newProxyInstance(
                Report.class.getClassLoader(),
                new Class<?>[] {Report.class},
                (_, method, arguments) ->
                    calls.add(
                        method.getName() + (arguments == null ? "" : Arrays.toString(arguments))));
    Readers.named(language).read(text, report);
    return calls;
  }
}
