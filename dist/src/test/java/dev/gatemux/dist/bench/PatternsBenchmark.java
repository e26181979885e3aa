package dev.gatemux.dist.bench;

import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.PackRule;
import dev.gatemux.gate.policy.Policy;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What a pack's patterns add to judging one line of five commands, none of which is run. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class PatternsBenchmark {
  private static final Request LINE =
      Request.of(
          "ssh web 'sudo kubectl -n shop delete pod web-1' && git status | grep main",
          Language.BASH,
          Author.TYPED,
          Surroundings.UNKNOWN);

  @Param({"0", "1000"})
  public int patterns;

  @Param({"kubectl delete ns-%d", "kubectl * prod-%d*", "re:^kubectl .*(delete|drain) +team%d\\b"})
  public String form = "";

  private Gate gate;

  @Setup
  public void load() {
    List<PackRule> rules =
        IntStream.range(0, patterns)
            .mapToObj(n -> new PackRule(form.formatted(n), null, null))
            .toList();
    Pack pack =
        new Pack(
            "large",
            Path.of("large.toml"),
            Profile.PERSONAL,
            false,
            rules,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of());
    gate =
        new Gate(
            Settings.defaults().withPolicy(Policy.of(pack)), new HostNames() {}, Recorder.NONE);
  }

  @Benchmark
  public Decision decide() {
    return gate.decide(LINE);
  }
}
