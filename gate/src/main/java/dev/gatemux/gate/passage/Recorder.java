package dev.gatemux.gate.passage;

import java.io.IOException;
import java.time.Instant;

/** Keeps the gate's rows. One gate calls it from one thread. */
public interface Recorder {
  /** Keeps nothing, for a gate that only decides. */
  Recorder NONE =
      new Recorder() {
        @Override
        public long append(Row row, boolean durable) {
          return 0;
        }

        @Override
        public void appendExit(long row, Instant time, int code) {}
      };

  /**
   * Writes a row and returns its number.
   *
   * @param durable whether the row must outlast a power cut before this returns
   */
  long append(Row row, boolean durable) throws IOException;

  /** Adds the exit code of the command in an earlier row. */
  void appendExit(long row, Instant time, int code) throws IOException;
}
