package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Windows and panes on tmux's keys, with real programs in them. */
class PanesIT extends EndToEnd {
  @Test
  void splitResizeZoomCloseAndWindows() throws Exception {
    Screen screen = user.open().awaitText(PROMPT);
    screen.type("clear; stty size\r").awaitText("21 78");
    screen.type(PREFIX + "%").awaitCount(PROMPT, 2).type("stty size\r").awaitText("21 38");
    screen.type(PREFIX + "\"").awaitCount("exact", 3).type("stty size\r").awaitText("10 38");
    screen.type(PREFIX + "\033[1;3D").type("stty size\r").awaitText("10 43");
    screen.type(PREFIX + "z").awaitCount("exact", 1).type("clear; stty size\r").awaitText("21 78");
    screen.type(PREFIX + "z").awaitCount("exact", 3);
    screen.type(PREFIX + "x").awaitText("(y/n)").type("y").awaitCount("exact", 2);
    screen.type(PREFIX + "c").awaitCount("exact", 1).type("echo in$((1+1))\r").awaitText("in2");
    screen.type(PREFIX + "p").awaitCount("exact", 2).awaitGone("in2");
    screen.type(PREFIX + "1").awaitText("in2");

    screen.resize(100, 40);
    eventually().until(() -> user.ok("display-message", "-p", "#{pane_width}").equals("98"));
    screen.type("stty size\r").awaitText("37 98");
  }

  @Test
  void vimLessAndHtopWorkUngated() throws Exception {
    Programs.require("vim");
    Programs.require("less");
    Programs.require("htop");
    user.config("profile = \"work\"\n");
    Path notes =
        Files.writeString(
            user.work.resolve("notes"),
            IntStream.rangeClosed(1, 200).mapToObj(n -> "line " + n + " 漢字\n").collect(joining()));
    Screen screen =
        user.open().awaitText(PROMPT).type("echo before$((1+1))\r").awaitText("before2");

    screen.type("vim -u NONE -N -n notes\r").awaitText("line 20 漢字").awaitGone("before2");
    screen.type("Go$ rm -r scratch\rlast\033").awaitText("last").type(":wq\r").awaitText("before2");
    assertThat(notes).content().endsWith("$ rm -r scratch\nlast\n");

    screen.type("less notes\r").awaitText("line 1 漢字").type("/line 150\r").awaitText("line 169");
    screen.type("q").awaitText("before2");

    screen.type("htop\r").awaitText("Load average", "F10").type("q").awaitText("before2");
    assertThat(user.audit()).hasSize(4);
  }

  @Test
  void aTenMegabytePasteArrivesWholeAndInOrder() throws Exception {
    String text =
        IntStream.range(0, 1_000_000).mapToObj(n -> "%09d ".formatted(n)).collect(joining());
    Screen screen = user.open().awaitText(PROMPT);
    screen
        .type("stty raw -echo; echo go$?; head -c 10000000 >pasted; echo got$?\r")
        .awaitText("go0");

    screen.type("\033[200~" + text + "\033[201~").awaitText("got0");

    assertThat(Files.readString(user.work.resolve("pasted")).equals(text)).isTrue();
  }
}
