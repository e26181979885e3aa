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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Gives each line of a script to a real tmux and to gatemux, and wants the same output, errors and
 * exit code. {@code until FORMAT} waits on both sides for a format to be true, and {@code state}
 * compares every pane.
 */
class TmuxComparisonTest {
  private static final String STATE =
      "list-panes -a -F '#S:#I.#P #{window_id} #D #{window_raw_flags} #{pane_active}"
          + " #{pane_left},#{pane_top} #{pane_width}x#{pane_height}#{?pane_active, #{window_layout},}'";

  @TempDir Path scratch;
  private Path tmuxHome;
  private Stage stage;

  @BeforeEach
  void start() throws IOException {
    Programs.require("tmux");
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
        "scripts"
      })
  void behavesAsTmux(String name) throws Exception {
    var differences = new ArrayList<String>();
    for (String line : script(name)) {
      if (line.startsWith("until ")) {
        var test = List.of("display", "-p", "#{?" + line.substring("until ".length()) + ",yes,}");
        assertThatCode(
                () -> Stage.await(() -> (tmux(test) + gatemux(test)).split("yes", -1).length == 3))
            .as(() -> line + differences + gatemux(List.of("capture-pane", "-p")))
            .doesNotThrowAnyException();
        continue;
      }
      List<String> argv = Stage.words(line.equals("state") ? STATE : line);
      String theirs = tmux(argv);
      String ours = gatemux(argv);
      if (!ours.equals(theirs)) {
        differences.add("\n>>> " + line + "\ntmux: " + theirs + "ours: " + ours);
      }
    }
    assertThat(String.join("", differences)).isEmpty();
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
    var command = new ArrayList<>(List.of("tmux", "-S", scratch + "/s", "-f", scratch + "/conf"));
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
