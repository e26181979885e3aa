package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Finding;
import dev.gatemux.gate.risk.Tier;
import dev.gatemux.gate.shell.ShellParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** {@code check --file}: a script's findings, one a line, in the form that compilers use. */
record ScriptCheck(String file, Console console) {
  /** The script, if it is one that the gate can read. */
  String read() throws IOException {
    Path path = console.folder().resolve(file);
    if (Files.isDirectory(path)) {
      throw new IllegalArgumentException(file + " is a folder; --file takes one script");
    }
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(ShellParser.MAX_LENGTH + 1);
      if (bytes.length > ShellParser.MAX_LENGTH) {
        throw new IllegalArgumentException(
            file + " is longer than the limit of " + ShellParser.MAX_LENGTH + " bytes");
      }
      String script = new String(bytes, UTF_8);
      if (!Classifier.isShellScript(script)) {
        throw new IllegalArgumentException(file + " is not a shell script");
      }
      return script;
    }
  }

  /** Routine changes are shown only with {@code explain}, or when nothing worse explains a stop. */
  void print(Decision decision, boolean explain) {
    boolean all = explain || (decision.verdict() != Verdict.RUN && decision.tier() == Tier.CAUTION);
    List<Finding> shown =
        decision.assessment().findings().stream()
            .filter(finding -> all || finding.tier().atLeast(Tier.DESTRUCTIVE))
            .sorted(
                Comparator.comparing((Finding f) -> source(f, file).file())
                    .thenComparingInt(f -> source(f, file).line()))
            .toList();
    for (Finding finding : shown) {
      console.line(describe(finding, file));
      if (explain) {
        console.line("  " + finding.explanation());
      }
    }
    console.line(
        "%s: %s, %s: %s"
            .formatted(file, decision.tier().word(), decision.verdict().word(), decision.reason()));
  }

  static String describe(Finding finding, String file) {
    Finding.Source source = source(finding, file);
    return "%s%s: %s: %s [%s]"
        .formatted(
            source.file(),
            source.line() == 0 ? "" : ":" + source.line(),
            finding.tier().word(),
            finding.message(),
            finding.rule());
  }

  private static Finding.Source source(Finding finding, String file) {
    return finding.source() == null ? new Finding.Source(file, 0) : finding.source();
  }
}
