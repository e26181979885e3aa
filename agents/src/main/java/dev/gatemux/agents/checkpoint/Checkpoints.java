package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.backup.Store;
import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The user's private folder of checkpoints, with one folder for each agent session. Old sessions
 * are pruned whenever a new one takes its first checkpoint. Every method but {@link #of} blocks.
 */
public final class Checkpoints {
  /** What one checkpoint copies at most. */
  public static final long MOST_BYTES = 100_000_000;

  public static final int MOST_FILES = 10_000;

  /** What to say when {@link #list} is empty. */
  public static final String NONE = "No agent has changed a file";

  static final Duration KEPT_FOR = Duration.ofDays(30);
  static final int MOST_SESSIONS = 100;
  static final long MOST_STORED = 1_000_000_000;

  /** A session that may still be at work is spared, whatever the other limits say. */
  static final Duration ALWAYS_KEPT_FOR = Duration.ofDays(1);

  private static final int ID_DIGITS = 12;

  private final Path folder;
  private final Clock clock;

  /** {@code state} is the user's state folder. */
  public Checkpoints(Path state) {
    this(state, Clock.systemUTC());
  }

  Checkpoints(Path state, Clock clock) {
    this.folder = state.resolve("checkpoints");
    this.clock = clock;
  }

  /**
   * Where one session's checkpoints go. Nothing is written before the first.
   *
   * @param session any text that is the same for all its calls, from whichever process
   */
  public Recording of(String session, String agent, Path project) {
    State key = State.holding((agent + "\n" + session).getBytes(UTF_8), 0);
    Journal journal = new Journal(folder.resolve(key.content().substring(0, ID_DIGITS)));
    return new Recording(this, journal, agent, project);
  }

  /** The last at work first. {@code unusable} hears each other folder's name, and what is wrong. */
  public List<AgentSession> list(BiConsumer<String, String> unusable) throws IOException {
    List<AgentSession> sessions = new ArrayList<>();
    for (Path place : children(folder)) {
      try {
        sessions.add(AgentSession.read(place));
      } catch (IOException e) {
        unusable.accept(String.valueOf(place.getFileName()), Reasons.of(e));
      }
    }
    sessions.sort(Comparator.comparing(AgentSession::changed).reversed());
    return sessions;
  }

  /** Compares the session's checkpoints with the files as they are now. */
  public Review review(AgentSession session) throws IOException {
    try {
      return new Review(session, new Journal(folder.resolve(session.id())));
    } catch (IOException e) {
      throw new IOException("session " + session.id() + " cannot be used: " + Reasons.of(e), e);
    }
  }

  /** {@code id} is one that {@link #list} gave. */
  public void delete(String id) throws IOException {
    Store.deleteTree(folder.resolve(id));
  }

  /** The folder appears whole, and of two processes that begin at once the first is taken. */
  void begin(Journal journal, String agent, Path project) throws IOException {
    prune();
    Path draft = Store.privateFolder(folder).resolve(Backups.newId() + ".partial");
    try {
      AgentSession.write(Store.privateFolder(draft), agent, project, clock.instant());
      Store.createPrivate(draft.resolve(Journal.FILE)).close();
      Files.move(draft, journal.place(), ATOMIC_MOVE);
    } catch (IOException e) {
      if (!journal.exists()) {
        throw e;
      }
    } finally {
      Store.deleteTree(draft);
    }
  }

  private void prune() {
    try {
      long stored = 0;
      int count = 0;
      for (AgentSession session : list((_, _) -> {})) {
        Duration age = Duration.between(session.changed(), clock.instant());
        for (Path file : children(folder.resolve(session.id()))) {
          stored += Files.size(file);
        }
        count++;
        boolean over =
            age.compareTo(KEPT_FOR) > 0 || count >= MOST_SESSIONS || stored > MOST_STORED;
        if (over && age.compareTo(ALWAYS_KEPT_FOR) > 0) {
          delete(session.id());
        }
      }
    } catch (IOException _) {
      // Another process is at work there. The edit must not fail for it, and the next session
      // prunes.
    }
  }

  private static List<Path> children(Path parent) throws IOException {
    List<Path> children = new ArrayList<>();
    if (Files.exists(parent)) {
      try (DirectoryStream<Path> all = Files.newDirectoryStream(parent)) {
        all.forEach(children::add);
      }
    }
    return children;
  }
}
