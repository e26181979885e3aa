package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Copy mode by keys, by the mouse and from a script. */
class CopyModeIT extends EndToEnd {
  @Test
  void keysSearchTheScrollbackAndCopy() throws Exception {
    Screen screen = user.open().awaitText(PROMPT);
    screen.type("seq -f 'row-%g.' 300\r").awaitText("row-300.").awaitCount(PROMPT, 1);
    screen.type(PREFIX + "[\022row-42.").awaitText("Search up: row-42.", "row-41.");
    screen.type("\r\013").awaitText("row-300.");
    assertThat(copied()).isEqualTo("row-42.");

    screen.type(PREFIX + "[Y");
    eventually().until(() -> copied().startsWith("row-1.\\nrow-2.\\n"));
    screen.type("echo back$((1+1))\r").awaitText("back2");
  }

  @Test
  void theWheelScrollsAndADragCopies() throws Exception {
    Screen screen = user.open().awaitText(PROMPT);
    screen.type("seq -f 'row-%g.' 100\r").awaitText("row-100.").awaitCount(PROMPT, 1);
    screen.type("\033[<64;5;5M").awaitText("[3/", "row-78.");
    screen.type("\033[<0;2;2M\033[<32;7;2M\033[<0;7;2m").awaitText("row-100.");
    assertThat(copied()).isEqualTo("row-78");
  }

  @Test
  void aScriptsPipeGetsTheTextUnlessItWouldRunIt() {
    user.ok("new-session", "-d", "echo touch ran; exec cat");
    eventually().until(() -> user.ok("capture-pane", "-p").equals("touch ran"));
    assertThat(user.run("send-keys", "-X", "cancel").err()).contains("not in a mode");
    user.ok("copy-mode", ";", "send-keys", "Up", "C-a", "C-Space", "C-e");
    assertThat(user.ok("display-message", "-p", "#{pane_in_mode}#{selection_present}"))
        .isEqualTo("11");

    user.ok("send-keys", "-X", "copy-pipe-no-clear", "tee piped");
    Path piped = user.work.resolve("piped");
    eventually().untilAsserted(() -> assertThat(piped).exists().hasContent("touch ran"));

    user.ok("profile", "production");
    assertThat(user.run("send-keys", "-X", "copy-pipe-and-cancel", "sh").exit()).isIn(10, 20);
    assertThat(user.work.resolve("ran")).doesNotExist();
    assertThat(user.audit().stream().map(row -> row.get("command").asText()))
        .containsSubsequence("tee piped", "printf %s 'touch ran' | (sh)");
  }

  /** The start of the newest paste buffer. */
  private String copied() {
    return user.ok("list-buffers", "-F", "#{buffer_sample}").lines().findFirst().orElse("");
  }
}
