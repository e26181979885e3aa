package dev.gatemux.dist.client;

import dev.gatemux.gate.config.Machine;
import dev.gatemux.panes.os.Descriptor;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** The line of a scripted verb or an agent, over the JDK's own socket. */
final class JdkLine extends ServerLine {
  private final SocketChannel channel;

  private JdkLine(SocketChannel channel) {
    this.channel = channel;
  }

  static @Nullable ServerLine connect(Path path) throws IOException {
    try {
      return new JdkLine(SocketChannel.open(UnixDomainSocketAddress.of(path)));
    } catch (ConnectException stale) {
      return null;
    } catch (SocketException e) {
      if (!Files.exists(path)) {
        return null;
      }
      throw new IOException("cannot connect to " + path + ": " + e.getMessage(), e);
    }
  }

  @Override
  boolean leadsToOwnUser() throws IOException {
    return channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Machine.owner());
  }

  @Override
  int write(byte[] bytes, int from) {
    try {
      return channel.write(ByteBuffer.wrap(bytes, from, bytes.length - from));
    } catch (IOException gone) {
      return Descriptor.ENDED;
    }
  }

  @Override
  int read(byte[] into) {
    try {
      int count = channel.read(ByteBuffer.wrap(into));
      return count < 0 ? Descriptor.ENDED : count;
    } catch (IOException gone) {
      return Descriptor.ENDED;
    }
  }

  /** Also wakes a thread that waits to receive. */
  @Override
  void close() {
    try {
      channel.close();
    } catch (IOException alreadyGone) {
      // Nothing is left to release.
    }
  }
}
