package dev.gatemux.agents.mcp;

import static java.util.Objects.requireNonNull;

import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Asks;
import dev.gatemux.agents.run.link.Line;
import dev.gatemux.agents.run.link.Pending;
import dev.gatemux.agents.run.link.Replies;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.agents.run.link.Reply.Ruling;
import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.paths.Secrets;
import dev.gatemux.gate.policy.Mode;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The far end of a link. It allows each step at once, but for those that a test answers itself. */
final class ScriptedServer implements Line {
  static final Ruling YES = new Ruling(Ruling.Result.APPROVED, "Agent mode", "Approved.", null);

  final List<Ask> heard = new CopyOnWriteArrayList<>();
  volatile Predicate<Ask.Step> asks = _ -> false;

  private final BlockingQueue<Held> held = new LinkedBlockingQueue<>();
  private final BlockingQueue<Optional<Packet>> replies = new LinkedBlockingQueue<>();

  /** A call that waits for the test. */
  record Held(ScriptedServer server, int call, Ask ask) {
    Ask.Step step() {
      return (Ask.Step) ask;
    }

    void reply(Reply reply) {
      server.replies.add(Optional.of(new Packet(call, Replies.encode(reply))));
    }
  }

  Held next() throws InterruptedException {
    return requireNonNull(held.poll(25, TimeUnit.SECONDS), "no call came");
  }

  <T extends Ask> List<T> heard(Class<T> type) {
    return heard.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Override
  public void send(Packet packet) throws IOException {
    Held call = new Held(this, packet.call(), Asks.decode(packet.body()));
    heard.add(call.ask);
    switch (call.ask) {
      case Ask.Open(var it) ->
          call.reply(new Reply.Welcome("r", it.name(), Mode.AUTO, it.folder()));
      case Ask.Step step when asks.test(step) -> {
        call.reply(new Reply.Progress(Pending.Stage.WAITING));
        held.add(call);
      }
      case Ask.Step _ -> call.reply(YES);
      case Ask.Readable(var paths) ->
          call.reply(new Reply.Readable(paths.stream().map(ScriptedServer::level).toList()));
      case Ask.Cancel _, Ask.Exited _ -> {}
      default -> held.add(call);
    }
  }

  private static Privacy.Level level(String path) {
    if (path.endsWith(".xlsx")) {
      return Privacy.Level.PROTECTED;
    }
    return Secrets.isSecret(path) ? Privacy.Level.SECRET : Privacy.Level.OPEN;
  }

  @Override
  public Packet receive() throws IOException {
    try {
      return replies.take().orElseThrow(() -> new EOFException("the server ended unexpectedly"));
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    replies.add(Optional.empty());
  }
}
