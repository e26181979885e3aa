package dev.gatemux.gate.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Carries one connection to a server process and back, each chunk after a delay. */
final class Relay {
  /** An empty chunk is the end. */
  private record Chunk(ByteBuffer bytes, long dueNanos) {}

  private final Socket client;
  private final Process server;
  private final Supplier<Duration> delay;

  Relay(Socket client, Process server, Supplier<Duration> delay) throws IOException {
    this.client = client;
    this.server = server;
    this.delay = delay;
    client.setTcpNoDelay(true);
    carry(client.getInputStream(), server.getOutputStream());
    carry(server.getInputStream(), client.getOutputStream());
  }

  /** Reading goes on while chunks wait, so delays overlap as on a real link and do not add up. */
  private void carry(InputStream from, OutputStream to) {
    BlockingQueue<Chunk> inFlight = new LinkedBlockingQueue<>();
    Thread.ofPlatform().daemon().start(() -> read(from, inFlight));
    Thread.ofPlatform().daemon().start(() -> write(inFlight, to));
  }

  private void read(InputStream from, BlockingQueue<Chunk> inFlight) {
    byte[] buffer = new byte[32_768];
    try {
      for (int count = from.read(buffer); count > 0; count = from.read(buffer)) {
        inFlight.add(chunk(Arrays.copyOf(buffer, count)));
      }
    } catch (IOException cut) {
      // The same as its end.
    }
    inFlight.add(chunk(new byte[0]));
  }

  private Chunk chunk(byte[] bytes) {
    return new Chunk(ByteBuffer.wrap(bytes), System.nanoTime() + delay.get().toNanos());
  }

  private static void write(BlockingQueue<Chunk> inFlight, OutputStream to) {
    try (to) {
      for (Chunk chunk = inFlight.take(); chunk.bytes().hasRemaining(); chunk = inFlight.take()) {
        TimeUnit.NANOSECONDS.sleep(chunk.dueNanos() - System.nanoTime());
        byte[] bytes = new byte[chunk.bytes().remaining()];
        chunk.bytes().get(bytes);
        to.write(bytes);
        to.flush();
      }
    } catch (IOException | InterruptedException cut) {
      // Closing the stream passes the cut on.
    }
  }

  void close() {
    List<ProcessHandle> session = server.descendants().toList();
    try {
      client.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      server.destroyForcibly();
      session.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
