package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.Row;
import dev.gatemux.panes.vt.Style;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** gatemux inside other multiplexers, and on terminals that can show little. */
class InsideIT extends EndToEnd {
  /** Ends with its terminal, so that no outer multiplexer outlives a test. */
  private static final String OUTER_SHELL = "gatemux; echo \"left $?\"; read -r _";

  @ParameterizedTest
  @ValueSource(strings = {"tmux", "screen", "xterm", "vt100"})
  void keysColoursDialogsAndDetachWork(String outer) throws Exception {
    user.config("profile = \"work\"\n");
    Path victim = Files.writeString(user.work.resolve("victim"), "precious");
    Screen screen = user.open(80, 24, command(outer)).awaitText(PROMPT, "exact");

    // Large frames are followed by a query, whose answers would spoil the next line.
    screen.type("seq -f %070g 3000; printf '\\e[38;2;255;0;0m%s\\e[m\\n' tint$?\r");
    screen.awaitText("tint0");
    assertThat(styleOf(screen, "tint0").foreground() == Colour.DEFAULT)
        .isEqualTo(outer.equals("vt100"));

    screen.type("rm victim\r").awaitText("Run this?", "destructive");
    Style pill = styleOf(screen, "Cancel");
    assertThat(pill.has(Style.REVERSE) || pill.background() != pill.foreground()).isTrue();
    screen.answer("Run this?", "\u001b").awaitGone("Run this?");
    assertThat(victim).exists();
    screen.type("\u001b[A\r").answer("Run this?", "y");
    eventually().until(() -> !Files.exists(victim));

    screen.type(PREFIX + "d").awaitText("left 0");
    assertThat(screen.text().lines().map(String::strip)).contains("left 0");
    assertThat(user.audit().stream().map(row -> row.path("command").asText()))
        .filteredOn(command -> command.contains("victim"))
        .containsExactly("rm victim", "rm victim");
    screen.type("\r").awaitExit();
  }

  private List<String> command(String outer) throws IOException {
    Path conf = user.home.resolve("outer.conf");
    return switch (outer) {
      case "tmux" -> {
        Files.writeString(conf, "set -g prefix C-a\nset -g destroy-unattached on\n");
        String socket = user.root.resolve("tmux").toString();
        String tmux = Programs.require("tmux").toString();
        yield List.of(tmux, "-S", socket, "-f", conf.toString(), "new", OUTER_SHELL);
      }
      case "screen" -> {
        Files.writeString(conf, "startup_message off\nautodetach off\n");
        user.environment.put("SCREENDIR", user.root.resolve("screens").toString());
        user.environment.put("COLORTERM", "truecolor");
        String screen = Programs.require("screen").toString();
        yield List.of(screen, "-U", "-c", conf.toString(), "sh", "-c", OUTER_SHELL);
      }
      default -> {
        user.environment.put("TERM", outer);
        yield List.of("/bin/sh", "-c", OUTER_SHELL);
      }
    };
  }

  private static Style styleOf(Screen screen, String word) {
    screen.awaitText(word);
    return screen.look(
        terminal -> {
          Row row =
              IntStream.range(0, terminal.rows())
                  .mapToObj(terminal::row)
                  .filter(each -> each.text().contains(word))
                  .findFirst()
                  .orElseThrow();
          return row.style(row.text().indexOf(word));
        });
  }
}
