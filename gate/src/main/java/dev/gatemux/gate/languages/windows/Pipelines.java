package dev.gatemux.gate.languages.windows;

import dev.gatemux.gate.languages.windows.PowerShellLexer.Kind;
import dev.gatemux.gate.languages.windows.PowerShellLexer.Token;
import dev.gatemux.gate.reading.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges PowerShell stage by stage, remembering variables and what the stage before hands on. */
final class Pipelines {
  private static final String UNSEEN = "…";
  private static final Set<String> KEYWORDS =
      Set.of(
          "if",
          "elseif",
          "else",
          "for",
          "while",
          "do",
          "until",
          "switch",
          "try",
          "catch",
          "finally",
          "function",
          "filter",
          "param",
          "begin",
          "process",
          "end",
          "exit",
          "break",
          "continue",
          "throw");
  private static final List<String> DOWNLOADS =
      List.of(
          "downloadstring",
          "invoke-webrequest",
          "invoke-restmethod",
          "iwr ",
          "irm ",
          "curl ",
          "wget ");

  private final Report report;
  private final Map<String, String> variables = new HashMap<>();

  /** The paths or text that the stages so far would pipe on. */
  private String piped = UNSEEN;

  private boolean downloaded;

  Pipelines(Report report) {
    this.report = report;
  }

  void stage(List<Token> tokens, boolean pipesOn) {
    List<Token> words = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      String lower = lower(token);
      downloaded |=
          token.kind() != Kind.STRING && DOWNLOADS.stream().anyMatch((lower + " ")::contains);
      if (token.kind() == Kind.GROUP || token.kind() == Kind.INSERTED) {
        report.script("powershell", token.text());
      }
      if (token.kind() == Kind.GROUP && i > 0) {
        method(lower(tokens.get(i - 1)), token.text());
      }
      if (token.kind() == Kind.REDIRECT && i + 1 < tokens.size()) {
        redirect(tokens.get(++i).text());
      } else if (token.kind() != Kind.INSERTED) {
        words.add(token);
      }
    }
    statement(words);
    if (!pipesOn) {
      piped = UNSEEN;
      downloaded = false;
    }
  }

  private void redirect(String target) {
    if (!target.startsWith("&") && !target.equalsIgnoreCase("$null")) {
      report.overwrites(target);
    }
  }

  /** A .NET method, such as {@code [IO.Directory]::Delete('C:\x', $true)}. */
  private void method(String name, String arguments) {
    if (name.endsWith("::delete")) {
      report.deletes(
          value(PowerShellLexer.read(arguments).getFirst()),
          arguments.toLowerCase(Locale.ROOT).contains("$true"));
    } else if (name.endsWith(".delete")) {
      report.rule("powershell.remove");
    } else if (name.endsWith(".reboot") || name.endsWith("shutdown")) {
      report.rule("windows.power");
    } else if (List.of(
            "::write",
            "::move",
            "::set",
            "::start",
            "::create",
            ".kill",
            ".stop",
            ".uninstall",
            ".download",
            ".terminate")
        .stream()
        .anyMatch(name::contains)) {
      report.routine();
    }
  }

  private void statement(List<Token> all) {
    List<Token> words = all;
    if (words.size() > 2
        && Set.of("=", "+=", "in").contains(lower(words.get(1)))
        && !isCommand(words.getFirst())) {
      variables.put(lower(words.getFirst()), words.size() == 3 ? value(words.get(2)) : UNSEEN);
      words = words.subList(2, words.size());
    }
    boolean called =
        words.size() > 1 && Set.of("&", ".", "return").contains(lower(words.getFirst()));
    words = called ? words.subList(1, words.size()) : words;
    if (words.isEmpty()) {
      return;
    }
    Token first = words.getFirst();
    boolean assignsKey = words.size() > 1 && lower(words.get(1)).equals("=");
    if (!assignsKey && (isCommand(first) || (called && first.kind() != Kind.GROUP))) {
      command(Programs.cmdlet(value(first)), words.stream().skip(1).map(this::value).toList());
    } else {
      piped = words.stream().map(this::value).collect(Collectors.joining("\n"));
    }
  }

  private static boolean isCommand(Token token) {
    String text = lower(token);
    return token.kind() == Kind.WORD
        && !text.isEmpty()
        && "$[-!@".indexOf(text.charAt(0)) < 0
        && !text.contains("=")
        && !(Character.isDigit(text.charAt(0)) && !text.startsWith("7z"))
        && !KEYWORDS.contains(text);
  }

  private void command(String name, List<String> arguments) {
    List<String> operands = arguments.stream().filter(word -> !word.startsWith("-")).toList();
    String operand = operands.isEmpty() ? piped : operands.getFirst();
    List<String> argv = new ArrayList<>(List.of(name));
    argv.addAll(arguments);
    switch (name.toLowerCase(Locale.ROOT)) {
      case "out-host" -> piped = UNSEEN;
      case "write-output", "get-item" -> piped = operand;
      case "get-childitem" -> piped = operands.size() == 1 ? operand + "\\*" : UNSEEN;
      case "get-process" -> piped = arguments.isEmpty() ? "*" : UNSEEN;
      case "invoke-expression" -> evaluate(operand);
      case "invoke-command", "start-job" -> report.routine();
      case "start-process" -> start(arguments);
      case "diskpart" -> {
        report.script("diskpart", piped);
        report.command(argv);
      }
      default -> {
        if ((name.equals("Remove-Item") || name.equals("Stop-Process")) && operands.isEmpty()) {
          argv.add(piped);
        }
        report.command(Programs.resolved(argv));
        piped = UNSEEN;
      }
    }
  }

  private void evaluate(String text) {
    if (downloaded) {
      report.rule("interpreters.run-download");
    } else if (text.equals(UNSEEN) || text.startsWith("$")) {
      report.routine();
    } else {
      report.script("powershell", text);
    }
  }

  /** The program and its argument list are joined again, as Windows joins them. */
  private void start(List<String> arguments) {
    report.routine();
    List<String> line = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i).toLowerCase(Locale.ROOT);
      if (Set.of("-verb", "-windowstyle", "-workingdirectory", "-credential").contains(word)) {
        i++;
      } else if (!Set.of(
              "-filepath", "-argumentlist", "-args", "-wait", "-nonewwindow", "-passthru")
          .contains(word)) {
        line.add(arguments.get(i));
      }
    }
    report.script("cmd", String.join(" ", line));
  }

  private String value(Token token) {
    return token.kind() == Kind.GROUP ? UNSEEN : variables.getOrDefault(lower(token), token.text());
  }

  private static String lower(Token token) {
    return token.text().toLowerCase(Locale.ROOT);
  }
}
