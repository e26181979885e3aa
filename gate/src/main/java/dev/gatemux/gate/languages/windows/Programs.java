package dev.gatemux.gate.languages.windows;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names under which the catalogue knows Windows commands. */
final class Programs {
  private Programs() {}

  /** The command with its program's folder dropped, and cmd's {@code rmdir} told from Unix's. */
  static List<String> resolved(List<String> command) {
    List<String> words = new ArrayList<>(command);
    String program = command.getFirst().substring(command.getFirst().lastIndexOf('\\') + 1);
    words.set(0, program.equalsIgnoreCase("rmdir") ? "rd" : program);
    return words;
  }

  /** The cmdlet that a PowerShell name or alias stands for, written as Verb-Noun. */
  static String cmdlet(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "rm", "ri", "del", "erase", "rd", "rmdir" -> "Remove-Item";
      case "rp" -> "Remove-ItemProperty";
      case "clc" -> "Clear-Content";
      case "cli" -> "Clear-Item";
      case "ls", "dir", "gci" -> "Get-ChildItem";
      case "gi" -> "Get-Item";
      case "cat", "type", "gc" -> "Get-Content";
      case "ps", "gps" -> "Get-Process";
      case "gsv", "gp", "gm", "gcm", "gl", "pwd", "gv", "gal", "h", "history", "man", "help" ->
          "Get-Help";
      case "gwmi", "gcim" -> "Get-CimInstance";
      case "echo", "write" -> "Write-Output";
      case "cd", "sl", "chdir", "pushd", "popd" -> "Set-Location";
      case "?",
          "where",
          "%",
          "foreach",
          "select",
          "sort",
          "group",
          "measure",
          "compare",
          "diff",
          "ft",
          "fl",
          "fw",
          "sls",
          "cls",
          "clear",
          "sleep",
          "where-object",
          "foreach-object",
          "sort-object",
          "select-object",
          "measure-command" ->
          "Out-Host";
      case "cp", "copy", "cpi" -> "Copy-Item";
      case "mv", "move", "mi" -> "Move-Item";
      case "ni", "md", "mkdir" -> "New-Item";
      case "sp" -> "Set-ItemProperty";
      case "kill", "spps" -> "Stop-Process";
      case "spsv" -> "Stop-Service";
      case "start", "saps" -> "Start-Process";
      case "iwr", "irm", "invoke-restmethod" -> "Invoke-WebRequest";
      case "iex" -> "Invoke-Expression";
      case "icm" -> "Invoke-Command";
      default ->
          name.contains("-") && name.chars().allMatch(c -> c == '-' || Character.isLetterOrDigit(c))
              ? capitalised(name)
              : name;
    };
  }

  private static String capitalised(String name) {
    return Stream.of(name.split("-", -1))
        .map(
            word ->
                word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(Collectors.joining("-"));
  }
}
