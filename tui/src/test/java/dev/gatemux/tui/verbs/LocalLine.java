package dev.gatemux.tui.verbs;

import dev.gatemux.agents.run.Exchange;
import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Asks;
import dev.gatemux.agents.run.link.Line;
import dev.gatemux.agents.run.link.Replies;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** An agent's line to a stage, with the real bytes and no socket. */
final class LocalLine implements Line {
  private final Stage stage;
  private final Exchange exchange;
  private final BlockingQueue<Optional<Packet>> replies = new LinkedBlockingQueue<>();

  LocalLine(Stage stage, int process) {
    this.stage = stage;
    Exchange.Outlet outlet =
        (call, reply) -> replies.add(Optional.of(new Packet(call, Replies.encode(reply))));
    exchange = stage.loop.get(() -> stage.verbs.exchange(process, outlet));
  }

  @Override
  public void send(Packet packet) throws IOException {
    Ask ask = Asks.decode(packet.body());
    stage.loop.run(() -> exchange.take(packet.call(), ask));
  }

  @Override
  public Packet receive() throws IOException {
    try {
      return replies.take().orElseThrow(EOFException::new);
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    stage.loop.run(exchange::close);
    replies.add(Optional.empty());
  }
}
