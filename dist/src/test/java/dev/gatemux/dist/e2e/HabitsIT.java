package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Small things that a tmux user does without thinking. */
class HabitsIT extends EndToEnd {
  @Test
  void aBusyWindowIsMarkedUntilADigitChoosesIt() throws IOException {
    Screen screen = user.open().awaitText(PROMPT);
    user.ok("set", "-g", "monitor-activity", "on");
    user.ok("new-window", "-d", "-n", "busy", "echo some news; exec cat");
    screen.awaitText("busy#").type(PREFIX + "w").awaitText("(2)").type("2");
    screen.awaitGone("(2)").awaitText("some news").awaitGone("busy#");
    assertThat(user.ok("display-message", "-p", "#W")).isEqualTo("busy");
  }

  @Test
  void theMiddleButtonPastes() throws IOException {
    Screen screen = user.open().awaitText(PROMPT);
    user.ok("set-buffer", "echo middle");
    screen.type("\033[<1;9;9M\033[<1;9;9m").awaitText(PROMPT + " echo middle");
  }

  @Test
  void theWheelIsArrowsForAFullScreenProgram() throws IOException {
    String program = "printf '\\033[?1049h'; stty raw -echo; echo listening; exec cat -v";
    Screen screen = user.open("new-session", program).awaitText("listening");
    screen.type("\033[<64;5;5M\033[<65;5;5M").awaitText("^[[A^[[A^[[A^[[B^[[B^[[B");
  }

  @Test
  void panesOutliveATerminalOfOneCell() throws IOException {
    Screen screen = user.open().awaitText(PROMPT);
    screen.type(PREFIX + "%").awaitCount(PROMPT, 2).type(PREFIX + "\"").awaitCount(PROMPT, 3);
    String before = user.ok("list-panes", "-F", "#{pane_pid} #{pane_width}x#{pane_height}");
    screen.type("echo alive$((1+1))").awaitText("alive").resize(1, 1);
    eventually().until(() -> user.ok("list-clients", "-F", "#{client_width}").equals("1"));
    screen.resize(80, 24);
    eventually().until(() -> user.ok("list-clients", "-F", "#{client_width}").equals("80"));
    screen.type("\r").awaitText("alive2");
    assertThat(user.ok("list-panes", "-F", "#{pane_pid} #{pane_width}x#{pane_height}"))
        .isEqualTo(before);
  }

  @Test
  void aProgramSetsTheClipboardOnlyIfThatIsOn() throws IOException {
    Screen screen = user.open().awaitText(PROMPT);
    for (String setting : new String[] {"off", "external", "on"}) {
      user.ok("set", "-s", "set-clipboard", setting);
      screen.type("printf '\\033]52;c;aGk=\\a'; echo " + setting + "$((1+1))\r");
      screen.awaitText(setting + "2");
      assertThat(user.run("show-buffer").out()).isEqualTo(setting.equals("on") ? "hi" : "");
    }
  }

  @Test
  void aPasteIntoDashAndABareBufferEachAskOnce() throws IOException {
    Files.writeString(user.work.resolve("victim"), "precious");
    Screen screen = user.open().awaitText(PROMPT).type("PS1='plain$ ' dash\r");
    user.ok("profile", "work");
    screen.awaitCount("plain$", 2).type("\033[200~touch first\rrm victim\r\033[201~");
    screen.awaitText("touch first", "rm victim").answer("Run this?", "n").awaitGone("Run this?");
    assertThat(user.work.resolve("first")).doesNotExist();

    user.ok("set-buffer", "touch first\nrm victim\n");
    user.run("paste-buffer");
    screen.awaitText("Run this?");
    assertThat(user.work.resolve("first")).doesNotExist();
    screen.answer("Run this?", "y");
    eventually().until(() -> !Files.exists(user.work.resolve("victim")));
  }
}
