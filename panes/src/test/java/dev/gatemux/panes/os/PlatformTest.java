package dev.gatemux.panes.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What either system must do, tried on the one at hand. */
class PlatformTest {
  private final Platform platform = Platform.CURRENT;

  @TempDir Path folder;

  @Test
  void showsAProcess() throws Exception {
    Processes processes = platform.processes();
    Process shell = shell("echo; read line", "two words", "");
    try {
      shell.inputReader().readLine();
      int pid = (int) shell.pid();
      Processes.Status self = processes.status((int) ProcessHandle.current().pid());
      assertThat(processes.status(pid).parent()).isEqualTo(self.pid());
      assertThat(processes.status(pid).group()).isEqualTo(self.group());
      assertThat(processes.status(pid).session()).isEqualTo(self.session());
      assertThat(processes.children(self, 10_000)).contains(pid);
      assertThat(processes.arguments(pid)).endsWith("echo; read line", "two words", "");
      assertThat(processes.folder(pid)).isEqualTo(folder.toRealPath().toString());
      assertThat(processes.input(pid)).isNotNull().doesNotStartWith("/");
      assertThat(processes.sharesFiles(pid)).isTrue();
      assertThat(processes.ownEnvironment()).contains("PATH=" + System.getenv("PATH"));
    } finally {
      shell.destroyForcibly().waitFor();
    }
    assertThat(processes.status((int) shell.pid())).isNull();
    assertThat(processes.arguments((int) shell.pid())).isEmpty();
  }

  @Test
  void tellsOfAnExitOnlyWhenItComes() throws Exception {
    Process shell = shell("read line");
    try (Poller poller = platform.poller(1);
        Descriptor exit = platform.exitOf((int) shell.pid())) {
      poller.change(exit.number(), 7, 0, Poller.READ);
      assertThat(poller.await(0)).isZero();
      shell.getOutputStream().close();
      await().until(() -> poller.await(0) == 1);
      assertThat(poller.number(0)).isEqualTo(exit.number());
      assertThat(poller.tag(0)).isEqualTo(7);
    } finally {
      shell.destroyForcibly();
    }
  }

  @Test
  void aPollerReportsOnlyWhatIsWantedForAsLongAsItIsSo() throws Exception {
    try (Poller poller = platform.poller(4);
        Descriptor.Ends pipe = Descriptor.pipe()) {
      poller.change(pipe.write().number(), 1, 0, Poller.WRITE);
      poller.change(pipe.read().number(), 2, 0, Poller.READ);
      assertThat(poller.await(0)).isEqualTo(1);
      assertThat(poller.ready(0)).isEqualTo(Poller.WRITE);

      poller.change(pipe.write().number(), 1, Poller.WRITE, 0);
      pipe.write().write(new byte[1], 0, 1);
      for (int turn = 0; turn < 2; turn++) {
        assertThat(poller.await(-1)).isEqualTo(1);
        assertThat(poller.ready(0)).isEqualTo(Poller.READ);
        assertThat(poller.tag(0)).isEqualTo(2);
      }
    }
  }

  @Test
  void tellsOfARemovalUntilItIsCleared() throws Exception {
    Path file = Files.createFile(folder.resolve("socket"));
    Platform.Removals removals = platform.removals();
    try (Poller poller = platform.poller(1);
        Descriptor told = removals.descriptor()) {
      poller.change(told.number(), 0, 0, Poller.READ);
      removals.follow(folder);
      assertThat(poller.await(0)).isZero();
      Files.delete(file);
      await().until(() -> poller.await(0) == 1);
      removals.clear();
      assertThat(poller.await(0)).isZero();
    }
  }

  /** A FIFO is what macOS uses, and works anywhere. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aShellUsesAPipeByItsPathAndMeetsItsEnd(boolean fifo) throws Exception {
    Pipe requests = fifo ? Pipe.fifoIn(folder) : platform.pipe(folder);
    Pipe replies = fifo ? Pipe.fifoIn(folder) : platform.pipe(folder);
    String script = "printf ? >>\"$0\"; while read word; do echo $word; done <\"$1\"; echo end";
    Process shell = shell(script, requests.path(), replies.path());
    try (requests;
        BufferedReader said = shell.inputReader()) {
      try (replies) {
        byte[] asked = new byte[1];
        await().until(() -> requests.descriptor().read(asked, 0, 1) == 1);
        assertThat(asked).containsExactly('?');
        replies.descriptor().write("yes\n".getBytes(UTF_8), 0, 4);
        assertThat(said.readLine()).isEqualTo("yes");
      }
      assertThat(said.readLine()).isEqualTo("end");
    } finally {
      shell.destroyForcibly();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void noTaskIsLostWhenMoreAreHandedOverThanTheWakingPipeHolds() throws Exception {
    int tasks = 70_000;
    AtomicInteger ran = new AtomicInteger();
    try (var running = new RunningLoop()) {
      running.run(
          () -> {
            for (int i = 0; i < tasks; i++) {
              running.loop().execute(ran::incrementAndGet);
            }
          });
      assertThat(running.get(ran::get)).isEqualTo(tasks);
    }
  }

  private Process shell(String script, String... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", script);
    builder.command().addAll(List.of(arguments));
    return builder.directory(folder.toFile()).start();
  }
}
