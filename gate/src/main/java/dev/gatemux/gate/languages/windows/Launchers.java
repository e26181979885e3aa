package dev.gatemux.gate.languages.windows;

import dev.gatemux.gate.reading.Report;
import java.util.List;
import java.util.Locale;

/**
 * Finds the text that {@code cmd /c} or {@code powershell -Command} would run, in the command as it
 * was typed. A shell's reading of it would have lost backslashes and {@code $true}.
 */
public final class Launchers {
  private static final List<String> VALUED_OPTIONS =
      List.of(
          "-executionpolicy",
          "-ep",
          "-windowstyle",
          "-inputformat",
          "-outputformat",
          "-version",
          "-workingdirectory",
          "-wd",
          "-configurationname",
          "-psconsolefile",
          "-settingsfile");

  private Launchers() {}

  public static void cmd(String typed, Report report) {
    for (int at = nextWord(typed, 0); at < typed.length(); at = nextWord(typed, at)) {
      // Git Bash needs the slash doubled.
      int option = typed.startsWith("//", at) ? at + 1 : at;
      if (typed.regionMatches(true, option, "/c", 0, 2)
          || typed.regionMatches(true, option, "/k", 0, 2)) {
        report.script("cmd", unquoted(typed.substring(option + 2).strip()));
        return;
      }
    }
  }

  public static void powershell(String typed, Report report) {
    for (int at = nextWord(typed, 0); at < typed.length(); at = nextWord(typed, at)) {
      String option = word(typed, at).toLowerCase(Locale.ROOT).replace("--", "-").replace('/', '-');
      int next = nextWord(typed, at);
      if (!option.startsWith("-") || option.length() == 1) {
        command(typed.substring(at), report);
        return;
      } else if ("-command".startsWith(option)) {
        command(typed.substring(next), report);
        return;
      } else if ("-encodedcommand".startsWith(option) || option.equals("-ec")) {
        PowerShellReader.readEncoded(unquoted(word(typed, next)), report);
        return;
      } else if ("-file".startsWith(option)) {
        report.routine();
        report.file("powershell", unquoted(word(typed, next)));
        return;
      } else if (VALUED_OPTIONS.stream().anyMatch(valued -> valued.startsWith(option))) {
        at = next;
      }
    }
  }

  private static void command(String text, Report report) {
    if (!text.equals("-")) {
      report.script("powershell", unquoted(text));
    }
  }

  private static String unquoted(String text) {
    boolean wrapped = text.length() > 1 && text.charAt(0) == text.charAt(text.length() - 1);
    if (wrapped && text.startsWith("'")) {
      return text.substring(1, text.length() - 1).replace("'\\''", "'");
    }
    String inner = wrapped && text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
    return inner.replace("\\\"", "\"").replace("\\$", "$").replace("\\\\", "\\");
  }

  private static String word(String text, int from) {
    int space = text.indexOf(' ', from);
    return text.substring(from, space < 0 ? text.length() : space);
  }

  private static int nextWord(String text, int from) {
    int at = from + word(text, from).length();
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return at;
  }
}
