package dev.gatemux.gate.languages;

import dev.gatemux.gate.reading.Report;
import java.util.List;
import java.util.StringTokenizer;

/** Languages of which only the shell commands inside them are read. */
final class Escapes {
  private static final int SCHEDULE_FIELDS = 5;

  private static final List<String> DESTROYING_VERBS =
      List.of("purge", "prune", "delete", "deleteall", "drop", "drop_all", "truncate");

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

  /** The recipes of a makefile, as they stand. */
  static void make(String text, Report report) {
    report.routine();
    for (String line : text.lines().toList()) {
      int start = line.startsWith("\t") ? 1 : line.indexOf(';') + 1;
      if (start > 0) {
        String recipe = line.substring(start).strip();
        report.script("sh", recipe.startsWith("@") ? recipe.substring(1) : recipe);
      }
    }
  }

  /** fzf's key bindings, as in {@code enter:execute(rm {})}. */
  static void fzf(String text, Report report) {
    for (String action : List.of("execute(", "execute-silent(", "become(", "reload(")) {
      int start = text.indexOf(action);
      int end = text.indexOf(')', start);
      if (start >= 0 && end > start) {
        report.script("sh", text.substring(start + action.length(), end));
      }
    }
  }

  /** Emacs Lisp's calls that delete a file or start a shell, given a plain string. */
  static void lisp(String text, Report report) {
    report.routine();
    String[] pieces = text.split("\"", -1);
    for (int i = 1; i < pieces.length; i += 2) {
      String call = pieces[i - 1].strip();
      if (call.endsWith("(delete-file") || call.endsWith("(delete-directory")) {
        report.deletes(pieces[i], call.endsWith("directory"));
      } else if (call.endsWith("shell-command")) {
        report.script("sh", pieces[i]);
      }
    }
  }

  /** Bacula's console and HBase's shell: a verb, then what it acts on. */
  static void console(String text, String rule, Report report) {
    report.routine();
    for (String statement : text.replace(';', '\n').lines().toList()) {
      StringTokenizer words = new StringTokenizer(statement, " \t'\"(");
      if (words.hasMoreTokens() && DESTROYING_VERBS.contains(words.nextToken())) {
        report.rule(rule);
      }
    }
  }
}
