package dev.gatemux.agents.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * Takes one session's checkpoints. Call a {@code before} method once the gate has released the
 * step, change the files only if it returns, and then close the checkpoint. Every method blocks.
 */
public final class Recording {
  private static final int MOST_LINKS = 40;

  private final Path place;
  private final String agent;
  private final Path project;
  private final Clock clock;

  Recording(Path place, String agent, Path project, Clock clock) {
    this.place = place;
    this.agent = agent;
    this.project = project;
    this.clock = clock;
  }

  /** The files as they were. Closing it notes how the agent left them. */
  public final class Checkpoint implements AutoCloseable {
    private final Map<Path, Boolean> kept;

    private Checkpoint(Map<Path, Boolean> kept) {
      this.kept = kept;
    }

    @Override
    public void close() throws IOException {
      StringBuilder lines = new StringBuilder();
      for (Map.Entry<Path, Boolean> entry : kept.entrySet()) {
        Path path = entry.getKey();
        lines.append("after ").append(look(path, entry.getValue()).words(path)).append('\n');
      }
      append(lines);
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
    append("after " + State.holding(expected).words(real) + "\n");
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

  private synchronized Checkpoint take(Map<Path, Boolean> kept) throws IOException {
    begin();
    StringBuilder lines = new StringBuilder();
    for (Map.Entry<Path, Boolean> entry : kept.entrySet()) {
      Path path = entry.getKey();
      State state = entry.getValue() ? copy(path) : look(path, false);
      lines.append("before ").append(state.words(path)).append('\n');
    }
    append(lines);
    return new Checkpoint(kept);
  }

  private static State look(Path path, boolean kept) throws IOException {
    return kept || !Files.exists(path, NOFOLLOW_LINKS) ? State.of(path) : State.unkept(path);
  }

  private State copy(Path path) throws IOException {
    Path draft = Files.createTempFile(place, "copy", ".partial");
    try {
      State state;
      try (OutputStream out = Files.newOutputStream(draft)) {
        state = State.of(path, out);
      }
      if (state.kind() == State.Kind.FILE) {
        Files.move(draft, place.resolve(state.content()), ATOMIC_MOVE);
      }
      return state;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void begin() throws IOException {
    if (Files.exists(place.resolve("about"))) {
      return;
    }
    Store.privateFolder(place);
    Properties about = new Properties();
    about.setProperty("format", "1");
    about.setProperty("agent", agent);
    about.setProperty("project", project.toString());
    about.setProperty("started", clock.instant().toString());
    Store.createPrivate(place.resolve("journal")).close();
    try (OutputStream out = Store.createPrivate(place.resolve("about"))) {
      about.store(out, "A gatemux agent session");
    }
  }

  private void append(CharSequence lines) throws IOException {
    Files.writeString(place.resolve("journal"), lines, US_ASCII, APPEND);
  }

  /** The file that a write to this path changes, whether or not it exists yet. */
  private static Path followed(Path file) throws IOException {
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
