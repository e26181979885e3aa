package dev.gatemux.dist.client;

import dev.gatemux.dist.wire.Message;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.tui.verbs.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One command's exchange with the server. Once the terminal is handed over, this process only
 * sleeps, passes on changes of size, and puts the terminal right at the end.
 */
final class Conversation {
  private static final long MILLIS_TO_LET_GO = 1000;

  private final ServerLine socket;
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Object terminalLock = new Object();

  /** What the server says while it has the terminal is printed once that is restored. */
  private final ByteArrayOutputStream laterOutput = new ByteArrayOutputStream();

  private final ByteArrayOutputStream laterComplaints = new ByteArrayOutputStream();
  private @Nullable OwnTerminal terminal;
  private volatile boolean attached;
  private boolean heard;

  Conversation(ServerLine socket) {
    this.socket = socket;
  }

  /** Returns the command's exit code. */
  int run(Message.Command command, Needs needs) throws IOException {
    try {
      if (needs.input()) {
        sendInput();
      }
      if (socket instanceof TerminalLine line && OwnTerminal.exists()) {
        offerTerminal(line);
      }
      socket.send(command);
      return serve();
    } finally {
      restoreTerminal();
      laterOutput.writeTo(System.out);
      laterComplaints.writeTo(System.err);
      System.out.flush();
      ended.countDown();
    }
  }

  /** Whether the server said anything. One that was just ending has not run the command. */
  boolean heard() {
    return heard;
  }

  private int serve() throws IOException {
    while (true) {
      Message message = socket.receive();
      heard = true;
      switch (message) {
        case Message.Exit exit -> {
          return exit.code();
        }
        case Message.Output output -> print(output.bytes(), System.out, laterOutput);
        case Message.Complaint complaint -> print(complaint.bytes(), System.err, laterComplaints);
        case Message.Attached _ -> {
          attached = true;
          WindowChanges.onEach(() -> socket.send(new Message.Resized()));
          // The size may have changed before there was a handler to hear of it.
          socket.send(new Message.Resized());
        }
        default -> throw new IOException("the server sent something unexpected");
      }
    }
  }

  private void print(byte[] bytes, PrintStream now, ByteArrayOutputStream later) {
    if (!attached) {
      now.write(bytes, 0, bytes.length);
    } else {
      later.writeBytes(bytes);
    }
  }

  private void sendInput() throws IOException {
    byte[] chunk = new byte[Descriptor.CHUNK];
    for (int count = System.in.read(chunk); count > 0; count = System.in.read(chunk)) {
      socket.send(new Message.Input(Arrays.copyOf(chunk, count)));
    }
  }

  private void offerTerminal(TerminalLine line) throws IOException {
    OwnTerminal opened = OwnTerminal.open();
    terminal = opened;
    Runtime.getRuntime().addShutdownHook(new Thread(this::leave));
    line.offer(opened.descriptor());
  }

  /** On SIGTERM, SIGHUP or SIGINT: lets the server stop drawing first, unless it is stuck. */
  private void leave() {
    socket.send(new Message.Leaving());
    try {
      if (!ended.await(MILLIS_TO_LET_GO, TimeUnit.MILLISECONDS)) {
        restoreTerminal();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void restoreTerminal() {
    synchronized (terminalLock) {
      if (attached && terminal != null) {
        terminal.restore();
        attached = false;
      }
    }
  }
}
