package dev.gatemux.dist.client;

import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.Platform;
import dev.gatemux.panes.os.Tty;
import dev.gatemux.tui.frame.OuterTerminal;
import java.io.IOException;

/** The terminal that this client runs in, with the settings that it had at the start. */
final class OwnTerminal {
  private final Descriptor descriptor;
  private final byte[] settings;

  private OwnTerminal(Descriptor descriptor) {
    this.descriptor = descriptor;
    this.settings = new Tty(descriptor).settings();
  }

  /** Links the C library on another thread, while this one looks for the server. */
  static void prepare() {
    Thread.ofPlatform().daemon().start(OwnTerminal::exists);
  }

  static boolean exists() {
    return new Tty(new Descriptor(0)).isTerminal();
  }

  /**
   * Opens the terminal afresh, so that making it non-blocking cannot affect the shell that shares
   * standard input.
   */
  static OwnTerminal open() throws IOException {
    int flags = Descriptor.READ_WRITE | Descriptor.NON_BLOCKING;
    return new OwnTerminal(Platform.CURRENT.openOwnTerminal(flags));
  }

  Descriptor descriptor() {
    return descriptor;
  }

  /** Leaves the alternate screen and its modes, whatever became of the server. */
  void restore() {
    byte[] restore = OuterTerminal.leave();
    // Standard input blocks, so this waits its turn behind a frame that is still draining.
    new Descriptor(0).write(restore, 0, restore.length);
    new Tty(descriptor).restore(settings);
  }
}
