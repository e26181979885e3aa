package dev.gatemux.panes.pane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.os.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class PaneTest {
  private Desk desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new Desk(scratch);
    desk.environment.put("SHELL", "/bin/sh");
  }

  @AfterEach
  void getUp() {
    desk.close();
  }

  @Test
  void aProgramStartsWithNoSignalBlockedOrIgnored() {
    desk.open("grep", "^Sig[BI]", "/proc/self/status");
    assertThat(awaitExit()).isZero();
    assertThat(desk.screen()).contains("SigBlk: 0000000000000000");
    // Signals 32 and 33 are the C library's own, which no program can see or set.
    assertThat(desk.screen()).containsPattern("SigIgn: 0000000[01][08]0000000");
  }

  @Test
  void aProgramStartsWithItsSizeItsTerminalAndNothingElseOpen() {
    desk.open("stty -a; echo $TERM; tty; ls /proc/self/fd");
    awaitExit();
    assertThat(desk.screen())
        .contains(
            "rows 24; columns 80", "xterm-256color", desk.get(Pane::ttyName) + "\n0  1  2  3\n")
        .doesNotContain("-iutf8");
  }

  @Test
  void aResizeReachesTheProgram() {
    desk.open("trap 'stty size' WINCH; echo ready; while :; do sleep 0.05; done")
        .awaitText("ready");
    desk.act(pane -> pane.resize(50, 10));
    desk.awaitText("10 50");
  }

  @Test
  void bashOutlivesTheSmallestSizes() {
    desk.shell("bash").keys("echo some words").awaitText("words");
    for (int cols : new int[] {6, 5, 4, 3, 2, 1, 80}) {
      long changes =
          desk.get(
              pane -> {
                pane.resize(cols, cols == 80 ? 24 : 1);
                return pane.terminal().changes();
              });
      desk.await(
          "a redraw", () -> cols < 4 || desk.get(pane -> pane.terminal().changes()) > changes);
    }
    desk.keys("\r").awaitExit("echo some words");
  }

  @Test
  void bytesThatAreNotUtf8SurviveInArgumentsAndTheEnvironment() throws IOException {
    byte[] odd = {'a', (byte) 0xFF, (byte) 0xC3, ' ', (byte) 0xC3, (byte) 0xA9};
    desk.environment.put("ODD", OsText.decode(odd));
    desk.open("sh", "-c", "printf %s \"$ODD\" > a; printf %s \"$0\" > b", OsText.decode(odd));
    awaitExit();
    assertThat(desk.home.resolve("a")).hasBinaryContent(odd);
    assertThat(desk.home.resolve("b")).hasBinaryContent(odd);
  }

  @Test
  void allOutputComesBeforeTheExitStatus() {
    desk.open("seq 20000; exit 3");
    assertThat(awaitExit()).isEqualTo(3);
    assertThat(desk.screen()).contains("20000");
  }

  @Test
  void aSignalIsReportedAndTheProcessReaped() {
    desk.open("kill -9 $$");
    assertThat(awaitExit()).isEqualTo(137);
    assertThat(Path.of("/proc/" + desk.get(Pane::pid))).doesNotExist();
  }

  @Test
  void closingHangsUpOnAProgramThatHasOnlyJustStarted() {
    desk.open("sleep", "600").act(Pane::close);
    assertThat(awaitExit()).isEqualTo(129);
  }

  @Test
  void aMissingFolderOrProgramIsRefusedByName() {
    assertThatThrownBy(() -> desk.open("no-such-program", "x"))
        .rootCause()
        .hasMessageContaining("no-such-program");
    assertThat(desk.home.toFile().renameTo(desk.home.resolveSibling("moved").toFile())).isTrue();
    assertThatThrownBy(desk::open).rootCause().hasMessageContaining(desk.home + ": no such folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/no/such/shell", "/", "/etc/passwd", "/bin/false", "bash"})
  void anOddShellGivesBash(String shell) {
    desk.environment.put("SHELL", shell);
    desk.open().awaitPrompt().awaitState(HoldState.EXACT);
    assertThat(desk.get(Pane::currentCommand)).isEqualTo("bash");
  }

  @Test
  void aShellWithNoHookIsWatchedFromItsFirstLine() {
    desk.write("victim", "precious");
    desk.open().keys("rm victim\r").answer(Answer.CANCEL);
    assertThat(desk.settle().awaitState(HoldState.WATCHED).exists("victim")).isTrue();
  }

  @Test
  void aTenMegabytePasteArrivesWholeAndInOrder() throws IOException {
    byte[] text = new byte[10 << 20];
    Random random = new Random(5);
    for (int at = 0; at < text.length; at++) {
      text[at] = (byte) (at % 70 == 0 ? '\r' : ' ' + random.nextInt(95));
    }
    desk.open("stty raw -echo; echo ready; head -c " + text.length + " > got").awaitText("ready");
    var _ = desk.get(pane -> pane.paste(text, Author.TYPED));
    awaitExit();
    assertThat(
            Files.mismatch(desk.home.resolve("got"), Files.write(desk.home.resolve("sent"), text)))
        .isEqualTo(-1);
  }

  @Test
  void aPasteCannotEndItsOwnBrackets() {
    desk.open("stty raw -echo; printf '\\033[?2004hready'; head -c 19 > got").awaitText("ready");
    desk.paste("a\u001b\u001b[201~b");
    awaitExit();
    assertThat(desk.home.resolve("got"))
        .hasBinaryContent("\u001b[200~a[201~b\u001b[201~".getBytes(UTF_8));
  }

  private int awaitExit() {
    desk.await("the exit", () -> desk.get(Pane::exitStatus).isPresent());
    return desk.get(Pane::exitStatus).orElseThrow();
  }
}
