package dev.gatemux.agents.run.link;

import dev.gatemux.gate.policy.ToolUse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The link over a {@link Line}: it numbers the calls, and one thread hands out their replies. */
public final class ServerLink implements AgentLink {
  private final Line line;
  private final Reply.Welcome welcome;
  private final AtomicInteger lastCall = new AtomicInteger();
  private final Map<Integer, Call<?>> inFlight = new ConcurrentHashMap<>();
  private volatile @Nullable IOException broken;

  private ServerLink(Line line, Reply.Welcome welcome) {
    this.line = line;
    this.welcome = welcome;
  }

  /** Takes over the line, which is closed if the server refuses. */
  public static AgentLink open(Line line, Opening opening) throws IOException {
    try {
      line.send(new Line.Packet(0, Asks.encode(new Ask.Open(opening))));
      Reply first = Replies.decode(line.receive().body());
      var link = new ServerLink(line, expect(Reply.Welcome.class, first));
      Thread.ofPlatform().daemon().name("link").start(link::listen);
      return link;
    } catch (IOException e) {
      line.close();
      throw e;
    }
  }

  @Override
  public Reply.Welcome welcome() {
    return welcome;
  }

  @Override
  public boolean isOpen() {
    return broken == null;
  }

  @Override
  public Pending<Reply.Ran> run(String command, Duration timeout, @Nullable String pane) {
    return call(new Ask.Run(command, timeout, pane), Reply.Ran.class);
  }

  @Override
  public Pending<Reply.Ruling> step(ToolUse use, String diff, List<String> remarks) {
    return call(new Ask.Step(use, diff, remarks), Reply.Ruling.class);
  }

  @Override
  public Pending<Reply.Ruling> judge(String command) {
    return call(new Ask.Judge(command), Reply.Ruling.class);
  }

  @Override
  public Pending<Reply.Readable> readable(List<String> paths) {
    return call(new Ask.Readable(paths), Reply.Readable.class);
  }

  @Override
  public Pending<Reply.Panes> panes() {
    return call(new Ask.Panes(), Reply.Panes.class);
  }

  @Override
  public Pending<Reply.Screen> read(@Nullable String pane, int lines) {
    return call(new Ask.Read(pane, lines), Reply.Screen.class);
  }

  @Override
  public Pending<Reply.Plan> propose(String plan) {
    return call(new Ask.Propose(plan), Reply.Plan.class);
  }

  @Override
  public void close() {
    fail(new IOException("the link to the gatemux server is closed"));
    line.close();
  }

  private <T extends Reply> Pending<T> call(Ask ask, Class<T> type) {
    var call = new Call<>(lastCall.incrementAndGet(), type);
    inFlight.put(call.number, call);
    try {
      IOException why = broken;
      if (why != null) {
        throw why;
      }
      line.send(new Line.Packet(call.number, Asks.encode(ask)));
    } catch (IOException e) {
      inFlight.remove(call.number);
      call.completeExceptionally(e);
    }
    return call;
  }

  private void listen() {
    try {
      while (true) {
        Line.Packet packet = line.receive();
        Reply reply = Replies.decode(packet.body());
        Call<?> call = inFlight.get(packet.call());
        if (call != null) {
          call.answer(reply);
        }
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  private void fail(IOException why) {
    broken = why;
    for (Call<?> call : inFlight.values()) {
      call.completeExceptionally(why);
    }
  }

  private static <T> T expect(Class<T> type, Reply reply) throws IOException {
    if (type.isInstance(reply)) {
      return type.cast(reply);
    }
    throw new IOException(
        reply instanceof Reply.Failure failure
            ? failure.message()
            : "the server sent something unexpected");
  }

  private final class Call<T extends Reply> extends Pending<T> {
    private final int number;
    private final Class<T> type;

    Call(int number, Class<T> type) {
      this.number = number;
      this.type = type;
    }

    void answer(Reply reply) {
      if (reply instanceof Reply.Progress progress) {
        reach(progress.stage());
        return;
      }
      inFlight.remove(number);
      try {
        complete(expect(type, reply));
      } catch (IOException e) {
        completeExceptionally(e);
      }
    }

    @Override
    public boolean cancel(boolean interrupt) {
      if (inFlight.remove(number) != null) {
        tell(new Ask.Cancel());
      }
      return super.cancel(interrupt);
    }

    @Override
    public void exited(int code) {
      tell(new Ask.Exited(code));
    }

    private void tell(Ask ask) {
      try {
        line.send(new Line.Packet(number, Asks.encode(ask)));
      } catch (IOException gone) {
        // The server has given up every call of a line that has closed.
      }
    }
  }
}
