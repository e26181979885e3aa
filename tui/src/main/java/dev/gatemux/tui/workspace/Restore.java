package dev.gatemux.tui.workspace;

import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.config.Workspace;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.session.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Saves the sessions as they change, and holds the offer of those that an earlier server lost.
 *
 * <p>A change starts one short timer. The sessions are then described on the event loop, and those
 * that differ are written by a thread that lives only while there is work. The delay also keeps a
 * shutdown, which may end the shells a moment before the server, from being saved as a change.
 */
public final class Restore {
  private static final Duration DELAY = Duration.ofMillis(200);
  private static final Duration RETRY = Duration.ofSeconds(2);
  private static final long PATIENCE_SECONDS = 3;

  /** A lost session, and the file that holds it. */
  public record Offer(Path file, Workspace workspace) {}

  private interface Chore {
    void run() throws IOException;
  }

  private final EventLoop loop;
  private final Sessions sessions;
  private final Shelf shelf;
  private final Alarm alarm;
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          0,
          1,
          PATIENCE_SECONDS,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().name("restore").factory());
  private final List<Offer> offers = new ArrayList<>();
  private final List<String> troubles = new ArrayList<>();
  private final CompletableFuture<Void> read = new CompletableFuture<>();
  private final Consumer<String> warn;
  private Map<Integer, Workspace> saved = Map.of();
  private @Nullable Map<Integer, Workspace> last;
  private boolean failing;
  private boolean warned;

  /** Saves nothing until {@link #start}. {@code warn} hears, once, that saves are failing. */
  public Restore(EventLoop loop, Sessions sessions, Folders folders, Consumer<String> warn) {
    this.loop = loop;
    this.sessions = sessions;
    this.warn = warn;
    String server = sessions.clock().millis() + "." + sessions.pid();
    shelf = new Shelf(folders, sessions.socket(), server);
    alarm = new Alarm(loop, () -> save(describe()));
  }

  /** Call once the socket is this server's: until then the files may be a live server's. */
  public void start() {
    sessions.listen(
        new Sessions.Listener() {
          @Override
          public void changed() {
            if (last == null && (failing || !alarm.isSet())) {
              alarm.ringBy(System.nanoTime() + DELAY.toNanos());
            }
          }
        });
    later(
        () -> {
          List<Offer> found = shelf.leftBehind(text -> loop.execute(() -> troubles.add(text)));
          loop.execute(() -> offers.addAll(found));
          if (!found.isEmpty()) {
            loop.execute(sessions::changed);
          }
        });
    writer.execute(() -> loop.execute(() -> read.complete(null)));
  }

  /** Completes, on the event loop, when the offer is known. */
  public CompletableFuture<Void> read() {
    return read;
  }

  /** The newest first. */
  public List<Offer> offers() {
    return List.copyOf(offers);
  }

  /** Why some saved sessions are not on offer. Each reason is given once. */
  public List<String> takeTroubles() {
    List<String> taken = List.copyOf(troubles);
    troubles.clear();
    return taken;
  }

  /** Takes sessions off the offer. Their files stay if what was restored cannot be saved. */
  public void withdraw(List<Offer> gone) {
    offers.removeAll(gone);
    Map<Integer, Workspace> now = describe();
    save(now);
    later(
        () -> {
          if (now.keySet().stream().allMatch(shelf::has)) {
            for (Offer offer : gone) {
              Files.deleteIfExists(offer.file());
            }
          }
        });
    sessions.changed();
  }

  /** Leaves no offer, even one that is still being read. */
  public void dismissAll() {
    offers.clear();
    save(describe());
    later(
        () -> {
          for (Offer offer : shelf.leftBehind(_ -> {})) {
            Files.delete(offer.file());
          }
        });
  }

  /** Completes when everything that has been asked for so far is on disk. */
  public CompletableFuture<Void> written() {
    return CompletableFuture.runAsync(() -> {}, writer);
  }

  /** The server is about to hang up on its panes, which is no change to save. */
  public void freeze() {
    alarm.cancel();
    last = describe();
  }

  /**
   * Writes the last state, once the event loop has stopped. A shutdown ends the shells and signals
   * the server at once, so panes that have only just gone are put back if a signal follows.
   */
  public void close(CountDownLatch signal) {
    Map<Integer, Workspace> before = saved;
    try {
      if (last != null) {
        save(last);
        if (panes(last) < panes(before) && signal.await(DELAY.toMillis(), TimeUnit.MILLISECONDS)) {
          save(before);
        }
      }
      writer.shutdown();
      var _ = writer.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static int panes(Map<Integer, Workspace> described) {
    return described.values().stream().mapToInt(Workspace::paneCount).sum();
  }

  private Map<Integer, Workspace> describe() {
    var described = new HashMap<Integer, Workspace>();
    sessions.all().forEach(session -> described.put(session.id(), Snapshot.toRestore(session)));
    return described;
  }

  private void save(Map<Integer, Workspace> now) {
    now.forEach(
        (id, workspace) -> {
          if (failing || !workspace.equals(saved.get(id))) {
            later(() -> shelf.put(id, workspace));
          }
        });
    for (int id : saved.keySet()) {
      if (!now.containsKey(id)) {
        later(() -> shelf.remove(id));
      }
    }
    saved = now;
    failing = false;
  }

  private void later(Chore chore) {
    writer.execute(
        () -> {
          try {
            chore.run();
          } catch (IOException e) {
            loop.execute(() -> failed(shelf.folder() + ": " + Reasons.of(e)));
          }
        });
  }

  private void failed(String reason) {
    failing = true;
    if (last == null) {
      alarm.ringBy(System.nanoTime() + RETRY.toNanos());
    }
    if (!warned) {
      warned = true;
      warn.accept("Sessions cannot be saved for a restore: " + reason);
    }
  }
}
