package dev.gatemux.dist.forward;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.audit.AuditLog;
import dev.gatemux.gate.config.Forward;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Row;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The audit log as every part of the program writes it: to the file, then to each log service. */
public final class ForwardedLog implements Recorder, Closeable {
  private final Map<Forward, Courier> couriers = new ConcurrentHashMap<>();
  private final AuditLog log;
  private final Consumer<String> complaints;
  private boolean unwritable;

  /** {@code complaints} hears, on any thread, when a service cannot be reached. */
  public ForwardedLog(Path folder, List<Forward> services, Consumer<String> complaints) {
    this.complaints = complaints;
    log = new AuditLog(folder, this::forward);
    alsoTo(services);
  }

  /** None is ever dropped, so that an edit by a program in a pane cannot end the forwarding. */
  public void alsoTo(List<Forward> services) {
    for (Forward service : services) {
      couriers.computeIfAbsent(service, _ -> new Courier(service, complaints));
    }
  }

  @Override
  public long append(Row row, boolean durable) throws IOException {
    try {
      long number = log.append(row, durable);
      unwritable = false;
      return number;
    } catch (IOException e) {
      // Otherwise a log that was made unwritable would look like a user who runs nothing.
      if (!unwritable) {
        forward("the audit log cannot be written; rows wait in memory\n".getBytes(UTF_8));
      }
      unwritable = true;
      throw e;
    }
  }

  @Override
  public void appendExit(long row, Instant time, int code) throws IOException {
    log.appendExit(row, time, code);
  }

  private void forward(byte[] lines) {
    for (Courier courier : couriers.values()) {
      courier.offer(lines);
    }
  }

  /** Waits briefly for the last records to go. */
  @Override
  public void close() throws IOException {
    couriers.values().forEach(Courier::close);
    log.close();
  }
}
