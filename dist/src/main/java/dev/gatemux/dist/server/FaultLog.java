package dev.gatemux.dist.server;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.gatemux.audit.Secrets;
import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** {@code server.log}: the exceptions that the server survived, for a bug report. */
final class FaultLog implements Consumer<Throwable> {
  /** Different ones. One that recurs is written once, so that it cannot crowd out the others. */
  private static final int MOST_FAULTS = 100;

  private final Path folder;
  private final Set<String> seen = ConcurrentHashMap.newKeySet();

  FaultLog(Path folder) {
    this.folder = folder;
  }

  @Override
  public void accept(Throwable fault) {
    if (seen.size() >= MOST_FAULTS || !seen.add(origin(fault))) {
      return;
    }
    StringWriter trace = new StringWriter();
    fault.printStackTrace(new PrintWriter(trace));
    try {
      Store.privateFolder(folder);
      String entry = Instant.now() + " " + Secrets.mask(trace.toString());
      Files.writeString(folder.resolve("server.log"), entry, CREATE, APPEND);
    } catch (IOException nowhereToSay) {
      // The panes matter more than the report.
    }
  }

  private static String origin(Throwable fault) {
    return fault.getClass() + " " + Arrays.hashCode(fault.getStackTrace());
  }
}
