package dev.gatemux.dist.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.agents.run.Exchange;
import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Asks;
import dev.gatemux.agents.run.link.Opening;
import dev.gatemux.agents.run.link.Replies;
import dev.gatemux.agents.run.link.Reply;
import dev.gatemux.dist.cli.Cli;
import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.Outbox;
import dev.gatemux.panes.os.Platform;
import dev.gatemux.panes.os.UnixSockets;
import dev.gatemux.panes.session.Session;
import dev.gatemux.tui.verbs.CommandLine;
import dev.gatemux.tui.verbs.Result;
import dev.gatemux.tui.verbs.Verbs;
import dev.gatemux.tui.verbs.Viewer;
import dev.gatemux.tui.view.Client;
import dev.gatemux.tui.view.View;
import dev.gatemux.tui.view.Views;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client, from its Hello to its Exit: its command, and its terminal if that attaches it; or an
 * agent's calls, for as long as it stays.
 */
final class Connection implements CommandLine {
  private static final int LARGEST_INPUT = 256 << 20;
  private static final int FAILED = 1;

  /** What every connection works with. {@code changed} hears when one attaches or closes. */
  record Shared(
      EventLoop loop, Verbs verbs, Views views, FirstAttach firstAttach, Runnable changed) {}

  private final Shared shared;
  private final Descriptor socket;
  private final @Nullable Path firstVerbs;
  private final Outbox outbox;
  private final EventLoop.Watch watch;
  private final Wire wire = new Wire();
  private final ByteArrayOutputStream input = new ByteArrayOutputStream();
  private final byte[] chunk = new byte[16 * 1024];
  private Message.@Nullable Command command;
  private @Nullable Descriptor terminal;
  private @Nullable Attachment attachment;
  private @Nullable Attachment parting;
  private @Nullable CompletableFuture<Result> verbs;
  private @Nullable Exchange exchange;
  private int exitCode;
  private boolean running;
  private boolean leaving;
  private boolean exited;

  /** {@code firstVerbs} is a file to run ahead of the command, which runs whatever it says. */
  Connection(Shared shared, Descriptor socket, @Nullable Path firstVerbs) {
    this.firstVerbs = firstVerbs;
    this.shared = shared;
    this.socket = socket;
    outbox = new Outbox(socket);
    watch = shared.loop().watch(socket, this::read, this::drain);
  }

  @Override
  public int process() {
    try {
      return UnixSockets.peer(socket).pid();
    } catch (IOException closed) {
      return 0;
    }
  }

  @Override
  public Path folder() {
    return Path.of(Objects.requireNonNull(command).folder());
  }

  @Override
  public Map<String, String> environment() {
    return Objects.requireNonNull(command).environment();
  }

  @Override
  public byte[] input() {
    return input.toByteArray();
  }

  @Override
  public @Nullable Size terminal() {
    return terminal == null || leaving ? null : Attachment.sizeOf(terminal);
  }

  @Override
  public Viewer attach(Session session, boolean readOnly) {
    Size size = Objects.requireNonNull(terminal());
    send(new Message.Attached());
    attachment =
        new Attachment(shared.loop(), Objects.requireNonNull(terminal), this::detach, this::crash);
    Client client = new Client(terminalName(), environment(), readOnly);
    View viewer =
        attachment.show(
            link -> shared.views().open(session, client, size.cols(), size.rows(), link));
    if (!readOnly && shared.firstAttach().claim()) {
      viewer.welcome();
    }
    shared.changed().run();
    return viewer;
  }

  boolean attachedOverSsh() {
    return attachment != null && environment().containsKey("SSH_CONNECTION");
  }

  /** Shows a notice, if the client is attached. */
  void tell(String notice) {
    if (attachment != null) {
      attachment.tell(notice);
    }
  }

  boolean closed() {
    return socket.number() < 0;
  }

  /** Sends the client away, and says why if it was attached. */
  void detach(String why) {
    if (attachment != null) {
      letGo();
      send(new Message.Output(("[" + Visible.text(why) + "]\n").getBytes(UTF_8)));
    }
    leaving = true;
    exitIfDone();
  }

