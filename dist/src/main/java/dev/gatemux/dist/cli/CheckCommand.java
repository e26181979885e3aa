package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.gate.passage.Trial;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux check}. */
@Command(
    name = "gatemux check",
    description = "Judges a command without running it, in this folder and environment.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Exit code: 0 run, 10 confirm, 20 block, 2 usage or config error.",
      "",
      "Example:",
      "  gatemux check --host prod-1 --explain -- 'systemctl restart nginx'"
    })
final class CheckCommand implements Callable<Integer> {
  private final Console console;

  @Option(
      names = "--profile",
      paramLabel = "P",
      description = "personal, work, production or locked-down, in place of the config's")
  private @Nullable String profile;

  @Option(names = "--host", paramLabel = "H", description = "as typed inside a session on H")
  private @Nullable String host;

  @Option(names = "--author", paramLabel = "A", description = "typed, script, runbook or agent")
  private @Nullable String author;

  @Option(
      names = "--mode",
      paramLabel = "M",
      description = "an agent's mode: default, auto, acceptEdits, plan, dontAsk, bypassPermissions")
  private @Nullable String mode;

  @Option(names = "--explain", description = "show each check, and which one decides")
  private boolean explain;

  @Option(names = "--json", description = "print one JSON object")
  private boolean json;

  @Option(
      names = "--batch",
      description =
          "read a JSON object a line (command, and optionally profile, host, author, mode), and"
              + " print one a line")
  private boolean batch;

  @Option(
      names = "--file",
      paramLabel = "SCRIPT",
      description = "judge a shell script, and report its findings by file and line")
  private @Nullable String file;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "print this")
  boolean help;

  @Parameters(paramLabel = "COMMAND", description = "the line, best as one quoted argument")
  private List<String> words = new ArrayList<>();

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    if (file != null && (batch || !words.isEmpty())) {
      throw new IllegalArgumentException("--file takes one script, and no command or --batch");
    }
    if (file == null && batch != words.isEmpty()) {
      throw new IllegalArgumentException(
          batch
              ? "--batch reads its commands from standard input, and takes none as arguments"
              : "there is no command to check; try: gatemux check -- 'git status'");
    }
    ScriptCheck script = file == null ? null : new ScriptCheck(file, console);
    OfflineGate gate =
        file == null ? new OfflineGate(console) : OfflineGate.forScript(console, file);
    Trial trial = new Trial(script == null ? line() : script.read(), profile, host, author, mode);
    Decision decision = gate.decide(trial);
    if (batch) {
      // The empty line above has shown that the flags, which every line inherits, are good.
      new Batch(gate, trial, explain).run(console);
      return 0;
    }
    if (json) {
      try (JsonGenerator out = console.json()) {
        DecisionJson.write(decision, explain, gate.dryRun(), out);
      }
    } else if (script != null) {
      script.print(decision, explain);
    } else {
      DecisionText.print(decision, explain, gate.dryRun(), console);
    }
    return exitCode(decision.verdict());
  }

  static int exitCode(Verdict verdict) {
    return switch (verdict) {
      case RUN -> 0;
      case CONFIRM -> 10;
      case BLOCK -> 20;
    };
  }

  /** Among several words, one with a space in it must have been quoted, and is quoted again. */
  private String line() {
    if (words.size() == 1) {
      return words.getFirst();
    }
    return words.stream()
        .map(word -> isOneWord(word) ? word : Quoting.join(List.of(word), Dialect.BASH))
        .collect(Collectors.joining(" "));
  }

  private static boolean isOneWord(String word) {
    return !word.isEmpty() && word.chars().noneMatch(Character::isWhitespace);
  }
}
