package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.vt.Modes;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TerminalRestoredIT extends EndToEnd {
  /** Stays after the client, and says so once the line settings are what they were. */
  static final String OUTER_SHELL =
      """
      before=$(stty -g); echo above; gatemux; echo "code $?"
      until [ "$(stty -g)" = "$before" ]; do sleep 0.05; done; echo restored; read -r _
      """;

  enum Ending {
    DETACH(0),
    KILL_SERVER(0),
    CLIENT_TERMINATED(143),
    CLIENT_KILLED(137),
    SERVER_TERMINATED(0),
    SERVER_KILLED(1);

    final int code;

    Ending(int code) {
      this.code = code;
    }
  }

  @ParameterizedTest
  @EnumSource
  void afterEveryEnding(Ending ending) throws Exception {
    Screen screen = user.open(80, 24, List.of("/bin/sh", "-c", OUTER_SHELL)).awaitText(PROMPT);
    screen.type("printf '\\e[?25l\\e[?1003h'; echo hid$?\r").awaitText("hid0");
    ProcessHandle client = screen.process().children().findFirst().orElseThrow();

    switch (ending) {
      case DETACH -> screen.type(PREFIX + "d");
      case KILL_SERVER -> user.ok("kill-server");
      case CLIENT_TERMINATED -> client.destroy();
      case CLIENT_KILLED -> client.destroyForcibly();
      case SERVER_TERMINATED -> user.server().destroy();
      case SERVER_KILLED -> user.server().destroyForcibly();
    }

    if (ending != Ending.CLIENT_KILLED) {
      // A killed client's shell may speak while the server is still leaving the alternate screen.
      screen.awaitText("code " + ending.code, "restored");
    }
    screen.awaitText("above").type("typed").awaitText("typed");
    eventually()
        .untilAsserted(
            () ->
                screen.look(
                    terminal -> {
                      assertThat(terminal.alternateScreen()).isFalse();
                      assertThat(terminal.cursorVisible()).isTrue();
                      assertThat(terminal.modes().bracketedPaste()).isFalse();
                      return assertThat(terminal.modes().mouse()).isEqualTo(Modes.Mouse.OFF);
                    }));
    assertThat(screen.text()).doesNotContain("Exception");
  }
}
