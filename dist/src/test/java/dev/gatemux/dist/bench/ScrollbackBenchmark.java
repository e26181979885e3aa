package dev.gatemux.dist.bench;

import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.copy.CopyMode;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time to reflow 50,000 rows, and to search them all for what is not there. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ScrollbackBenchmark {
  private static final int ROWS = 50_000;

  @Param({"COLOURED", "UNICODE"})
  Output output;

  private final Terminal terminal = new Terminal(200, 50, ROWS);

  @Setup
  public void fill() {
    terminal.feed(output.lines(ROWS + 50));
  }

  @Benchmark
  public int narrowAndWiden() {
    terminal.resize(80, 50);
    terminal.resize(200, 50);
    return terminal.historySize();
  }

  @Benchmark
  public Object searchText() {
    return search("error 404");
  }

  @Benchmark
  public Object searchPatternWithNoPlainText() {
    return search("[A-Z]{3}[0-9]");
  }

  private Object search(String wanted) {
    return new CopyMode(terminal, true, "", false).run("search-backward", List.of(wanted), 1);
  }
}
