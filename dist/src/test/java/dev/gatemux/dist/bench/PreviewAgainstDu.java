package dev.gatemux.dist.bench;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.preview.Preview;
import dev.gatemux.gate.preview.Radius;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * Times the preview of deleting a folder beside {@code du -s} on it. Nothing is deleted. It is no
 * JMH benchmark, because the first round, with a cold JIT, is the one that a person meets.
 */
public final class PreviewAgainstDu {
  private static final int ROUNDS = 6;

  private PreviewAgainstDu() {}

  public static void main(String[] args) throws Exception {
    String folder = Path.of(args[0]).toAbsolutePath().toString();
    String line = "rm -r " + Quoting.quote(folder, Dialect.BASH);
    Assessment assessment =
        new Classifier().assess(line, Language.BASH, Surroundings.local("/", Variables.UNKNOWN));
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      new ProcessBuilder("du", "-s", folder)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start()
          .waitFor();
      long between = System.nanoTime();
      CompletableFuture<Radius> done = new CompletableFuture<>();
      Preview.start(
          assessment,
          null,
          System.getenv(),
          radius -> {
            if (radius.done()) {
              done.complete(radius);
            }
          });
      Radius radius = done.get();
      System.out.printf(
          "du %d ms, preview %d ms: %s %s%n",
          (between - start) / 1_000_000,
          (System.nanoTime() - between) / 1_000_000,
          radius.summary(),
          radius.notes());
    }
  }
}
