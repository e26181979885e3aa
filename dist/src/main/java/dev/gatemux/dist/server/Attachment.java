package dev.gatemux.dist.server;

import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.Outbox;
import dev.gatemux.panes.os.Tty;
import dev.gatemux.tui.frame.OuterTerminal;
import dev.gatemux.tui.verbs.CommandLine;
import dev.gatemux.tui.view.Extent;
import dev.gatemux.tui.view.View;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A client's terminal while the server draws on it and reads its keys.
 *
 * <p>No frame is made while the last is still going out. A slow or stuck terminal therefore holds
 * nobody up, and gets the latest screen when it has room. An answer to a key does not wait for its
 * turn, and is cut down to what it has to show.
 */
final class Attachment implements View.Link {
  /** For a terminal that reports no size. */
  private static final CommandLine.Size USUAL = new CommandLine.Size(80, 24);

  private static final long GLANCE = Duration.ofMillis(2).toNanos();

  private static final long LAST_BYTES = Duration.ofSeconds(10).toNanos();
  private static final Duration RETRY = Duration.ofMillis(20);

  private final EventLoop loop;
  private final Descriptor terminal;
  private final Tty tty;
  private final byte[] settings;
  private final Outbox outbox;
  private final EventLoop.Watch watch;
  private final Consumer<String> detached;
  private final Consumer<Throwable> broken;
  private final Pace pace = new Pace(System.nanoTime());
  private final Receipts receipts = new Receipts();
  private final byte[] keys = new byte[4096];
  private final Runnable draw = this::draw;
  private final Alarm due;
  private @Nullable View view;
  private boolean stale;
  private boolean urgent;
  private boolean drawing;
  private @Nullable Runnable leaving;

  /**
   * {@code detached} hears why, when the server's side ends the attachment. {@code broken} has to
   * end it: a screen that cannot be made would leave the person with no way out.
   */
  Attachment(
      EventLoop loop, Descriptor terminal, Consumer<String> detached, Consumer<Throwable> broken) {
    this.broken = broken;
    this.loop = loop;
    this.terminal = terminal;
    this.detached = detached;
    due = new Alarm(loop, draw);
    tty = new Tty(terminal);
    settings = tty.settings();
    tty.makeRaw();
    outbox = new Outbox(terminal);
    watch = loop.watch(terminal, this::readKeys, this::drain);
  }

  static CommandLine.Size sizeOf(Descriptor terminal) {
    Tty.Size size = new Tty(terminal).size();
    return new CommandLine.Size(
        size.cols() == 0 ? USUAL.cols() : Math.min(size.cols(), View.MAX_SIZE),
        size.rows() == 0 ? USUAL.rows() : Math.min(size.rows(), View.MAX_SIZE));
  }

  View show(Function<View.Link, View> opener) {
    try {
      view = opener.apply(this);
    } catch (RuntimeException | Error fault) {
      broken.accept(fault);
      throw fault;
    }
    askBehind(0);
    redraw(true);
    return view;
  }

  void tell(String notice) {
    if (view != null) {
      view.message(notice);
    }
  }

  void resized() {
    CommandLine.Size size = sizeOf(terminal);
    if (view != null && (size.cols() != view.cols() || size.rows() != view.rows())) {
      view.resize(size.cols(), size.rows());
    }
  }

  @Override
  public void redraw(boolean atOnce) {
    if (!drawing && (!stale || atOnce)) {
      drawing = true;
      loop.atEndOfTurn(draw);
    }
    stale = true;
    urgent |= atOnce;
  }

  @Override
  public void answered() {
    receipts.answered(System.nanoTime());
    if (view == null) {
      leave();
    } else if (stale) {
      loop.atEndOfTurn(draw);
    }
  }

  @Override
  public void detached(String why) {
    detached.accept(why);
  }

  private void draw() {
    drawing = false;
    if (view == null || !stale || outbox.size() > 0) {
      return;
    }
    long now = System.nanoTime();
    if (view.midEnter()) {
      due.ringBy(now + GLANCE);
      return;
    }
    long jam = receipts.nanosToWait(now);
    long wait = Math.max(jam, pace.nanosToWait(now));
    stale = wait > 0;
    if (stale) {
      due.ringBy(now + wait);
    }
    if (urgent || !stale) {
      urgent = false;
      byte[] frame =
          frame(view, jam > 0 ? Extent.CURSOR_ROW : wait > 0 ? Extent.FOCUSED_PANE : Extent.ALL);
      if (frame.length > 0) {
        send(frame);
        askBehind(frame.length);
        if (wait == 0) {
          pace.drawn(now);
        }
      }
    }
  }

  private byte[] frame(View shown, Extent extent) {
    try {
      return shown.frame(extent);
    } catch (RuntimeException | Error fault) {
      broken.accept(fault);
      return new byte[0];
    }
  }

  private void askBehind(int frameSize) {
    if (receipts.ask(frameSize, System.nanoTime())) {
      send(OuterTerminal.queryStatus());
    }
  }

  private void send(byte[] bytes) {
    watch.wantWrite(outbox.send(bytes, 0, bytes.length));
  }

  private void drain() {
    watch.wantWrite(outbox.flush());
    draw();
  }

  private void readKeys() {
    int count = terminal.read(keys, 0, keys.length);
    if (count == Descriptor.ENDED) {
      leave();
      detached.accept("lost tty");
    } else if (count > 0 && view != null) {
      view.input(keys, 0, count);
    } else if (count > 0 && keys[count - 1] == 'n') {
      leave();
    }
  }

  /**
   * Lets go of the terminal, and then runs {@code gone}. An answer that is on its way is read
   * first, or it would be typed at the user's shell.
   */
  void close(Runnable gone) {
    View shown = view;
    view = null;
    leaving = gone;
    long wait = receipts.nanosAwaited(System.nanoTime());
    if (wait == 0) {
      leave();
    } else {
      loop.schedule(Duration.ofNanos(wait), this::leave);
    }
    if (shown != null) {
      loop.guarded(shown::close);
    }
  }

  /** Stops reading the terminal at once. */
  void leave() {
    watch.cancel();
    Runnable gone = leaving;
    leaving = null;
    if (gone != null) {
      gone.run();
    }
  }

  /** Puts the terminal right for a client that died before it could, and then closes it. */
  void restore() {
    tty.restore(settings);
    byte[] leave = OuterTerminal.leave();
    outbox.clear();
    outbox.send(leave, 0, leave.length);
    closeOnceSent(System.nanoTime() + LAST_BYTES);
  }

  /** A slow terminal may be full of a frame. */
  private void closeOnceSent(long deadline) {
    if (outbox.flush() && System.nanoTime() - deadline < 0) {
      loop.schedule(RETRY, () -> closeOnceSent(deadline));
    } else {
      terminal.close();
    }
  }
}
