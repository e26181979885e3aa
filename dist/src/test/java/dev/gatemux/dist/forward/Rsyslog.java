package dev.gatemux.dist.forward;

import static org.awaitility.Awaitility.await;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A real rsyslog that listens on one socket in a scratch folder, and not on the machine's. */
public final class Rsyslog implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(25);

  private final Path received;
  private final Process process;

  public Rsyslog(Path socket) throws IOException {
    received = Files.writeString(socket.resolveSibling("received"), "");
    String config =
        """
        module(load="imuxsock" SysSock.Use="off")
        input(type="imuxsock" Socket="%s")
        template(name="plain" type="string" string="%%pri-text%% %%programname%%%%msg%%\\n")
        if $programname == "gatemux" then action(type="omfile" file="%s" template="plain")
        """
            .formatted(socket, received);
    Path file = Files.writeString(socket.resolveSibling("rsyslog.conf"), config);
    process =
        new ProcessBuilder(Programs.require("rsyslogd").toString(), "-n", "-iNONE", "-f", "" + file)
            .redirectErrorStream(true)
            .redirectOutput(socket.resolveSibling("rsyslog.out").toFile())
            .start();
    await().atMost(PATIENCE).until(() -> Files.exists(socket));
  }

  /** All that it has received, once that includes this text. */
  public List<String> awaitText(String text) throws IOException {
    await().atMost(PATIENCE).until(() -> Files.readString(received).contains(text));
    return Files.readAllLines(received);
  }

  void signal(String name) throws IOException, InterruptedException {
    new ProcessBuilder("kill", "-" + name, "" + process.pid()).start().waitFor();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
