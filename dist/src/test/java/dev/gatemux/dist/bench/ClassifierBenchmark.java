package dev.gatemux.dist.bench;

import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.risk.Assessment;
import dev.gatemux.gate.risk.Language;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time to judge a line, on the real file system. The lines are only judged, never run. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@State(Scope.Thread)
public class ClassifierBenchmark {
  private final Classifier classifier = new Classifier();
  private final Surroundings here =
      Surroundings.local("/tmp", Variables.exactly(Map.of("HOME", "/home/maria")));

  /** Everyday lines; each should take under 50 µs. */
  @State(Scope.Thread)
  public static class Typical {
    @Param({
      "git status -sb",
      "kubectl --context prod -n shop delete pvc data-0",
      "find . -name '*.log' | xargs grep -l error | sort > hits.txt",
      "ssh web1 'cd /srv/app && sudo rm -rf releases/old'"
    })
    public String line = "";
  }

  /** Ten times the commands should take ten times as long. */
  @State(Scope.Thread)
  public static class Growing {
    @Param({"100", "1000", "10000"})
    public int commands;

    String line = "";

    @Setup
    public void join() {
      line = "sudo ls -l \"$HOME\"/x | grep -c y && rm z; ".repeat(commands);
    }
  }

  @Benchmark
  public Assessment typical(Typical typical) {
    return classifier.assess(typical.line, Language.BASH, here);
  }

  @Benchmark
  public Assessment growing(Growing growing) {
    return classifier.assess(growing.line, Language.BASH, here);
  }
}
