package dev.gatemux.dist.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.panes.vt.Terminal;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time to parse and store one megabyte of each kind of output. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class FeedBenchmark {
  private static final int MEGABYTE = 1_000_000;

  @Param Output output;

  private final Terminal terminal = new Terminal(200, 50, 10_000);
  private byte[] bytes = {};

  @Setup
  public void write() {
    bytes = output.lines(MEGABYTE / 8).getBytes(UTF_8);
  }

  @Benchmark
  public int feed() {
    terminal.feed(bytes, 0, MEGABYTE);
    return terminal.cursorX();
  }
}
