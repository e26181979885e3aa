package dev.gatemux.panes.os;

import dev.gatemux.gate.config.Machine;
import java.io.IOException;
import java.nio.file.Path;

/**
 * What Linux and macOS do in different ways. Where they differ only in a number, see {@link Abi};
 * all else is POSIX and written once.
 *
 * <p>Every process reads its arguments through here, so choosing the platform must not link C.
 */
public sealed interface Platform permits Linux, MacOs {
  Platform CURRENT = Machine.MAC_OS ? new MacOs() : new Linux();

  Processes processes();

  /** One that reports at most {@code capacity} events at a time. */
  Poller poller(int capacity) throws IOException;

  /** Becomes readable when the process ends. For one already gone it may throw instead. */
  Descriptor exitOf(int pid) throws IOException;

  Removals removals() throws IOException;

  UnixSockets.Peer peer(Descriptor socket) throws IOException;

  /** A new pipe. If it needs a file, that goes in {@code privateFolder}. */
  Pipe pipe(Path privateFolder) throws IOException;

  /** Opens standard input's terminal afresh, so that the flags affect nobody who shares it. */
  Descriptor openOwnTerminal(int flags) throws IOException;

  /** Tells that a folder, or something in it, may have been removed or moved. */
  interface Removals {
    /** Readable from a change until {@link #clear}. */
    Descriptor descriptor();

    /**
     * Call it again when the folder has been made anew. A folder that is missing is passed over.
     */
    void follow(Path folder);

    void clear();
  }
}
