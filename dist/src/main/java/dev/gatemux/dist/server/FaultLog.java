package dev.gatemux.dist.server;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.gatemux.audit.Secrets;
import dev.gatemux.panes.os.PrivateFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** {@code server.log}: the exceptions that the server survived, for a bug report. */
final class FaultLog implements Consumer<Throwable> {
  /** A fault that recurs in every frame must not fill the disk. */
  private static final int MOST_FAULTS = 100;

  private final Path folder;
  private final AtomicInteger count = new AtomicInteger();

  FaultLog(Path folder) {
    this.folder = folder;
  }

  @Override
  public void accept(Throwable fault) {
    if (count.incrementAndGet() > MOST_FAULTS) {
      return;
    }
    StringWriter trace = new StringWriter();
    fault.printStackTrace(new PrintWriter(trace));
    try {
      Files.createDirectories(folder.resolveSibling(""));
      PrivateFolder.ensure(folder);
      String entry = Instant.now() + " " + Secrets.mask(trace.toString());
      Files.writeString(folder.resolve("server.log"), entry, CREATE, APPEND);
    } catch (IOException nowhereToSay) {
      // The panes matter more than the report.
    }
  }
}
