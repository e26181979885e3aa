package dev.gatemux.dist.client;

import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import dev.gatemux.panes.os.Descriptor;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection to the server. Setting up the JDK's sockets, or linking to the C library,
 * takes as long as all the rest of a verb, so each client pays for only the one that it needs.
 */
abstract sealed class ServerLine permits JdkLine, TerminalLine {
  private final Wire wire = new Wire();
  private final byte[] chunk = new byte[Descriptor.CHUNK];

  /** Connects and says Hello; null if nobody listens there. */
  static @Nullable ServerLine open(Path path, boolean forTerminal) throws IOException {
    if (!Files.exists(path)) {
      return null;
    }
    ServerLine line = forTerminal ? TerminalLine.connect(path) : JdkLine.connect(path);
    if (line == null) {
      return null;
    }
    if (!line.leadsToOwnUser()) {
      line.close();
      throw new IOException(path + " belongs to another user's server");
    }
    line.send(new Message.Hello(Wire.PROTOCOL));
    return line;
  }

  /** A failure is left for {@link #receive} to find, after whatever the server said last. */
  final synchronized void send(Message message) {
    byte[] bytes = Wire.encode(message);
    for (int sent = 0; sent < bytes.length; ) {
      int count = write(bytes, sent);
      if (count == Descriptor.ENDED) {
        return;
      }
      sent += count;
    }
  }

  /** Waits for the server's next message. Only one thread may call it. */
  final Message receive() throws IOException {
    for (Message message = wire.next(); ; message = wire.next()) {
      if (message != null) {
        return message;
      }
      int count = read(chunk);
      if (count == Descriptor.ENDED) {
        throw new EOFException("the server ended unexpectedly");
      }
      wire.feed(chunk, count);
    }
  }

  abstract boolean leadsToOwnUser() throws IOException;

  /** Gives the count written, or {@link Descriptor#ENDED}. */
  abstract int write(byte[] bytes, int from);

  /** Gives the count read, or {@link Descriptor#ENDED}. */
  abstract int read(byte[] into);

  abstract void close();
}
