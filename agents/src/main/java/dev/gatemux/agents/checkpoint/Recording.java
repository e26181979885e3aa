package dev.gatemux.agents.checkpoint;

import dev.gatemux.agents.checkpoint.Journal.Entry;
import dev.gatemux.agents.checkpoint.Journal.Moment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes one session's checkpoints. Call a {@code before} method once the gate has released the
 * step, change the files only if it returns, and then close the checkpoint. Every method blocks.
 */
public final class Recording {
  private static final int MOST_LINKS = 40;

  private final Checkpoints all;
  private final Journal journal;
  private final String agent;
  private final Path project;

  Recording(Checkpoints all, Journal journal, String agent, Path project) {
    this.all = all;
    this.journal = journal;
    this.agent = agent;
    this.project = project;
  }

  /** The files as they were. Closing it notes how the agent left them. */
  public final class Checkpoint implements AutoCloseable {
    private final Map<Path, Boolean> kept;

    private Checkpoint(Map<Path, Boolean> kept) {
      this.kept = kept;
    }

    @Override
    public void close() throws IOException {
      note(Moment.AFTER, kept);
    }
  }

  /** For a write or an edit, which follows links. */
  public Checkpoint beforeWrite(Path file) throws IOException {
    Map<Path, Boolean> kept = new LinkedHashMap<>();
    include(followed(file), kept);
    return take(kept);
  }

  /** For a write that another program will make, so that its end will not be seen. */
  public void beforeWrite(Path file, byte[] expected) throws IOException {
    Path real = followed(file);
    beforeWrite(real);
    journal.append(List.of(new Entry(Moment.AFTER, journal.keep(expected), real)));
  }

  /** For a file, a link or a whole folder. */
  public Checkpoint beforeDelete(Path path) throws IOException {
    Map<Path, Boolean> kept = new LinkedHashMap<>();
    include(located(path), kept);
    return take(kept);
  }

  /** {@code to} is the new name itself. */
  public Checkpoint beforeMove(Path from, Path to) throws IOException {
    Path source = located(from);
    Path target = located(to);
    Map<Path, Boolean> kept = new LinkedHashMap<>();
    include(source, kept);
    Map<Path, Boolean> moving = new LinkedHashMap<>(kept);
    moving.keySet().removeIf(path -> !path.startsWith(source));
    include(target, kept);
    moving.forEach((path, copy) -> kept.put(target.resolve(source.relativize(path)), copy));
    return take(kept);
  }

  /** Adds the path, all under it, and the folders above it that would have to be made. */
  private static void include(Path path, Map<Path, Boolean> kept) {
    List<Path> missing = new ArrayList<>();
    for (Path up = path.getParent(); up != null && Files.notExists(up); up = up.getParent()) {
      missing.addFirst(up);
    }
    missing.forEach(folder -> kept.put(folder, true));
    Extent extent = Extent.of(path);
    (extent.fits() ? extent.paths() : List.of(path)).forEach(one -> kept.put(one, extent.fits()));
  }

  private Checkpoint take(Map<Path, Boolean> kept) throws IOException {
    if (!journal.exists()) {
      all.begin(journal, agent, followed(project));
    }
    note(Moment.BEFORE, kept);
    return new Checkpoint(kept);
  }

  /** {@code kept} says of each path whether its content is copied. */
  private void note(Moment moment, Map<Path, Boolean> kept) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Map.Entry<Path, Boolean> one : kept.entrySet()) {
      Path path = one.getKey();
      entries.add(
          new Entry(moment, one.getValue() ? journal.keep(path) : State.unkept(path), path));
    }
    journal.append(entries);
  }

  /** The file that a write to this path changes, whether or not it exists yet. */
  static Path followed(Path file) throws IOException {
    Path path = located(file);
    for (int i = 0; i < MOST_LINKS && Files.isSymbolicLink(path); i++) {
      path = located(path.resolveSibling(Files.readSymbolicLink(path)));
    }
    return path;
  }

  /** The path with no link among its folders. */
  static Path located(Path given) throws IOException {
    Path path = given.toAbsolutePath();
    Path parent = path.getParent();
    if (parent == null) {
      return path;
    }
    Path real = Files.exists(parent) ? parent.toRealPath() : located(parent);
    return real.resolve(String.valueOf(path.getFileName())).normalize();
  }
}
