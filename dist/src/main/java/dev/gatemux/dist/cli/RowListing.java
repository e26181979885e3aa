package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.audit.Filter;
import dev.gatemux.audit.LogFolder;
import dev.gatemux.audit.LoggedRow;
import dev.gatemux.audit.NewestRows;
import dev.gatemux.audit.Rows;
import dev.gatemux.audit.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the rows that pass a filter, and if asked goes on printing them as they are written. */
final class RowListing {
  private static final int ROWS_BETWEEN_LOOKS = 4096;

  /** Polled, because a home on a network file system sends no word of other machines' writes. */
  private static final Duration FOLLOW_PAUSE = Duration.ofMillis(200);

  private final Console console;
  private final LogFolder folder;
  private final Filter filter;
  private final RowFormat format;
  private final JsonGenerator json;
  private long printed;
  private long seen;

  RowListing(Console console, LogFolder folder, Filter filter, RowFormat format)
      throws IOException {
    this.console = console;
    this.folder = folder;
    this.filter = filter;
    this.format = format;
    json = console.json();
  }

  /** Prints all that match, or only the {@code last} so many. */
  void print(@Nullable Integer last) throws IOException {
    try (Snapshot log = Snapshot.of(folder)) {
      seen = NewestRows.lastSeq(log);
      format.heading(console);
      if (last != null) {
        printNewest(new NewestRows(log, 0), last);
        return;
      }
      long unreadable = Rows.read(log, row -> !filter.matches(row) || print(row));
      reportDamage(unreadable, console);
    } finally {
      flush();
    }
  }

  static void reportDamage(long lines, Console console) {
    if (lines > 0) {
      console.complain("torn or damaged lines left out: " + lines + "; see gatemux audit verify");
    }
  }

  /** Goes on until the reader leaves or the thread is interrupted. */
  void follow() throws IOException {
    try {
      while (!console.readerLeft()) {
        Thread.sleep(FOLLOW_PAUSE);
        try (Snapshot log = Snapshot.of(folder)) {
          long last = NewestRows.lastSeq(log);
          // A lower number means that the log was removed and has started again.
          printNewest(new NewestRows(log, last < seen ? 0 : seen), Integer.MAX_VALUE);
          seen = last;
        }
        flush();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void printNewest(NewestRows rows, int most) throws IOException {
    List<LoggedRow> found = new ArrayList<>();
    for (LoggedRow row = rows.next(); row != null && found.size() < most; row = rows.next()) {
      if (filter.matches(row)) {
        found.add(row);
      }
    }
    for (LoggedRow row : found.reversed()) {
      if (!print(row)) {
        return;
      }
    }
  }

  /** Returns whether anyone still reads. */
  private boolean print(LoggedRow row) throws IOException {
    format.print(row, console, json);
    return ++printed % ROWS_BETWEEN_LOOKS != 0 || !console.readerLeft();
  }

  private void flush() throws IOException {
    json.flush();
    console.flush();
  }
}
