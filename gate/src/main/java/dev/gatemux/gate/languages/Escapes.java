package dev.gatemux.gate.languages;

import dev.gatemux.gate.reading.Report;
import java.util.StringTokenizer;

/** Languages of which only the shell commands inside them are read. */
final class Escapes {
  private static final int SCHEDULE_FIELDS = 5;

  private Escapes() {}

  /** A user's crontab: a schedule, then a command. */
  static void crontab(String text, Report report) {
    table(text, 0, report);
  }

  /** The system's tables name a user between the two. */
  static void systemCrontab(String text, Report report) {
    table(text, 1, report);
  }

  private static void table(String text, int extraFields, Report report) {
    for (String line : text.lines().map(String::strip).toList()) {
      if (line.isEmpty() || "@*0123456789".indexOf(line.charAt(0)) < 0) {
        continue;
      }
      StringTokenizer fields = new StringTokenizer(line);
      int skipped = (line.startsWith("@") ? 1 : SCHEDULE_FIELDS) + extraFields;
      if (fields.countTokens() > skipped) {
        for (int i = 0; i < skipped; i++) {
          fields.nextToken();
        }
        report.script("sh", fields.nextToken("\n").replace("\\%", "%"));
      }
    }
  }

  /** The commands of vim, gdb and expect that start a program. */
  static void commands(String text, Report report) {
    report.routine();
    for (String line : text.lines().map(String::strip).toList()) {
      String command = line.startsWith(":") ? line.substring(1) : line;
      for (String escape : new String[] {"!", "silent !", "shell ", "spawn ", "exec ", "system "}) {
        if (command.startsWith(escape)) {
          String rest = command.substring(escape.length());
          // What follows expect's semicolon is its own language again.
          report.script("sh", escape.equals("spawn ") ? rest.split(";", -1)[0] : rest);
        }
      }
    }
  }
}
