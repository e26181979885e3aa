package dev.gatemux.gate.passage;

import dev.gatemux.gate.risk.Tier;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The gate's side of the log. What cannot be written waits in memory, in order, and is tried again
 * with every later row, so that a full disk loses nothing and locks nobody out. Used on the gate's
 * thread only, but for {@link #trouble}.
 */
final class Journal {
  /** A row that has, or will have, a number. */
  static final class Entry {
    private long number;
  }

  private interface Write {
    void run() throws IOException;
  }

  private final Recorder recorder;
  private final Runnable troubleChanged;
  private final Queue<Write> waiting = new ArrayDeque<>();
  private volatile @Nullable String trouble;

  Journal(Recorder recorder, Runnable troubleChanged) {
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
  }
}
