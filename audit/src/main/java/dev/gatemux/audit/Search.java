package dev.gatemux.audit;

import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows that pass a filter, newest first, kept up to date for a viewer. A thread of its own
 * reads back only as far as has been asked for, so no method here touches the disk or waits.
 */
public final class Search implements AutoCloseable {
  /** The most rows that are held at once. */
  public static final int MAX_ROWS = 10_000;

  private static final int PAGE = 200;
  private static final Duration LOOK_FOR_NEW_ROWS = Duration.ofMillis(500);
  private static final Duration TELL_PROGRESS = Duration.ofMillis(100);

  /** How far the reading has come. */
  public enum Reach {
    READING,
    /** There are older rows that nobody has asked for yet, or that lie past the limit. */
    PAUSED,
    COMPLETE
  }

  /**
   * What has been found so far.
   *
   * @param newest the number of the log's last record
   * @param failure why the log cannot be read
   */
  public record Found(List<LoggedRow> rows, Reach reach, long newest, @Nullable String failure) {
    public static final Found NOTHING_YET = new Found(List.of(), Reach.READING, 0, null);
  }

  private final LogFolder folder;
  private final Filter filter;
  private final Consumer<Found> listener;
  private final List<LoggedRow> rows = new ArrayList<>();
  private final Semaphore wake = new Semaphore(0);
  private volatile int wanted = PAGE;
  private volatile boolean closed;
  private Reach reach = Reach.READING;
  private long newest;

  private Search(LogFolder folder, Filter filter, Consumer<Found> listener) {
    this.folder = folder;
    this.filter = filter;
    this.listener = listener;
  }

  /** Finds rows numbered above {@code after}, and tells the listener from another thread. */
  public static Search start(
      LogFolder folder, Filter filter, long after, Consumer<Found> listener) {
    Search search = new Search(folder, filter, listener);
    Thread.ofPlatform().daemon().name("log-search").start(() -> search.run(after));
    return search;
  }

  /** Reads on until a page lies beyond this row. */
  public void reach(int row) {
    wanted = Math.max(wanted, Math.min(MAX_ROWS, (row / PAGE + 2) * PAGE));
    wake.release();
  }

  private void run(long after) {
    try (Snapshot log = Snapshot.of(folder)) {
      newest = NewestRows.lastSeq(log);
      NewestRows older = new NewestRows(log, newest < after ? 0 : after);
      while (!closed) {
        if (reach != Reach.COMPLETE && rows.size() < wanted) {
          readOlder(older);
        }
        if (reach != Reach.READING
            && !wake.tryAcquire(LOOK_FOR_NEW_ROWS.toMillis(), TimeUnit.MILLISECONDS)) {
          readNewer(older);
        }
      }
    } catch (IOException e) {
      listener.accept(new Found(List.copyOf(rows), Reach.COMPLETE, newest, Reasons.of(e)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void readOlder(NewestRows older) throws IOException {
    long pause = System.nanoTime() + TELL_PROGRESS.toNanos();
    reach = Reach.READING;
    while (reach == Reach.READING && !closed && System.nanoTime() - pause < 0) {
      LoggedRow row = older.next();
      if (row == null) {
        reach = Reach.COMPLETE;
      } else if (filter.matches(row)) {
        rows.add(row);
        reach = rows.size() < wanted ? Reach.READING : Reach.PAUSED;
      }
    }
    tell();
  }

  private void readNewer(NewestRows older) throws IOException {
    try (Snapshot log = Snapshot.of(folder)) {
      long last = NewestRows.lastSeq(log);
      if (last == newest) {
        return;
      }
      NewestRows newer = new NewestRows(log, last < newest ? 0 : newest);
      List<LoggedRow> found = new ArrayList<>();
      for (LoggedRow row = newer.next();
          row != null && found.size() <= MAX_ROWS;
          row = newer.next()) {
        if (filter.matches(row)) {
          found.add(row);
        }
      }
      Map<Long, Integer> exits = older.exitsOfOlderRows();
      exits.putAll(newer.exitsOfOlderRows());
      rows.replaceAll(
          row -> exits.containsKey(row.seq()) ? row.exited(exits.remove(row.seq())) : row);
      rows.addAll(0, found);
      if (rows.size() > MAX_ROWS) {
        rows.subList(MAX_ROWS, rows.size()).clear();
        reach = Reach.PAUSED;
      }
      newest = last;
      tell();
    }
  }

  private void tell() {
    listener.accept(new Found(List.copyOf(rows), reach, newest, null));
  }

  @Override
  public void close() {
    closed = true;
    wake.release();
  }
}
