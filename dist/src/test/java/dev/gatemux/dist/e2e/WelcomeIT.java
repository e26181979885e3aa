package dev.gatemux.dist.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class WelcomeIT extends EndToEnd {
  @Test
  void onlyAUsersFirstAttachIsWelcomed() throws IOException {
    user.ok("new-session", "-d");
    Screen first = user.open("attach").awaitText(Sandbox.PROMPT, "Welcome", "Personal, asks");
    first.type("echo $((6*7))\r").awaitText("42").awaitGone("Welcome");
    first.type("exit\r").awaitExit();

    assertThat(user.open().awaitText(Sandbox.PROMPT).text()).doesNotContain("Welcome");
  }

  @Test
  void theLogFitsAnOrdinaryTerminalAndThePaneIsNamedForGatemux() throws IOException {
    Screen screen = user.open().awaitText(Sandbox.PROMPT).type("gatemux audit --follow\r");
    screen.awaitText(
        "safe          ran         gatemux audit --follow", "0 gatemux ·", "0:gatemux*");
  }
}
