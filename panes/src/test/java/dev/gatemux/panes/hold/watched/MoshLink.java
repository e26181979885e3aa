package dev.gatemux.panes.hold.watched;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A mosh-server on a loopback port, behind a relay that delays its datagrams. */
final class MoshLink implements AutoCloseable {
  private static final Pattern GREETING =
      Pattern.compile("MOSH CONNECT (\\d+) (\\S+).*pid = (\\d+)", Pattern.DOTALL);

  private final DatagramSocket relay = new DatagramSocket(0, InetAddress.getLoopbackAddress());
  private final ScheduledExecutorService delays = Executors.newSingleThreadScheduledExecutor();
  private final InetSocketAddress server;
  private final String key;
  private final long pid;
  private volatile Duration roundTrip = Duration.ZERO;

  MoshLink(Path home) throws IOException {
    String program = Programs.require("mosh-server").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            List.of(program, "new", "-i", "127.0.0.1", "--", "bash", "--rcfile", ".bashrc", "-i"));
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().putAll(Map.of("HOME", home.toString(), "LANG", "C.UTF-8"));
    Process started = builder.directory(home.toFile()).redirectErrorStream(true).start();
    String said = new String(started.getInputStream().readAllBytes(), UTF_8);
    Matcher greeting = GREETING.matcher(said);
    if (!greeting.find()) {
      throw new IOException("mosh-server said: " + said);
    }
    server =
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), Integer.parseInt(greeting.group(1)));
    key = greeting.group(2);
    pid = Long.parseLong(greeting.group(3));
    Thread.ofPlatform().daemon().start(this::forward);
  }

  /** Starts the client as the mosh script does, which hands it its own arguments to show. */
  String clientLine(String host) {
    return "MOSH_KEY=%s mosh-client '-# %s |' 127.0.0.1 %d"
        .formatted(key, host, relay.getLocalPort());
  }

  void roundTrip(Duration time) {
    roundTrip = time;
  }

  private void forward() {
    SocketAddress client = server;
    try {
      while (true) {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        relay.receive(packet);
        boolean fromServer = packet.getSocketAddress().equals(server);
        client = fromServer ? client : packet.getSocketAddress();
        packet.setSocketAddress(fromServer ? client : server);
        var _ =
            delays.schedule(() -> send(packet), roundTrip.toMillis() / 2, TimeUnit.MILLISECONDS);
      }
    } catch (IOException closed) {
      delays.shutdownNow();
    }
  }

  private boolean send(DatagramPacket packet) throws IOException {
    relay.send(packet);
    return true;
  }

  @Override
  public void close() {
    relay.close();
    ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
  }
}
