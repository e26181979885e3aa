package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.audit.LoggedRow;
import dev.gatemux.gate.risk.Visible;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways in which {@code gatemux audit} prints rows. */
enum RowFormat {
  TABLE,
  /** For a terminal in which the whole table would leave the command no room. */
  NARROW_TABLE,
  JSON,
  CSV;

  private static final String COLUMNS = "%7s  %-19s  %-12s  %-21s  %4s  %-7s  %s";
  private static final String NARROW_COLUMNS = "%-16.16s  %-12s  %-10s  %s";
  private static final int MIN_TABLE_COLS = 120;
  private static final String CSV_HEADING =
      "time,command,tier,outcome,exit,author,host,folder,profile,decidedBy,rules,kind,seq\r\n";

  /** What a spreadsheet takes for the start of a formula, with the full-width forms. */
  private static final String FORMULA = "=+-@＝＋－＠";

  static RowFormat tableFor(Console console) {
    int cols = console.cols();
    return cols > 0 && cols < MIN_TABLE_COLS ? NARROW_TABLE : TABLE;
  }

  void heading(Console console) {
    if (this == TABLE) {
      console.line(
          COLUMNS.formatted("ROW", "TIME (UTC)", "TIER", "OUTCOME", "EXIT", "AUTHOR", "COMMAND"));
    } else if (this == NARROW_TABLE) {
      console.line(NARROW_COLUMNS.formatted("TIME (UTC)", "TIER", "OUTCOME", "COMMAND"));
    } else if (this == CSV) {
      console.out().print(CSV_HEADING);
    }
  }

  void print(LoggedRow row, Console console, JsonGenerator json) throws IOException {
    switch (this) {
      case TABLE -> console.line(table(row));
      case NARROW_TABLE ->
          console.line(
              NARROW_COLUMNS.formatted(row.clock(), tier(row), row.outcome(), command(row)));
      case CSV -> console.out().print(csv(row));
      case JSON -> {
        row.write(json);
        json.writeRaw('\n');
      }
    }
  }

  private static String table(LoggedRow row) {
    return COLUMNS.formatted(
        row.seq(),
        row.clock(),
        tier(row),
        row.outcomeTitle(),
        Objects.toString(row.exit(), ""),
        row.author(),
        command(row));
  }

  private static String tier(LoggedRow row) {
    return row.isCommand() ? row.tier() : row.kind();
  }

  private static String command(LoggedRow row) {
    return (row.host() == null ? "" : "[" + row.host() + "] ") + row.command() + row.mark();
  }

  private static String csv(LoggedRow row) {
    return Stream.of(
            cell(row.time()),
            cell(row.command()),
            cell(row.tier()),
            cell(row.outcome()),
            Objects.toString(row.exit(), ""),
            cell(row.author()),
            cell(Objects.toString(row.host(), "")),
            cell(Objects.toString(row.folder(), "")),
            cell(row.profile()),
            cell(row.decidedBy()),
            cell(String.join(" ", row.rules())),
            cell(row.kind()),
            String.valueOf(row.seq()))
        .collect(Collectors.joining(",", "", "\r\n"));
  }

  /**
   * An apostrophe goes before whatever could start a formula. That includes the text after a
   * semicolon, where a spreadsheet starts a new cell in much of the world.
   */
  private static String cell(String text) {
    String shown = Visible.text(text);
    StringBuilder cell = new StringBuilder(shown.length() + 2);
    for (int i = 0; i < shown.length(); i++) {
      if ((i == 0 || shown.charAt(i - 1) == ';') && startsFormula(shown, i)) {
        cell.append('\'');
      }
      cell.append(shown.charAt(i));
    }
    return shown.chars().anyMatch(c -> c == ',' || c == '"' || c == ';' || c == ' ')
        ? '"' + cell.toString().replace("\"", "\"\"") + '"'
        : cell.toString();
  }

  private static boolean startsFormula(String text, int from) {
    int at = from;
    while (at < text.length()
        && (Character.isSpaceChar(text.charAt(at)) || text.charAt(at) == '"')) {
      at++;
    }
    return at < text.length() && FORMULA.indexOf(text.charAt(at)) >= 0;
  }
}
