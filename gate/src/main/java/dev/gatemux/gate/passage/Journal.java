package dev.gatemux.gate.passage;

import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The gate's side of the log. What cannot be written waits in memory, in order, and is tried again
 * with every later row and every few seconds, so that a full disk loses nothing and locks nobody
 * out. Used on the gate's thread only, but for {@link #trouble}.
 */
final class Journal {
  /** A row that has, or will have, a number. */
  static final class Entry {
    private long number;
  }

  private interface Write {
    void run() throws IOException;
  }

  private static final int RETRY_SECONDS = 2;

  private final Recorder recorder;
  private final Executor gateThread;
  private final Runnable troubleChanged;
  private final Queue<Write> waiting = new ArrayDeque<>();
  private volatile @Nullable String trouble;
  private boolean retryDue;

  Journal(Recorder recorder, Executor gateThread, Runnable troubleChanged) {
    this.gateThread = gateThread;
    this.recorder = recorder;
    this.troubleChanged = troubleChanged;
  }

  Optional<String> trouble() {
    return Optional.ofNullable(trouble);
  }

  /** Writes the row now or later. */
  Entry add(Row row) {
    Entry entry = new Entry();
    waiting.add(write(row, entry));
    flush();
    return entry;
  }

  /** Writes the row now or never. */
  Optional<Entry> addNow(Row row) {
    Entry entry = new Entry();
    Write write = write(row, entry);
    waiting.add(write);
    flush();
    return waiting.remove(write) ? Optional.empty() : Optional.of(entry);
  }

  void addExit(Entry entry, Instant time, int code) {
    waiting.add(() -> recorder.appendExit(entry.number, time, code));
    flush();
  }

  private Write write(Row row, Entry entry) {
    boolean durable = row.outcome().released() && row.tier().atLeast(Tier.DESTRUCTIVE);
    return () -> entry.number = recorder.append(row, durable);
  }

  void flush() {
    String before = trouble;
    try {
      while (!waiting.isEmpty()) {
        waiting.element().run();
        waiting.remove();
      }
      trouble = null;
    } catch (IOException | RuntimeException e) {
      trouble = "the audit log cannot be written (" + e.getMessage() + ")";
    }
    if (!Objects.equals(before, trouble)) {
      troubleChanged.run();
    }
    if (trouble != null && !retryDue) {
      retryDue = true;
      CompletableFuture.delayedExecutor(RETRY_SECONDS, TimeUnit.SECONDS, gateThread)
          .execute(this::retry);
    }
  }

  private void retry() {
    retryDue = false;
    // With nothing to write, a flush would take the disk for mended without trying it.
    if (!waiting.isEmpty()) {
      flush();
    }
  }
}
