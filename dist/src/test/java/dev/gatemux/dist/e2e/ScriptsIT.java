package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Shell scripts and configuration files that were written for tmux. */
class ScriptsIT extends EndToEnd {
  private static final String SET_UP =
      """
      trap '$mux kill-server' EXIT
      $mux -f /dev/null new -d -s dev -n edit -x 121 -y 40 \\; splitw -h -l 30% \\; neww -d -n logs
      $mux has -t nothing; echo "has: $?"
      $mux lsp -s -t dev -F '#I.#P #W #{pane_width}x#{pane_height}'
      printf 'any\\377bytes\\n' | $mux load-buffer -b raw -
      $mux save-buffer -b raw - | od -c
      $mux send-keys -t dev:logs "echo grüße > said; $mux wait-for -S said" Enter
      $mux wait-for said; cat said; rm said
      $mux if-shell 'test "$(printf ü | wc -c)" = 2' 'display -p whole' 'display -p mangled'
      """;

  @Test
  void aSetUpScriptPrintsWhatItDoesWithTmux() throws Exception {
    String tmux = Programs.require("tmux") + " -S " + user.root.resolve("tmux");

    assertThat(output("gatemux")).contains("grüße", "whole").isEqualTo(output(tmux));
  }

  @Test
  void aConfigurationCanCallBackAndItsBadLinesStopNothing() throws IOException {
    Files.writeString(
        user.work.resolve("conf"),
        """
        set -g base-index 1
        set -g status-bg red
        run-shell 'gatemux set -g @from plug-in'
        """);

    Sandbox.Ran ran = user.run("-f", "conf", "new", "-d", "-P", "-F", "#I #{@from}");

    assertThat(ran.exit()).isZero();
    assertThat(ran.out()).isEqualTo("1 plug-in\n");
    assertThat(ran.err()).endsWith("conf:2: unsupported option: status-bg\n");
  }

  @Test
  void aScriptsCommandWaitsForAPerson() throws IOException {
    user.config("profile = \"work\"\n");
    Path victim = Files.createFile(user.work.resolve("victim"));
    user.ok("new", "-d");
    assertThat(user.run("run-shell", "rm victim").exit()).isEqualTo(10);

    Screen screen = user.open("attach");
    screen.awaitText(Sandbox.PROMPT);
    user.ok("run-shell", "-b", "rm victim");
    screen.awaitText("Run anyway");
    user.ok("send-keys", "y");
    assertThat(victim).exists();
    screen.answer("Run anyway", "y");

    eventually().until(() -> !Files.exists(victim));
  }

  @Test
  void attachesOrCreatesWatchesAndTakesOver() throws IOException {
    Screen first = user.open("new", "-A", "-s", "main").awaitText(Sandbox.PROMPT);
    Screen watcher = user.open("attach", "-r", "-t", "main").awaitText(Sandbox.PROMPT);
    watcher.type("echo watcher\r\u0002d").awaitText("detached");
    user.open("new", "-A", "-s", "main").awaitText(Sandbox.PROMPT);
    assertThat(user.ok("ls", "-F", "#S #{session_attached}")).isEqualTo("main 2");

    user.open("attach", "-d").awaitText(Sandbox.PROMPT);

    assertThat(first.awaitExit()).isZero();
    assertThat(user.ok("ls", "-F", "#S #{session_attached}")).isEqualTo("main 1");
    assertThat(user.ok("capture-pane", "-p")).doesNotContain("watcher");
  }

  private String output(String mux) throws Exception {
    Path printed = user.root.resolve("printed");
    var builder = new ProcessBuilder("sh", "-c", "mux='" + mux + "'; . ./set-up");
    Files.writeString(user.work.resolve("set-up"), SET_UP);
    builder.environment().clear();
    builder.environment().putAll(user.environment);
    builder.directory(user.work.toFile()).redirectErrorStream(true);
    Process script = builder.redirectOutput(printed.toFile()).start();
    try {
      assertThat(script.waitFor(60, TimeUnit.SECONDS)).isTrue();
    } finally {
      script.destroy();
    }
    return Files.readString(printed);
  }
}
