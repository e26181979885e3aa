package dev.gatemux.dist.bench;

import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.frame.Display;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.frame.FrameWriter;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time from a pane's output to a 200x50 terminal's bytes. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class FrameBenchmark {
  private final Terminal terminal = new Terminal(200, 50, 0);
  private final Frame frame = new Frame(200, 50);
  private final FrameWriter writer = new FrameWriter(Display.FULL);
  private final String[] lines = Output.COLOURED.lines(100).split("(?<=\n)");
  private int turn;

  @Setup
  public void fill() {
    draw(String.join("", lines));
  }

  @Benchmark
  public byte[] echo() {
    return draw(turn++ % 2 == 0 ? "x" : "\b\033[K");
  }

  @Benchmark
  public byte[] scrollOneRow() {
    return draw(lines[turn++ % lines.length]);
  }

  @Benchmark
  public byte[] wholeScreen() {
    writer.invalidate();
    return draw("");
  }

  private byte[] draw(String output) {
    terminal.feed(output);
    frame.blit(terminal, 0, 0, frame.cols(), frame.rows());
    frame.cursor(terminal.cursorX(), terminal.cursorY(), 0);
    return writer.write(frame);
  }
}
