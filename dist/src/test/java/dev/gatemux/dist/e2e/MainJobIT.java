package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gatemux.gate.testing.Programs;
import dev.gatemux.gate.testing.SshServer;
import dev.gatemux.panes.vt.Colour;
import dev.gatemux.panes.vt.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What gatemux is for, from the packaged launcher in a real terminal. */
class MainJobIT extends EndToEnd {
  private static final String RUN_ANYWAY = "Run anyway";

  @ParameterizedTest
  @ValueSource(strings = {"bash", "zsh", "fish"})
  void splitWorkGetStoppedSeeProdDetachAndComeBack(String shell) throws Exception {
    user.environment.put("SHELL", Programs.require(shell).toString());
    Files.writeString(user.home.resolve(".zshrc"), "PS1='" + PROMPT + " '\n");
    Files.writeString(
        Files.createDirectories(user.root.resolve("config/fish")).resolve("config.fish"),
        "set fish_greeting; function fish_prompt; echo -n '" + PROMPT + " '; end\n");
    // Without this folder, fish spends its first minute reading every manual page.
    Files.createDirectories(user.home.resolve(".local/share/fish/generated_completions"));
    user.config("profile = \"work\"\n");
    user.ok("host", "add-template");
    Path kept = Files.createDirectories(user.work.resolve("reports/2026"));

    try (SshServer prod = new SshServer(user.root.resolve("prod"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), prod.clientConfig());
      Screen screen = user.open(120, 30, Sandbox.launcher()).awaitText(PROMPT, "Work", "exact");
      screen.type(PREFIX + "%").awaitCount(PROMPT, 2);
      screen.type("expr 6 '*' 7000\r").awaitText("42000");

      screen.type("rm -r reports\r").answer(RUN_ANYWAY, "n").awaitGone(RUN_ANYWAY);
      assertThat(kept).exists();

      screen.type(PREFIX + "o").type("ssh -F hosts prod-1\r").awaitText("far$", "PROD", "watched");
      eventually().until(() -> screen.look(MainJobIT::leftEdgeIsRed));

      assertThat(screen.type(PREFIX + "d").awaitText("[detached").awaitExit()).isZero();
      Screen again = user.open(120, 30, Sandbox.launcher("attach"));
      again.awaitText("42000", "far$", "PROD");

      again.type("mkdir made\r").answer(RUN_ANYWAY, "y");
      eventually().until(() -> Files.exists(prod.home().resolve("made")));
      again.awaitCount("far$", 2).type("exit\r").awaitGone("PROD");
      eventually().until(() -> !again.look(MainJobIT::leftEdgeIsRed));
    }

    assertThat(kept).exists();
    assertThat(user.audit())
        .extracting(
            row -> row.get("command").asText(),
            row -> row.get("outcome").asText(),
            row -> row.get("exit").asText(),
            row -> row.get("host").asText())
        .containsSubsequence(
            tuple("expr 6 '*' 7000", "ran", "0", "null"),
            tuple("rm -r reports", "declined", "null", "null"),
            tuple("mkdir made", "confirmed", "null", "prod-1"));
    user.ok("audit", "verify");
  }

  @Test
  void aConfirmedCommandRunsAndABlockedOneNeverDoes() throws Exception {
    user.config("profile = \"work\"\nnever = [\"touch forbidden\"]\n");
    Path old = Files.createDirectories(user.work.resolve("old"));
    Screen screen = user.open().awaitText(PROMPT);

    screen.type("rm -r old\r").answer(RUN_ANYWAY, "y").awaitCount(PROMPT, 2);
    assertThat(old).doesNotExist();

    screen.type("touch  'forbidden'\r").awaitText("Blocked").type("\033").awaitGone("Blocked");
    screen.type("\25echo after$((1+1))\r").awaitText("after2");
    assertThat(user.work).isEmptyDirectory();
  }

  @Test
  void dryRunLogsACommandAndRunsNothing() throws Exception {
    Screen screen = user.open().awaitText(PROMPT).type(PREFIX + "D").awaitText("DRY RUN");
    screen.type("touch shown\r");
    eventually()
        .untilAsserted(
            () ->
                assertThat(user.audit())
                    .extracting(
                        row -> row.get("command").asText(), row -> row.get("outcome").asText())
                    .contains(tuple("touch shown", "dry-run")));

    screen.type(PREFIX + "D").awaitGone("DRY RUN").type("\25touch real\r");
    eventually().until(() -> Files.exists(user.work.resolve("real")));
    assertThat(user.work.resolve("shown")).doesNotExist();
  }

  private static boolean leftEdgeIsRed(Terminal terminal) {
    int colour = terminal.row(10).style(0).foreground();
    int index = Colour.value(colour);
    if (index < 16) {
      return colour != Colour.DEFAULT && index % 8 == 1;
    }
    // In the 6x6x6 cube of 256 colours: much red, and little green or blue.
    int cube = index - 16;
    return index < 232 && cube / 36 >= 3 && cube / 6 % 6 <= 1 && cube % 6 <= 1;
  }
}
