package dev.gatemux.gate.languages;

import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.reading.Report;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.Stream;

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

  /** Julia's {@code rm}, given a plain string, and its commands in backticks. */
  static void julia(String text, Report report) {
    report.routine();
    String[] strings = text.split("\"", -1);
    for (int i = 1; i + 1 < strings.length; i += 2) {
      if (Glob.matches("*[!a-z_]rm(", " " + strings[i - 1])) {
        report.deletes(strings[i], strings[i + 1].contains("recursive"));
      }
    }
    String[] commands = text.split("`", -1);
    for (int i = 1; i < commands.length; i += 2) {
      if (commands[i - 1].endsWith("run(")) {
        report.script("sh", commands[i]);
      }
    }
  }

  /** Tcl's {@code file delete}, besides the commands that start a program. */
  static void tcl(String text, Report report) {
    String lines = text.replace(';', '\n');
    commands(lines, report);
    for (String line : lines.lines().map(String::strip).toList()) {
      if (line.startsWith("file delete ")) {
        Stream.of(line.split(" ", -1))
            .skip(2)
            .filter(word -> !word.isEmpty() && !word.startsWith("-"))
            .forEach(path -> report.deletes(path, line.contains(" -force ")));
      }
    }
  }

  /** The Ruby inside an ERB template's tags. */
  static void erb(String text, Report report) {
    report.routine();
    for (int open = text.indexOf("<%"); open >= 0; ) {
      int close = text.indexOf("%>", open + 2);
      if (close < 0) {
        return;
      }
      report.script("ruby", text.substring(open + (text.charAt(open + 2) == '=' ? 3 : 2), close));
      open = text.indexOf("<%", close);
    }
  }

  /** A binding of bash's {@code bind -x}: keys, a colon, a command. */
  static void binding(String text, Report report) {
    report.script("sh", text.substring(text.indexOf(':') + 1));
  }

  /** One of tmux's own commands, as a hook holds it. */
  static void tmux(String text, Report report) {
    report.script("sh", "tmux " + text);
  }

  /** The clause that the online schema changers add to {@code ALTER TABLE}. */
  static void alteration(String text, Report report) {
    report.script("mysql", "ALTER TABLE altered " + text);
  }

  /** HTTP requests written out, each starting with its method. */
  static void requests(String text, Report report) {
    report.routine();
    if (text.lines().anyMatch(line -> line.startsWith("DELETE "))) {
      report.rule("downloads.http-delete");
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
