package dev.gatemux.dist.bench;

import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.ParseResult;
import dev.gatemux.gate.shell.ShellParser;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time to parse one line, and that it grows in step with the number of lines. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class ShellParserBenchmark {
  private static final String LINE =
      "for f in *.log; do grep -c \"^$(date +%F)\" \"$f\" | tee -a ~/counts 2>&1; done\n";

  @Param({"1", "100", "10000"})
  int lines;

  private String text = "";

  @Setup
  public void write() {
    text = LINE.repeat(lines);
  }

  @Benchmark
  public ParseResult parse() {
    return ShellParser.parse(text, Dialect.BASH);
  }
}
