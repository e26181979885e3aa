package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import dev.gatemux.gate.testing.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SyncIT extends EndToEnd {
  private static final String RUN_ANYWAY = "Run anyway";

  /** Panes side by side, each in a folder named by its index. */
  private Screen panes(int count) throws IOException {
    Files.createDirectories(folder(0));
    Screen screen = user.open(150, 36, Sandbox.launcher("new", "-c", folder(0).toString()));
    screen.awaitText(PROMPT);
    for (int pane = 1; pane < count; pane++) {
      user.ok("split-window", "-h", "-c", Files.createDirectories(folder(pane)).toString());
    }
    user.ok("select-layout", "even-horizontal");
    return screen.awaitCount(PROMPT, count);
  }

  private Path folder(int pane) {
    return user.work.resolve(String.valueOf(pane));
  }

  private List<String> outcomes(String command) {
    return user.audit().stream()
        .filter(row -> row.path("command").asText().equals(command))
        .map(row -> row.path("outcome").asText())
        .toList();
  }

  private void awaitOutcomes(String command, String... expected) {
    eventually()
        .untilAsserted(() -> assertThat(outcomes(command)).containsExactlyInAnyOrder(expected));
  }

  private static void awaitFile(Path file) {
    eventually().until(() -> Files.exists(file));
  }

  @Test
  void nothingRunsAnywhereUntilTheOneDialogIsAnswered() throws Exception {
    user.ok("host", "add-template");
    try (SshServer prod = new SshServer(user.root.resolve("prod"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), prod.clientConfig());
      Screen screen = panes(2).type("ssh -F ../hosts prod-1\r").awaitText("far$", "PROD");
      screen.type(PREFIX + "y").awaitCount("SYNC", 3);

      screen.type("mkdir no\rmkdir behind\r").awaitText("Run this in 2 panes?", "local", "Confirm");
      screen.answer(RUN_ANYWAY, "n").awaitGone(RUN_ANYWAY);
      awaitOutcomes("mkdir no", "declined", "declined");

      screen.type("mkdir yes\r").awaitCount(RUN_ANYWAY, 1);
      assertThat(folder(0)).isEmptyDirectory();
      screen.answer(RUN_ANYWAY, "y");
      awaitFile(folder(0).resolve("yes"));
      awaitFile(prod.home().resolve("yes"));
      awaitOutcomes("mkdir yes", "ran", "confirmed");

      screen.type("expr 6 '*' 7000\r").awaitCount("42000", 2);
      screen.type("for n in 6\rdo expr $n '*' 9000\rdone\r").awaitCount("54000", 2);
      assertThat(outcomes("mkdir behind")).isEmpty();
      assertThat(prod.home().resolve("no")).doesNotExist();
      user.ok("kill-server");
    }
  }

  @Test
  void aSafeRemoteLineWaitsForALocalAliasAndAPasswordStaysInItsPane() throws Exception {
    user.config("profile = 'work'\n");
    user.rc("alias pwd='rm -r kept'");
    try (SshServer far = new SshServer(user.root.resolve("far"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), far.clientConfig());
      Screen screen = panes(2).type("ssh -F ../hosts prod-1\r").awaitText("far$");
      Path kept = Files.createDirectories(folder(0).resolve("kept/inside"));
      screen.type(PREFIX + "y").awaitCount("SYNC", 3);

      screen.type("pwd\r").answer(RUN_ANYWAY, "n");
      awaitOutcomes("pwd", "declined", "declined");
      assertThat(kept).exists();

      screen.type("read -s -p Pass'word: ' w; echo got-${#w}\r").awaitCount("Password:", 2);
      screen.type("hunter2\r").awaitText("got-7");
      screen.type(PREFIX + "o").type("abc\r").awaitText("got-3").awaitCount("got-7", 1);
      assertThat(screen.text()).doesNotContain("hunter2", "abc");
      user.ok("kill-server");
    }
  }

  @Test
  void oneAnswerServesEveryPaneThatAsks() throws Exception {
    try (SshServer far = new SshServer(user.root.resolve("far"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), far.clientConfig());
      Screen screen = panes(2).type("ssh -F ../hosts prod-1\r").awaitText("far$");
      Path here = Files.createFile(folder(0).resolve("f"));
      Path there = Files.createFile(far.home().resolve("f"));
      screen.type(PREFIX + "y").awaitCount("SYNC", 3);

      screen.type("rm -i f\r").answer(RUN_ANYWAY, "y").awaitCount("f'?", 2);
      screen.type("y").awaitCount("? y", 2).type("\r");

      eventually().until(() -> !Files.exists(here) && !Files.exists(there));
    }
  }

  @Test
  void busyEditingAndUnchosenPanesGetNothing() throws Exception {
    Programs.require("vim");
    Screen screen = panes(5);
    user.ok("send-keys", "-t", "%0", "until test -e go; do sleep 0.1; done; touch free", "Enter");
    user.ok("send-keys", "-t", "%1", "vim -u NONE -n", "Enter");
    screen.awaitText("~");
    user.ok("setw", "synchronize-panes", "on", ";", "set", "-pt", "%2", "synchronize-panes", "off");

    screen.type("touch made\r").awaitText("not sent to pane 0, 1");

    awaitFile(folder(3).resolve("made"));
    awaitFile(folder(4).resolve("made"));
    Files.createFile(folder(0).resolve("go"));
    awaitFile(folder(0).resolve("free"));
    eventually().until(() -> user.ok("capture-pane", "-pt", "%0").endsWith(PROMPT));
    screen.type("touch later\r");
    awaitFile(folder(0).resolve("later"));
    assertThat(outcomes("touch made")).hasSize(2);
    assertThat(user.ok("capture-pane", "-pt", "%1")).doesNotContain("made");
    assertThat(folder(2)).isEmptyDirectory();
  }

  @Test
  void aScriptsLinesRunEverywhereOrNowhere() throws Exception {
    user.config("profile = 'work'\nnever = ['touch listed']\n");
    Files.createDirectories(folder(0).resolve("kept/inside"));
    Files.createDirectories(folder(1));
    user.rc("[[ $PWD = */0 ]] && alias touch='rm -r'");
    user.ok("new", "-d", "-c", "0", ";", "splitw", "-c", "1", ";", "setw", "synchronize-panes");

    user.ok("send-keys", "mkdir a", "Enter", "mkdir a/b", "Enter");
    awaitFile(folder(0).resolve("a/b"));
    awaitFile(folder(1).resolve("a/b"));

    assertThat(user.run("send-keys", "touch kept", "Enter").exit()).isEqualTo(10);
    awaitOutcomes("touch kept", "declined", "declined");
    assertThat(user.run("send-keys", "touch listed", "Enter").exit()).isEqualTo(20);
    assertThat(folder(0).resolve("kept/inside")).exists();
    assertThat(folder(1).resolve("kept")).doesNotExist();
  }

  @Test
  void anIrreversibleLineTakesItsWordAndRunsOnlyWhereItIsNotBlocked() throws Exception {
    user.ok("host", "add-template");
    try (SshServer far = new SshServer(user.root.resolve("far"))) {
      Path file = Files.createFile(far.home().resolve("scratch-file"));
      user.rc("[[ $PWD = */0 ]] && at=test-host || at=prod-1");
      Files.createSymbolicLink(user.work.resolve("hosts"), far.clientConfig());
      Screen screen = panes(2).type(PREFIX + "y").awaitCount("SYNC", 3);
      String line = "ssh -F ../hosts $at rm scratch-file";

      screen.type(line + "\r").awaitText("PROD", "Blocked", "Type test-host");
      screen.answer(RUN_ANYWAY, "yes\r").awaitText("not the word");
      assertThat(file).exists();
      screen.type("test-host\r");

      awaitOutcomes(line, "confirmed", "blocked");
      eventually().until(() -> !Files.exists(file));
    }
  }

  @Test
  void aPasteIsJudgedOnceAndEditorsShareTheirKeys() throws Exception {
    Programs.require("vim");
    user.config("profile = 'production'\n");
    Screen screen = panes(2).type(PREFIX + "y").awaitCount("SYNC", 3);

    screen.type("\033[200~mkdir a\rvim -u NONE -N -n a/notes\033[201~\r");
    screen.answer("Run this in 2 panes?", "y").awaitCount("[New]", 2);
    screen.type("iboth\033").awaitCount("both", 2).awaitGone("INSERT").type(":wq\r");

    for (int pane = 0; pane < 2; pane++) {
      Path notes = folder(pane).resolve("a/notes");
      eventually().untilAsserted(() -> assertThat(notes).hasContent("both"));
    }
  }

  @Test
  void aLineEndsForAPaneThatLosesItsHostOrIsUsedAlone() throws Exception {
    try (SshServer far = new SshServer(user.root.resolve("far"))) {
      Files.createSymbolicLink(user.work.resolve("hosts"), far.clientConfig());
      Screen screen = panes(2).type("ssh -F ../hosts prod-1\r").awaitText("far$", "watched");
      screen.type(PREFIX + "o" + PREFIX + "y").awaitCount("SYNC", 3);
      screen.type("cd . && ").awaitCount("cd . &&", 2);
      long shell = Long.parseLong(user.ok("display", "-pt", "%1", "#{pane_pid}"));
      ProcessHandle.of(shell).orElseThrow().children().forEach(ProcessHandle::destroy);
      screen.awaitCount("exact", 2).type("touch rest\r");
      awaitFile(folder(0).resolve("rest"));
      assertThat(outcomes("touch rest")).isEmpty();

      screen.type("echo begun").awaitCount("echo begun", 2).type(PREFIX + "y").awaitGone("SYNC");
      screen.type("; read -s -p S'ay ' w; echo got-${#w}\r").awaitText("Say");
      screen.type(PREFIX + "y").awaitCount("SYNC", 3).type("hunter2\r").awaitText("got-7");
      assertThat(screen.text()).doesNotContain("hunter2");
      assertThat(folder(1)).isEmptyDirectory();
    }
  }

  @Test
  void aBlockIsOneNoticeAndAClosedPaneCancelsTheQuestion() throws Exception {
    user.config("profile = 'production'\nnever = ['touch listed']\n");
    Screen screen = panes(3).type(PREFIX + "y").awaitCount("SYNC", 4);

    screen.type("touch listed\r").awaitText("pane 2").awaitCount("Close", 1);
    awaitOutcomes("touch listed", "blocked", "blocked", "blocked");
    screen.answer("Close", "\r").awaitGone("Close");

    screen.type("mkdir made\r").awaitText("Run this in 3 panes?");
    user.ok("kill-pane", "-t", "%0");
    screen.awaitGone(RUN_ANYWAY);
    awaitOutcomes("mkdir made", "declined", "declined", "declined");
    assertThat(folder(2)).isEmptyDirectory();
  }
}
