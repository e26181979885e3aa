package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.format.Format;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A pane's output on its way to {@code pipe-pane}'s command. A command that stops reading never
 * holds the pane up: past {@link #MAX_BEHIND} the pipe is closed, and the user is told.
 */
final class PanePipe implements Tile.Pipe {
  private static final long MAX_BEHIND = 64 << 20;
  private static final byte[] END = {};

  private final Server server;
  private final Tile tile;
  private final BlockingQueue<byte[]> queue = new LinkedBlockingQueue<>();
  private final AtomicLong behind = new AtomicLong();

  private PanePipe(Server server, Tile tile) {
    this.server = server;
    this.tile = tile;
  }

  static void open(Call call) {
    Tile tile = call.tile();
    String written = call.arguments().operand(0, "");
    if (written.isEmpty() || (call.has('o') && tile.pipe() != null)) {
      tile.setPipe(null);
      return;
    }
    String text =
        Format.expandWithTime(written, call.facts(tile), call.server().sessions().clock());
    ShellCommand.expanded(call, written, text, tile)
        .runOnPaneOutput(job -> new PanePipe(call.server(), PaneVerbs.alive(tile)).start(job));
  }

  private CompletableFuture<Integer> start(Jobs.Job job) {
    tile.setPipe(this);
    return Jobs.feed(job, this::drain).whenCompleteAsync((_, _) -> stop(), server.loop());
  }

  @Override
  public void write(byte[] output) {
    if (behind.addAndGet(output.length) > MAX_BEHIND) {
      stop();
      String notice = "pipe-pane stopped for %" + tile.id() + ": its command fell too far behind";
      server.clients().all().forEach(viewer -> viewer.message(notice));
    } else if (output.length > 0) {
      queue.add(output);
    }
  }

  @Override
  public void close() {
    queue.add(END);
  }

  private void stop() {
    if (equals(tile.pipe())) {
      tile.setPipe(null);
    }
  }

  private void drain(OutputStream input) throws IOException, InterruptedException {
    for (byte[] output = queue.take(); output.length > 0; output = queue.take()) {
      input.write(output);
      input.flush();
      behind.addAndGet(-output.length);
    }
  }
}
