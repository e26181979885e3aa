package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Gives each line of a script to a real tmux and to gatemux, and wants the same output, errors and
 * exit code. {@code until FORMAT} waits on both sides for a format to be true, and {@code state}
 * compares every pane. The scripts keep to what tmux 3.3 and 3.6 agree on.
 */
class TmuxComparisonTest {
  private static final String STATE =
      "list-panes -a -F '#S:#I.#P #{window_id} #D #{window_raw_flags} #{pane_active}"
          + " #{pane_left},#{pane_top} #{pane_width}x#{pane_height}#{?pane_active, #{window_layout},}'";

  private static final int RANDOM_STEPS = 120;

  /** Each takes two small indexes and a number of cells. */
  private static final List<String> MOVES =
      List.of(
          "splitw",
          "splitw -h",
          "splitw -d -t .%d",
          "splitw -hb -l %3$d%%",
          "splitw -f",
          "splitw -fhd",
          "selectp -t .%d",
          "selectp -L",
          "selectp -R",
          "selectp -U",
          "selectp -D",
          "resizep -Z",
          "resizep -L %3$d",
          "resizep -R %3$d",
          "resizep -U %3$d",
          "resizep -D %3$d",
          "resizep -x %3$d",
          "resizep -y %3$d",
          "swapp -U",
          "swapp -dD",
          "swapp -s .%d -t .%d",
          "swapp -s :%d.0",
          "rotatew",
          "rotatew -D",
          "breakp",
          "breakp -d",
          "joinp -s :%d.%d",
          "joinp -dh -s :%d.0",
          "killp -t .1",
          "killp -t .2",
          "neww",
          "neww -d -t :%d",
          "neww -a",
          "selectw -t :%d",
          "next",
          "last",
          "swapw -t :%d",
          "swapw -d -s :%d -t :%d",
          "movew -t :%d",
          "movew -r");

  @TempDir Path scratch;
  private Path tmux;
  private Path tmuxHome;
  private Stage stage;

  @BeforeEach
  void start() throws IOException {
    tmux = Programs.require("tmux");
    tmuxHome = Files.createDirectory(scratch.resolve("theirs")).toRealPath();
    // Without a status line its windows have the size that is asked for, as gatemux's do.
    Files.writeString(scratch.resolve("conf"), "set -g status off\nset -g default-command sh\n");
    stage = new Stage(scratch, Profile.PERSONAL);
  }

  @AfterEach
  void stop() throws Exception {
    if (stage != null) {
      tmux(List.of("kill-server"));
      stage.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sessions",
        "windows",
        "panes",
        "layouts",
        "targets",
        "formats",
        "text",
        "buffers",
        "options",
        "keys",
        "scripts",
        "edges"
      })
  void behavesAsTmux(String name) throws Exception {
    compare(script(name));
  }

  /**
   * Other seeds can differ in two known ways. tmux before 3.4 remembers only one pane that was
   * active before, and tmux leaves a row inside a row where a closed pane makes one.
   */
  @ParameterizedTest
  @ValueSource(longs = {2, 3, 4, 13})
  void rearrangesAsTmux(long seed) throws Exception {
    var random = new Random(seed);
    var lines = new ArrayList<>(List.of("new -d -s a -x 200 -y 60 ';' neww ';' neww"));
    for (int step = 0; step < RANDOM_STEPS; step++) {
      String move = MOVES.get(random.nextInt(MOVES.size()));
      lines.add(
          move.formatted(random.nextInt(4), random.nextInt(4), 1 + random.nextInt(30))
              + " ';' "
              + STATE);
    }
    compare(lines);
  }

  private void compare(List<String> lines) throws Exception {
    for (String line : lines) {
      if (line.startsWith("until ")) {
        var test = List.of("display", "-p", "#{?" + line.substring("until ".length()) + ",yes,}");
        assertThatCode(
                () -> Stage.await(() -> (tmux(test) + gatemux(test)).split("yes", -1).length == 3))
            .as(() -> line + gatemux(List.of("capture-pane", "-p")))
            .doesNotThrowAnyException();
        continue;
      }
      List<String> argv = Stage.words(line.equals("state") ? STATE : line);
      assertThat(gatemux(argv).lines().toList()).as(line).isEqualTo(tmux(argv).lines().toList());
    }
  }

  private static List<String> script(String name) throws IOException {
    try (InputStream file = TmuxComparisonTest.class.getResourceAsStream(name + ".script")) {
      List<String> lines = new String(file.readAllBytes(), UTF_8).lines().toList();
      assertThat(lines).isNotEmpty();
      return lines;
    }
  }

  private String gatemux(List<String> argv) {
    Result result = Stage.finish(stage.start(argv, ""));
    return describe(result.exit(), result.text(), result.errors(), stage.home);
  }

  private String tmux(List<String> argv) throws Exception {
    var command =
        new ArrayList<>(List.of(tmux.toString(), "-S", scratch + "/s", "-f", scratch + "/conf"));
    command.addAll(argv);
    var builder = new ProcessBuilder(command).directory(tmuxHome.toFile());
    builder.environment().clear();
    builder.environment().putAll(Stage.environment(tmuxHome));
    Path output = scratch.resolve("output");
    Path errors = scratch.resolve("errors");
    Process process =
        builder.redirectOutput(output.toFile()).redirectError(errors.toFile()).start();
    process.getOutputStream().close();
    int exit = process.waitFor();
    return describe(exit, Files.readString(output), Files.readString(errors), tmuxHome);
  }

  private static String describe(int exit, String output, String errors, Path home) {
    return ("exit " + exit + "\n" + output + (errors.isEmpty() ? "" : "stderr: " + errors))
        .replace(home.toString(), "~");
  }
}
