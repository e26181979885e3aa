package dev.gatemux.tui.dialog;

import static java.util.Objects.requireNonNullElse;

import dev.gatemux.audit.LoggedRow;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** How rows of the audit log look: in a table that gives up columns as it narrows, or in full. */
final class LogRows {
  private static final int WIDE = 110;
  private static final int NARROW = 60;
  private static final int DATE_CHARS = 11;
  private static final int TIME_COLS = 9;
  private static final int TIER_COLS = 15;
  private static final int EXIT_COLS = 5;
  private static final int AUTHOR_COLS = 8;
  private static final int LABEL_COLS = 12;

  private final int cols;
  private final String today;
  private final int outcomeCols;

  /** {@code today} is a date as the log writes it; other days' rows show theirs. */
  LogRows(List<LoggedRow> rows, int cols, String today) {
    this.cols = cols;
    this.today = today;
    outcomeCols =
        1
            + rows.stream()
                .map(LoggedRow::outcome)
                .distinct()
                .map(word -> Words.find(Outcome.values(), word).map(Outcome::title).orElse(word))
                .mapToInt(String::length)
                .reduce("Outcome".length(), Math::max);
  }

  Line heading() {
    return columns(muted("UTC"), muted("Tier"), muted("Outcome"), muted("Exit"), muted("Author"))
        .add("Command", Ink.MUTED);
  }

  Line line(LoggedRow row) {
    Line exit =
        Line.of(Objects.toString(row.exit(), ""), failed(row) ? Ink.of(Hue.RED) : Ink.MUTED);
    Line line = columns(muted(time(row)), tier(row), outcome(row), exit, muted(row.author()));
    Line command = new Line();
    if (row.host() != null) {
      command.add("[" + row.host() + "] ", Ink.of(Hue.BLUE));
    }
    command.add(start(row.command(), cols));
    Line mark = Line.of(row.mark(), Ink.of(Hue.PURPLE));
    return line.add(command.clipped(Math.max(1, cols - line.width() - mark.width()))).add(mark);
  }

  private Line columns(Line time, Line tier, Line outcome, Line exit, Line author) {
    if (cols < NARROW) {
      return outcome.padTo(outcomeCols);
    }
    Line line = new Line().add(time.padTo(TIME_COLS + (cols >= WIDE ? DATE_CHARS : 0)));
    line.add(tier.padTo(TIER_COLS)).add(outcome.padTo(outcomeCols));
    return cols >= WIDE ? line.add(exit.padTo(EXIT_COLS)).add(author.padTo(AUTHOR_COLS)) : line;
  }

  private String time(LoggedRow row) {
    String clock = row.clock();
    if (cols >= WIDE || clock.length() < DATE_CHARS) {
      return clock;
    }
    return clock.startsWith(today)
        ? clock.substring(DATE_CHARS)
        : clock.substring(2, DATE_CHARS - 1);
  }

  /** The selected row's command and place, for below the table. */
  static List<Line> summary(LoggedRow row, int cols) {
    Line place = muted(row.clock() + " · " + row.author());
    if (row.exit() != null) {
      place
          .add(" · ", Ink.MUTED)
          .add("exit " + row.exit(), failed(row) ? Ink.of(Hue.RED) : Ink.MUTED);
    }
    if (row.folder() != null) {
      place.add(" · " + row.folder(), Ink.MUTED);
    }
    return List.of(Line.of(start(row.command(), cols), Ink.STRONG), place);
  }

  static List<Line> details(LoggedRow row, int cols) {
    List<Line> lines = new ArrayList<>();
    for (String text : (row.command() + row.mark()).split("\n", -1)) {
      lines.addAll(Line.of(text, Ink.STRONG).wrapped(cols));
    }
    lines.add(new Line());
    lines.addAll(fact("Tier", tier(row), cols));
    lines.addAll(fact("Outcome", outcome(row), cols));
    lines.addAll(fact("Exit code", Objects.toString(row.exit(), "none reported"), cols));
    lines.addAll(fact("Time", row.clock() + " UTC", cols));
    lines.addAll(fact("Author", row.author(), cols));
    lines.addAll(fact("Host", requireNonNullElse(row.host(), "this machine"), cols));
    lines.addAll(fact("Folder", requireNonNullElse(row.folder(), "not known"), cols));
    String profile = Profile.named(row.profile()).map(Profile::title).orElse(row.profile());
    lines.addAll(fact("Profile", profile, cols));
    lines.addAll(fact("Decided by", row.decidedBy(), cols));
    lines.addAll(
        fact("Rules", row.rules().isEmpty() ? "none" : String.join(", ", row.rules()), cols));
    lines.addAll(fact("Row", String.valueOf(row.seq()), cols));
    return lines;
  }

  private static List<Line> fact(String label, String value, int cols) {
    return fact(label, new Line().add(value), cols);
  }

  private static List<Line> fact(String label, Line value, int cols) {
    return value.after(muted(label).padTo(LABEL_COLS), cols);
  }

  private static Line tier(LoggedRow row) {
    return row.isCommand()
        ? Words.find(Tier.values(), row.tier()).map(Labels::badge).orElse(muted(row.tier()))
        : muted("  " + row.kind());
  }

  private static Line outcome(LoggedRow row) {
    Ink ink =
        switch (row.outcome()) {
          case "blocked" -> Ink.of(Hue.RED).bold();
          case "confirmed" -> Ink.of(Hue.ORANGE);
          case "ran" -> Ink.PLAIN;
          default -> Ink.MUTED;
        };
    return Line.of(row.outcomeTitle(), ink);
  }

  private static boolean failed(LoggedRow row) {
    return row.exit() != null && row.exit() != 0;
  }

  /** More than fills a row, so that a command of megabytes costs no more to draw than any other. */
  private static String start(String command, int cols) {
    return command.length() <= 4 * cols ? command : command.substring(0, 4 * cols) + "…";
  }

  private static Line muted(String text) {
    return Line.of(text, Ink.MUTED);
  }
}
