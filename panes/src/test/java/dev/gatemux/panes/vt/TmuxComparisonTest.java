package dev.gatemux.panes.vt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same output must leave the same screen, cursor and scrollback here as in a real tmux. */
class TmuxComparisonTest {
  private static final int COLS = 30;
  private static final int ROWS = 8;
  private static final int SEEDS = Integer.getInteger("gatemux.seeds", 60);

  @TempDir Path scratch;
  private int sessions;

  @BeforeEach
  void start() throws Exception {
    Files.writeString(scratch.resolve("conf"), "set -g status off\nset -s exit-empty off\n");
    tmux("start-server");
  }

  @AfterEach
  void stop() throws Exception {
    tmux("kill-server");
  }

  @Test
  void seededEditsLeaveTheSameScreenAndCursor() throws Exception {
    for (int seed = 0; seed < SEEDS; seed++) {
      String output = new RandomOutput(seed, COLS, ROWS).mixture(60, false);
      Terminal ours = feed(output);
      String pane = play(output);
      String theirs =
          tmux("capture-pane", "-pt", pane, ";", "display", "-pt", pane, "#{cursor_x},#{cursor_y}");
      int x = ours.wrapPending() ? COLS : ours.cursorX();
      assertThat(Capture.screen(ours) + x + "," + ours.cursorY() + "\n")
          .as("seed %d: %s", seed, output.replace("\033", "␛").replace("\r", "␍"))
          .isEqualTo(theirs);
    }
  }

  @Test
  void scrolledAndClearedRowsMakeTheSameScrollback() throws Exception {
    RandomOutput random = new RandomOutput(1, COLS, ROWS);
    StringBuilder output = new StringBuilder();
    for (String between : List.of("", "\033[H\033[2J", "\033[3;6r\033[6H", "\033[r\033[2S")) {
      output.append(between);
      IntStream.range(0, 40).forEach(_ -> output.append(random.word()).append("漢字 é\r\n"));
    }
    assertThat(Capture.text(feed(output.toString()), Integer.MIN_VALUE, ROWS, Set.of()))
        .isEqualTo(tmux("capture-pane", "-pS", "-", "-t", play(output.toString())));
  }

  @Test
  void reflowBreaksLinesInTheSamePlaces() throws Exception {
    RandomOutput random = new RandomOutput(2, COLS, ROWS);
    StringBuilder output = new StringBuilder();
    IntStream.range(0, 60).forEach(_ -> output.append(random.word()).append("-end\r\n"));
    Terminal ours = feed(output.toString());
    String pane = play(output.toString());
    for (int cols : new int[] {11, 47, COLS}) {
      ours.resize(cols, ROWS);
      tmux("resize-window", "-t", pane, "-x", String.valueOf(cols));
      assertThat(Capture.text(ours, Integer.MIN_VALUE, ROWS, Set.of()).strip())
          .isEqualTo(tmux("capture-pane", "-pS", "-", "-t", pane).strip());
    }
  }

  private static Terminal feed(String output) {
    Terminal terminal = new Terminal(COLS, ROWS, 2000);
    terminal.feed(output);
    return terminal;
  }

  /** Prints output in a new pane, and gives its target once tmux has read it all. */
  private String play(String output) throws Exception {
    String name = "s" + sessions++;
    Files.writeString(scratch.resolve(name), output + "\033]2;done\007");
    String command = "stty raw -echo; cat " + name + " -";
    tmux("new-session", "-ds", name, "-x", "" + COLS, "-y", "" + ROWS, "sh", "-c", command);
    String target = "=" + name + ":";
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(30))
        .until(() -> tmux("display", "-pt", target, "#T").equals("done\n"));
    return target;
  }

  private String tmux(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Programs.require("tmux").toString(), "-u"));
    command.addAll(List.of("-S", scratch.resolve("socket").toString(), "-f", "conf"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("HOME", scratch.toString());
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process = builder.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
