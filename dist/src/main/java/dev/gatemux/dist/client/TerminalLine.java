package dev.gatemux.dist.client;

import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import dev.gatemux.gate.config.Machine;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.UnixSockets;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The line of a client that may attach, which can carry its terminal's descriptor. */
final class TerminalLine extends ServerLine {
  private final Descriptor socket;

  private TerminalLine(Descriptor socket) {
    this.socket = socket;
  }

  static @Nullable ServerLine connect(Path path) throws IOException {
    Descriptor socket = UnixSockets.connect(path);
    return socket == null ? null : new TerminalLine(socket);
  }

  synchronized void offer(Descriptor terminal) {
    UnixSockets.send(socket, Wire.encode(new Message.Terminal()), terminal);
  }

  @Override
  boolean leadsToOwnUser() throws IOException {
    return UnixSockets.peer(socket).user() == Machine.user();
  }

  @Override
  int write(byte[] bytes, int from) {
    return socket.write(bytes, from, bytes.length - from);
  }

  @Override
  int read(byte[] into) {
    return socket.read(into, 0, into.length);
  }

  @Override
  void close() {
    socket.close();
  }
}
