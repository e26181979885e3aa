package dev.gatemux.agents.run.link;

import java.io.IOException;

/** A connection to the server that carries whole messages, each with the number of its call. */
public interface Line extends AutoCloseable {
  /** One message. */
  record Packet(int call, byte[] body) {}

  /** Any thread may call it. It throws for a message that is too large, and the line lives on. */
  void send(Packet packet) throws IOException;

  /** Waits for the next message, and throws when no more can come. */
  Packet receive() throws IOException;

  @Override
  void close();
}
