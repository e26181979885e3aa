package dev.gatemux.dist.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Line;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.ServerLink;
import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import dev.gatemux.gate.config.Folders;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Leads {@code mcp} and {@code hook} to the server that the opening's variables name. It uses the
 * JDK's own sockets, because setting up a foreign function would cost a hook more than its call.
 */
public final class AgentDoor implements AgentLink.Door {
  /** A server that is just ending may still take a connection, and then drops it unheard. */
  private static final int ATTEMPTS = 3;

  @Override
  public Optional<AgentLink> open(Opening opening) throws IOException {
    boolean lasting = opening.kind() == Opening.Kind.MCP;
    for (int attempt = 1; ; attempt++) {
      SocketChannel socket = connect(opening.environment());
      if (socket == null && lasting) {
        Client.start(opening.environment());
        socket = connect(opening.environment());
      }
      if (socket == null) {
        return Optional.empty();
      }
      try {
        return Optional.of(ServerLink.open(new SocketLine(socket, lasting), opening));
      } catch (EOFException unheard) {
        if (attempt == ATTEMPTS) {
          throw unheard;
        }
      }
    }
  }

  private static @Nullable SocketChannel connect(Map<String, String> environment)
      throws IOException {
    int user = owner(Path.of("/proc/self"));
    Path path = Client.enclosingServer(environment);
    boolean usual = path == null;
    if (path == null) {
      path = Folders.of(environment).sockets(user).resolve("default");
    }
    try {
      if (owner(path) != user || (usual && owner(path.resolveSibling(".")) != user)) {
        throw new IOException(path + " belongs to another user's server");
      }
      return SocketChannel.open(UnixDomainSocketAddress.of(path));
    } catch (NoSuchFileException | ConnectException nobodyListens) {
      return null;
    }
  }

  private static int owner(Path path) throws IOException {
    return (int) Files.getAttribute(path, "unix:uid");
  }

  private static final class SocketLine implements Line {
    private final SocketChannel socket;
    private final Wire wire = new Wire();
    private final byte[] chunk = new byte[64 * 1024];

    /** A channel closes if its writer is interrupted, as the thread of a cancelled MCP call is. */
    private final @Nullable Executor writer;

    SocketLine(SocketChannel socket, boolean interruptible) {
      this.socket = socket;
      writer =
          interruptible
              ? Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory())
              : null;
      write(new Message.Hello(Wire.PROTOCOL));
    }

    @Override
    public void send(Packet packet) throws IOException {
      if (packet.body().length > Wire.LARGEST_BODY - Integer.BYTES) {
        throw new IOException(
            "the call is over the limit of " + (Wire.LARGEST_BODY >> 20) + " MB; nothing was done");
      }
      var message = new Message.Agent(packet.call(), packet.body());
      if (writer == null) {
        write(message);
      } else {
        CompletableFuture.runAsync(() -> write(message), writer).join();
      }
    }

    private void write(Message message) {
      try {
        // A blocking channel writes all of it, and lets no other writer in between.
        socket.write(ByteBuffer.wrap(Wire.encode(message)));
      } catch (IOException gone) {
        // The reader finds that out, after whatever the server said last.
      }
    }

    @Override
    public Packet receive() throws IOException {
      Message message = wire.next();
      for (; message == null; message = wire.next()) {
        wire.feed(chunk, read());
      }
      if (message instanceof Message.Agent agent) {
        return new Packet(agent.call(), agent.body());
      }
      throw message instanceof Message.Complaint complaint
          ? new IOException(new String(complaint.bytes(), UTF_8).replace("gatemux: ", "").strip())
          : ended();
    }

    private int read() throws EOFException {
      try {
        int count = socket.read(ByteBuffer.wrap(chunk));
        if (count >= 0) {
          return count;
        }
      } catch (IOException reset) {
        // To the agent that is an end like any other.
      }
      throw ended();
    }

    private static EOFException ended() {
      return new EOFException("the gatemux server has ended");
    }

    @Override
    public void close() {
      try {
        socket.close();
      } catch (IOException alreadyGone) {
        // There is nothing more to let go of.
      }
    }
  }
}
