package dev.gatemux.gate.languages;

import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The commands of sftp's prompt and batch files, and the like ones of lftp and ftp. */
final class SftpReader implements Reader {
  @Override
  public void read(String text, Report report) {
    for (String line : text.lines().toList()) {
      String command = line.strip();
      // In a batch, a leading dash ignores failure and a leading @ hides the echo.
      while (command.startsWith("-") || command.startsWith("@")) {
        command = command.substring(1);
      }
      if (command.startsWith("!")) {
        report.script("sh", command.substring(1));
      } else if (!command.startsWith("#")) {
        statements(command).forEach(words -> judge(words, report));
      }
    }
  }

  private static void judge(List<String> words, Report report) {
    List<String> paths = words.stream().skip(1).filter(word -> !word.startsWith("-")).toList();
    switch (words.getFirst().toLowerCase(Locale.ROOT)) {
      case "ls",
          "dir",
          "lls",
          "cd",
          "chdir",
          "lcd",
          "lchdir",
          "pwd",
          "lpwd",
          "df",
          "help",
          "?",
          "version",
          "progress",
          "exit",
          "quit",
          "bye",
          "lumask",
          "cat",
          "set",
          "open",
          "cls" -> {}
      case "rm", "mrm", "del", "delete", "mdelete" ->
          report.rule("transfers.sftp-delete", String.join(", ", paths));
      case "put", "reput" -> paths.stream().limit(1).forEach(report::uploads);
      case "mput" -> paths.forEach(report::uploads);
      case "mirror" -> {
        if (words.stream().anyMatch(word -> word.equals("-e") || word.startsWith("--delete"))) {
          report.rule("transfers.mirror");
        }
        report.routine();
      }
      default -> report.routine();
    }
  }

  private static List<List<String>> statements(String line) {
    List<List<String>> statements = new ArrayList<>();
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i <= line.length(); i++) {
      boolean ended = i == line.length();
      char c = ended ? ';' : line.charAt(i);
      if (c == '\\' && i + 1 < line.length()) {
        word.append(line.charAt(++i));
      } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : 0;
      } else if (!ended && (quote != 0 || (c != ';' && !Character.isWhitespace(c)))) {
        word.append(c);
      } else {
        if (!word.isEmpty()) {
          words.add(word.toString());
          word.setLength(0);
        }
        if (c == ';' && !words.isEmpty()) {
          statements.add(List.copyOf(words));
          words.clear();
        }
      }
    }
    return statements;
  }
}
