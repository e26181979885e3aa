package dev.gatemux.dist.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.agents.run.link.Line;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.ServerLink;
import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Leads {@code mcp} and {@code hook} to the server that the opening's variables name. */
public final class AgentDoor implements AgentLink.Door {
  /** A server that is just ending may still take a connection, and then drops it unheard. */
  private static final int ATTEMPTS = 3;

  @Override
  public Optional<AgentLink> open(Opening opening) throws IOException {
    boolean lasting = opening.kind() == Opening.Kind.MCP;
    for (int attempt = 1; ; attempt++) {
      ServerLine socket = Client.reach(opening.environment(), lasting);
      if (socket == null) {
        return Optional.empty();
      }
      try {
        return Optional.of(ServerLink.open(new SocketLine(socket, writer(lasting)), opening));
      } catch (EOFException unheard) {
        if (attempt == ATTEMPTS) {
          throw unheard;
        }
      }
    }
  }

  /** A channel closes if its writer is interrupted, as the thread of a cancelled MCP call is. */
  private static Executor writer(boolean interruptible) {
    return interruptible
        ? Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory())
        : Runnable::run;
  }

  private record SocketLine(ServerLine socket, Executor writer) implements Line {
    @Override
    public void send(Packet packet) throws IOException {
      if (packet.body().length > Wire.LARGEST_BODY - Integer.BYTES) {
        throw new IOException(
            "the call is over the limit of " + (Wire.LARGEST_BODY >> 20) + " MB; nothing was done");
      }
      var message = new Message.Agent(packet.call(), packet.body());
      CompletableFuture.runAsync(() -> socket.send(message), writer).join();
    }

    @Override
    public Packet receive() throws IOException {
      Message message = socket.receive();
      if (message instanceof Message.Agent agent) {
        return new Packet(agent.call(), agent.body());
      }
      throw new IOException(
          message instanceof Message.Complaint complaint
              ? new String(complaint.bytes(), UTF_8).replace("gatemux: ", "").strip()
              : "the gatemux server has ended");
    }

    @Override
    public void close() {
      socket.close();
    }
  }
}
