package dev.gatemux.gate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SshServerTest {
  @TempDir Path folder;

  @Test
  void anyNameReachesTheScratchHome() throws Exception {
    try (SshServer server = new SshServer(folder)) {
      assertThat(run(server.ssh("prod-1", "echo $HOME; pwd")))
          .isEqualTo(server.home() + "\n" + server.home() + "\n");
    }
  }

  @Test
  void aLoginRunsTheChosenShellOnATerminal() throws Exception {
    try (SshServer server = new SshServer(folder)) {
      server.farShell("exec sh -c 'test -t 0 && echo chosen'");
      assertThat(run(server.ssh("-tt", "test-host"))).contains("chosen");
    }
  }

  @Test
  void anOpenLinkCanBeSlowedAndCut() throws Exception {
    try (SshServer server = new SshServer(folder)) {
      Process cat = new ProcessBuilder(server.ssh("test-host", "cat")).start();
      echo(cat);
      server.roundTrip(Duration.ofMillis(300));
      long start = System.nanoTime();
      echo(cat);
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(299));
      server.dropLinks();
      assertThat(cat.waitFor()).isEqualTo(255);
    }
  }

  private static void echo(Process cat) throws IOException {
    cat.getOutputStream().write('x');
    cat.getOutputStream().flush();
    assertThat(cat.getInputStream().read()).isEqualTo('x');
  }

  private static String run(List<String> argv) throws IOException {
    Process process = new ProcessBuilder(argv).redirectErrorStream(true).start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
