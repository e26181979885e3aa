package dev.gatemux.audit;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads rows, oldest first. An exit code is a later record of its own, so a first pass gathers the
 * codes, at four bytes for each record of the log.
 */
public final class Rows {
  private static final int PAGE = 4096;
  private static final int NO_EXIT = Integer.MIN_VALUE;

  /** Longer than any exit record, and shorter than most rows, which the first pass then skips. */
  private static final int MAX_EXIT_BYTES = 320;

  /** Takes each row. */
  @FunctionalInterface
  public interface Sink {
    /** Returns whether to go on. */
    boolean accept(LoggedRow row) throws IOException;
  }

  private final Map<Long, int[]> exits = new HashMap<>();
  private long unreadable;

  private Rows() {}

  /** Returns the number of lines that were torn or damaged, and so left out. */
  public static long read(Snapshot log, Sink sink) throws IOException {
    Rows rows = new Rows();
    log.read(rows::noteExit);
    log.read(line -> rows.pass(line, sink));
    return rows.unreadable;
  }

  private boolean noteExit(Snapshot.Line line) throws IOException {
    Fields fields = line.end() - line.start() > MAX_EXIT_BYTES ? null : Fields.ofRecord(line);
    if (fields != null && fields.isExit()) {
      long row = fields.number("of").orElse(0);
      exits.computeIfAbsent(Math.floorDiv(row, PAGE), _ -> emptyPage())[Math.floorMod(row, PAGE)] =
          (int) fields.number("exit").orElse(NO_EXIT);
    }
    return true;
  }

  private boolean pass(Snapshot.Line line, Sink sink) throws IOException {
    Fields fields = Fields.ofRecord(line);
    if (fields == null) {
      unreadable++;
    } else if (fields.isRow()) {
      long seq = fields.number("seq").orElse(0);
      int[] page = exits.get(Math.floorDiv(seq, PAGE));
      int exit = page == null ? NO_EXIT : page[Math.floorMod(seq, PAGE)];
      return sink.accept(fields.row(exit == NO_EXIT ? null : exit));
    }
    return true;
  }

  private static int[] emptyPage() {
    int[] page = new int[PAGE];
    Arrays.fill(page, NO_EXIT);
    return page;
  }
}
