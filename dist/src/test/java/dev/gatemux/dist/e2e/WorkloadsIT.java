package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No speed comes from lost output: the benchmark's workloads leave what they leave in tmux. */
class WorkloadsIT extends EndToEnd {
  private static final List<String> WORKLOADS =
      List.of("logs", "short", "sgr", "unicode", "redraw", "region");

  /** tmux drops a tenth of a full history at a time, so it is given room for all. */
  private static final int SCROLLBACK = 3000;

  private static final String WRITE =
      """
      import sys, pathlib
      sys.path.insert(0, sys.argv[1])
      import muxbench
      bench = muxbench.Bench(pathlib.Path(), 11, 1, muxbench.WORKLOADS)
      for kind in bench.workloads: bench.file(kind)
      """;

  @Test
  void eachLeavesTheScreenAndScrollbackThatTmuxHas() throws Exception {
    String python = Programs.require("python3").toString();
    run(python, "-B", "-c", WRITE, Path.of("bench").toAbsolutePath().toString());
    user.config("scrollback = " + SCROLLBACK + "\n");
    Screen screen = user.open(202, 53, Sandbox.launcher()).awaitText(PROMPT);
    String[] size = user.ok("display", "-p", "#{pane_width} #{pane_height}").split(" ");
    Files.writeString(
        user.work.resolve("conf"),
        "set -g status off\nset -s exit-empty off\nset -g history-limit 200000\n");
    try {
      for (String kind : WORKLOADS) {
        String command =
            "cat " + kind + "; printf '\\033[r\\033[m\\033[999B\\nend of " + kind + "'; cat";
        user.ok("new-window", command);
        tmux("new-session", "-ds", kind, "-x", size[0], "-y", size[1], command);
        screen.awaitText("end of " + kind);
        eventually()
            .until(() -> tmux("capture-pane", "-pt", kind + ":").contains("end of " + kind));

        List<String> theirs =
            tmux("capture-pane", "-pS", "-" + SCROLLBACK, "-t", kind + ":").lines().toList();
        List<String> ours = user.ok("capture-pane", "-pS", "-").lines().toList();
        assertThat(ours).as(kind).isEqualTo(theirs);
        screen.awaitText(
            ours.subList(ours.size() - Integer.parseInt(size[1]), ours.size()).stream()
                .filter(row -> !row.isEmpty())
                .toArray(String[]::new));
      }
    } finally {
      tmux("start-server", ";", "kill-server");
    }
  }

  private String tmux(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(Programs.require("tmux").toString(), "-u"));
    command.addAll(List.of("-S", user.root.resolve("tmux").toString(), "-f", "conf"));
    command.addAll(List.of(arguments));
    return run(command.toArray(String[]::new));
  }

  private String run(String... command) throws Exception {
    Process process = user.start(List.of(command));
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s: %s", List.of(command), printed).isZero();
    return printed;
  }
}
