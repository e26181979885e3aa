package dev.gatemux.gate.passage;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps each row as a line of text, on a disk that a test can fill. */
final class MemoryLog implements Recorder {
  final List<String> lines = new CopyOnWriteArrayList<>();
  final List<Row> rows = new CopyOnWriteArrayList<>();
  volatile boolean full;

  @Override
  public long append(Row row, boolean durable) throws IOException {
    long number = add(row.outcome().word() + " " + row.command() + (durable ? " (synced)" : ""));
    rows.add(row);
    return number;
  }

  @Override
  public void appendExit(long row, Instant time, int code) throws IOException {
    add("exit " + code + " of " + row);
  }

  private long add(String line) throws IOException {
    if (full) {
      throw new IOException("No space left on device");
    }
    lines.add(line);
    return lines.size();
  }
}
