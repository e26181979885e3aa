package dev.gatemux.dist.bench;

import dev.gatemux.audit.AuditLog;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What a row adds to a Safe command: masking, hashing, the lock and the write. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class AuditBenchmark {
  private final Path folder =
      Path.of(
          System.getProperty("java.io.tmpdir"), "gatemux-bench-" + ProcessHandle.current().pid());
  private final AuditLog log = new AuditLog(folder);

  @Benchmark
  public long safeRow() throws IOException {
    return log.append(
        new Row(
            Row.Kind.COMMAND,
            Instant.now(),
            "git log --oneline -n 20 | grep fix",
            Tier.SAFE,
            Outcome.RAN,
            Author.TYPED,
            null,
            "/srv/shop",
            Profile.WORK,
            "profile",
            List.of(),
            null),
        false);
  }

  @TearDown(Level.Iteration)
  public void removeTheLog() throws IOException {
    log.close();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