  private void read() {
    int count = UnixSockets.receive(socket, chunk, this::takeTerminal);
    if (count == Descriptor.ENDED) {
      close();
      return;
    }
    wire.feed(chunk, count);
    try {
      for (Message next = wire.next(); next != null && !exited; next = wire.next()) {
        handle(next);
      }
    } catch (ProtocolException e) {
      fail(String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error fault) {
      crash(fault);
    }
  }

  private void takeTerminal(Descriptor passed) {
    if (terminal == null) {
      terminal = passed;
    } else {
      passed.close();
    }
  }

  private void handle(Message message) throws ProtocolException {
    switch (message) {
      case Message.Hello(int protocol) when protocol != Wire.PROTOCOL ->
          throw new ProtocolException(
              "the running server is version "
                  + Cli.version()
                  + ", which this client cannot talk to. Its panes are untouched: attach with "
                  + System.getProperty("gatemux.launcher")
                  + " of that version, or start another server with -L NAME");
      case Message.Input(byte[] bytes) -> {
        if (input.size() + bytes.length > LARGEST_INPUT) {
          throw new ProtocolException(
              "input is over the limit of " + (LARGEST_INPUT >> 20) + " MB");
        }
        input.writeBytes(bytes);
      }
      case Message.Command given when command == null -> run(given);
      case Message.Agent(int call, byte[] body) -> take(call, Asks.decode(body));
      case Message.Resized _ when attachment != null -> attachment.resized();
      case Message.Leaving _ -> {
        running = false;
        detach("terminated");
      }
      default -> {}
    }
  }

  private void take(int call, Ask ask) throws ProtocolException {
    if (exchange != null) {
      exchange.take(call, ask);
      return;
    }
    if (command != null || !(ask instanceof Ask.Open(Opening opening))) {
      throw new ProtocolException("an agent's call came before its opening");
    }
    command = new Message.Command(opening.folder().toString(), opening.environment(), List.of());
    Exchange opened = shared.verbs().exchange(process(), this::reply);
    exchange = opened;
    afterFirstVerbs(() -> opened.take(call, ask));
  }

  private void reply(int call, Reply reply) {
    send(new Message.Agent(call, Replies.encode(reply)));
  }

  private void run(Message.Command given) {
    command = given;
    running = true;
    afterFirstVerbs(() -> start(given.words(), this::finish));
  }

  private void afterFirstVerbs(Runnable then) {
    if (firstVerbs == null) {
      then.run();
      return;
    }
    start(
        List.of("source-file", firstVerbs.toString()),
        sourced -> {
          if (exchange == null) {
            print(sourced);
          }
          then.run();
          sourced.errors().lines().findFirst().ifPresent(this::tell);
        });
  }

  private void start(List<String> words, Consumer<Result> then) {
    try {
      verbs = shared.verbs().run(words, this);
    } catch (RuntimeException e) {
      verbs = CompletableFuture.failedFuture(e);
    }
    var _ =
        verbs.whenComplete(
            (result, fault) -> shared.loop().atEndOfTurn(() -> ran(result, fault, then)));
  }

  private void ran(Result result, @Nullable Throwable fault, Consumer<Result> then) {
    if (fault == null) {
      then.accept(result);
    } else if (!(fault instanceof CancellationException)) {
      crash(fault);
    }
  }

  private void crash(Throwable fault) {
    shared.loop().report(fault);
    fail("internal error: " + fault);
  }

  private void finish(Result result) {
    print(result);
    exitCode = result.exit();
    running = false;
    exitIfDone();
  }

  private void print(Result result) {
    byte[] output = result.output();
    for (int at = 0; at < output.length; at += Descriptor.CHUNK) {
      int end = Math.min(output.length, at + Descriptor.CHUNK);
      send(new Message.Output(Arrays.copyOfRange(output, at, end)));
    }
    if (!result.errors().isEmpty()) {
      send(new Message.Complaint(result.errors().getBytes(UTF_8)));
    }
  }

  private void fail(String why) {
    letGo();
    send(new Message.Complaint(("gatemux: " + Visible.text(why) + "\n").getBytes(UTF_8)));
    exitCode = FAILED;
    running = false;
    exitIfDone();
  }

  private void exitIfDone() {
    if (!running && attachment == null && parting == null) {
      send(new Message.Exit(exitCode));
      exited = true;
      watch.wantRead(false);
      drain();
    }
  }

  private void send(Message message) {
    if (!exited) {
      byte[] bytes = Wire.encode(message);
      watch.wantWrite(outbox.send(bytes, 0, bytes.length));
    }
  }

  private void drain() {
    boolean waiting = outbox.flush();
    watch.wantWrite(waiting);
    if (exited && !waiting) {
      close();
    }
  }

  private void letGo() {
    Attachment ended = attachment;
    attachment = null;
    if (ended != null) {
      parting = ended;
      ended.close(() -> shared.loop().atEndOfTurn(this::parted));
    }
  }

  private void parted() {
    parting = null;
    exitIfDone();
  }

  private void close() {
    if (closed()) {
      return;
    }
    if (verbs != null) {
      verbs.cancel(false);
    }
    if (exchange != null) {
      exited = true;
      shared.loop().guarded(exchange::close);
    }
    letGo();
    if (parting != null) {
      parting.leave();
      parting.restore();
    } else if (terminal != null) {
      terminal.close();
    }
    leaving = true;
    exited = true;
    watch.cancel();
    socket.close();
    shared.changed().run();
  }

  private String terminalName() {
    String input = Platform.CURRENT.processes().input(process());
    return input == null ? "client-" + socket.number() : input;
  }
}
