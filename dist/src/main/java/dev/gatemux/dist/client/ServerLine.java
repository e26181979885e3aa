package dev.gatemux.dist.client;

import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import dev.gatemux.gate.config.Machine;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.UnixSockets;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/**
 * A client's connection to the server. It uses the JDK's own socket, because linking to the C
 * library would take as long as all the rest of a scripted verb.
 */
final class ServerLine {
  private final SocketChannel channel;
  private final Wire wire = new Wire();
  private final byte[] chunk = new byte[Descriptor.CHUNK];

  private ServerLine(SocketChannel channel) {
    this.channel = channel;
  }

  /** Does what a first connection would have to, for a client that waits for a server anyway. */
  static void prepare() throws IOException {
    try (SocketChannel unused = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      unused.supportedOptions();
    }
    Machine.owner();
  }

  /** Connects and says Hello; null if nobody listens there. */
  static @Nullable ServerLine open(Path path) throws IOException {
    if (!Files.exists(path)) {
      return null;
    }
    SocketChannel channel;
    try {
      channel = SocketChannel.open(UnixDomainSocketAddress.of(path));
    } catch (ConnectException stale) {
      return null;
    } catch (SocketException e) {
      if (!Files.exists(path)) {
        return null;
      }
      throw new IOException("cannot connect to " + path + ": " + e.getMessage(), e);
    }
    if (!channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Machine.owner())) {
      channel.close();
      throw new IOException(path + " belongs to another user's server");
    }
    ServerLine line = new ServerLine(channel);
    line.send(new Message.Hello(Wire.PROTOCOL));
    return line;
  }

  /** A failure is left for {@link #receive} to find, after whatever the server said last. */
  synchronized void send(Message message) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Wire.encode(message));
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    } catch (IOException gone) {
      // The next read says so.
    }
  }

  /** Sends a copy of a descriptor along, which the JDK's socket cannot do by itself. */
  synchronized void send(Message message, Descriptor passed) {
    try {
      var number = Class.forName("sun.nio.ch.SelChImpl").getMethod("getFDVal");
      UnixSockets.send(new Descriptor((int) number.invoke(channel)), Wire.encode(message), passed);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java runtime hides its sockets", e);
    }
  }

  /** Waits for the server's next message. Only one thread may call it. */
  Message receive() throws IOException {
    for (Message message = wire.next(); ; message = wire.next()) {
      if (message != null) {
        return message;
      }
      wire.feed(chunk, read());
    }
  }

  private int read() throws IOException {
    int count;
    try {
      count = channel.read(ByteBuffer.wrap(chunk));
    } catch (SocketException reset) {
      count = -1;
    }
    if (count < 0) {
      throw new EOFException("the server ended unexpectedly");
    }
    return count;
  }

  /** Also wakes a thread that waits in {@link #receive}. */
  void close() {
    try {
      channel.close();
    } catch (IOException alreadyGone) {
      // Nothing is left to release.
    }
  }
}
