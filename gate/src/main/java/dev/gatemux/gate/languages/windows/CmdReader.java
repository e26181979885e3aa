package dev.gatemux.gate.languages.windows;

import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits a cmd.exe line into commands, which the catalogue then judges. */
public final class CmdReader implements Reader {
  /** Built-ins and filters that only read. Several have Unix namesakes that do something else. */
  private static final Set<String> HARMLESS =
      Set.of(
          "cd",
          "chdir",
          "cls",
          "color",
          "dir",
          "echo",
          "endlocal",
          "exit",
          "fc",
          "find",
          "goto",
          "help",
          "more",
          "path",
          "pause",
          "popd",
          "pushd",
          "rem",
          "set",
          "setlocal",
          "shift",
          "sort",
          "timeout",
          "title",
          "tree",
          "type",
          "ver",
          "vol",
          "where");

  private static final Set<String> COMPARISONS =
      Set.of("equ", "neq", "lss", "leq", "gtr", "geq", "==");

  /** Whether the line starts with a command that only cmd has, and names a Windows path. */
  public static boolean recognises(String line) {
    String first = line.strip().split("[ /]", 2)[0].toLowerCase(Locale.ROOT).replace(".exe", "");
    if (first.equals("for")) {
      return line.contains(" %") && line.toLowerCase(Locale.ROOT).contains(" in (");
    }
    return Set.of(
                "cmd",
                "rd",
                "rmdir",
                "del",
                "erase",
                "dir",
                "format",
                "reg",
                "cipher",
                "robocopy",
                "xcopy",
                "icacls",
                "takeown",
                "powershell")
            .contains(first)
        && (line.contains(":\\") || line.contains("%\\") || line.contains("\\\""));
  }

  @Override
  public void read(String text, Report report) {
    new Line(text, report).read();
  }

  private static final class Line {
    private final String text;
    private final Report report;
    private final List<String> words = new ArrayList<>();
    private final StringBuilder word = new StringBuilder();
    private final StringBuilder echoed = new StringBuilder();
    private String redirect = "";
    private boolean quoted;

    Line(String text, Report report) {
      this.text = text;
      this.report = report;
    }

    void read() {
      for (int at = 0; at < text.length(); at++) {
        char c = text.charAt(at);
        if (c == '"') {
          quoted = !quoted;
        } else if (quoted && c != '\n') {
          word.append(c);
        } else if (c == '^' && at + 1 < text.length()) {
          word.append(text.charAt(++at));
        } else if (c == '>' || c == '<') {
          boolean numbered = word.length() == 1 && Character.isDigit(word.charAt(0));
          word.setLength(numbered ? 0 : word.length());
          endWord();
          redirect += c;
        } else if (c == '&' && !redirect.isEmpty() && word.isEmpty()) {
          redirect = "&";
        } else if ("&|\n".indexOf(c) >= 0 || (c == ')' && !isLoop())) {
          endCommand();
        } else if (Character.isWhitespace(c) || (c == '(' && word.isEmpty()) || c == ')') {
          endWord();
        } else if (c == '/' && words.isEmpty() && !word.isEmpty() && word.indexOf(":") < 0) {
          endWord();
          word.append(c);
        } else {
          word.append(c);
        }
      }
      endCommand();
    }

    private boolean isLoop() {
      return !words.isEmpty() && words.getFirst().equalsIgnoreCase("for");
    }

    private void endWord() {
      String done = word.toString();
      word.setLength(0);
      if (done.isEmpty()) {
        return;
      }
      if (redirect.isEmpty()) {
        words.add(words.isEmpty() && done.startsWith("@") ? done.substring(1) : done);
      } else if (redirect.startsWith(">") && !done.equalsIgnoreCase("nul")) {
        report.overwrites(done);
      }
      redirect = "";
    }

    private void endCommand() {
      endWord();
      quoted = false;
      List<String> command = words;
      for (int lead = lead(command); lead > 0; lead = lead(command)) {
        command = command.subList(Math.min(lead, command.size()), command.size());
      }
      String name = lower(command, 0);
      if (name.equals("echo")) {
        echoed.append(String.join(" ", command.subList(1, command.size()))).append('\n');
      } else if (name.startsWith("diskpart")) {
        report.script("diskpart", echoed.toString());
        echoed.setLength(0);
      }
      if (name.endsWith(".bat") || name.endsWith(".cmd")) {
        report.file("cmd", command.getFirst());
      }
      if (!name.isEmpty()
          && !HARMLESS.contains(name)
          && !name.startsWith("echo.")
          && !name.startsWith(":")) {
        report.command(Programs.resolved(command));
      }
      words.clear();
    }

    /**
     * How many words of {@code if}, {@code for}, {@code start} or {@code call} lead up to a
     * command.
     */
    private static int lead(List<String> command) {
      int at = 1;
      switch (lower(command, 0)) {
        case "call", "else" -> {}
        case "start" -> {
          while (lower(command, at).startsWith("/")) {
            at++;
          }
        }
        case "for" -> {
          while (at < command.size() && !lower(command, at - 1).equals("do")) {
            at++;
          }
        }
        case "if" -> {
          while (lower(command, at).equals("not") || lower(command, at).equals("/i")) {
            at++;
          }
          at +=
              lower(command, at).contains("==")
                  ? 1
                  : COMPARISONS.contains(lower(command, at + 1)) ? 3 : 2;
        }
        default -> at = 0;
      }
      return at;
    }

    private static String lower(List<String> words, int index) {
      return index < words.size() ? words.get(index).toLowerCase(Locale.ROOT) : "";
    }
  }
}
