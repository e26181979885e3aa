package dev.gatemux.audit;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows, newest first. Read this way an exit code comes before its row, so only the codes of
 * rows not yet reached are kept.
 */
public final class NewestRows {
  private final Backwards lines;
  private final long after;
  private final Map<Long, Integer> exits = new HashMap<>();

  /** Reads back to, and without, the record numbered {@code after}. */
  public NewestRows(Snapshot log, long after) {
    this.lines = new Backwards(log);
    this.after = after;
  }

  /** The number of a log's last record, or 0. */
  public static long lastSeq(Snapshot log) throws IOException {
    Backwards lines = new Backwards(log);
    for (Snapshot.Line line = lines.previous(); line != null; line = lines.previous()) {
      Link link = Link.of(line.bytes(), line.start(), line.end());
      if (link != null) {
        return link.seq();
      }
    }
    return 0;
  }

  /** The next older row, or null if there is none. */
  public @Nullable LoggedRow next() throws IOException {
    for (Snapshot.Line line = lines.previous(); line != null; line = lines.previous()) {
      Fields fields = Fields.ofRecord(line);
      if (fields == null) {
        continue;
      }
      long seq = fields.number("seq").orElse(0);
      if (seq <= after) {
        return null;
      }
      if (fields.isRow()) {
        return fields.row(exits.remove(seq));
      }
      if (fields.isExit()) {
        fields
            .number("exit")
            .ifPresent(code -> exits.put(fields.number("of").orElse(0), (int) code));
      }
    }
    return null;
  }

  /** The exit codes that were passed, by row, whose rows have not been reached. */
  public Map<Long, Integer> exitsOfOlderRows() {
    return exits;
  }
}
