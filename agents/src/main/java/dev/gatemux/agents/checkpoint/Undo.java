package dev.gatemux.agents.checkpoint;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.gatemux.agents.checkpoint.History.Way;
import dev.gatemux.agents.checkpoint.Review.Changed;
import dev.gatemux.agents.checkpoint.State.Kind;
import dev.gatemux.gate.backup.Backups;
import dev.gatemux.gate.backup.Store;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.preview.Amounts;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * Takes an agent's changes back, once the gate has released {@link #line}. Each file is looked at
 * again just before it is touched, and left if it is no longer what the review saw.
 */
public final class Undo {
  private static final int TROUBLE = 1;
  private static final int LEFT = 10;

  private final Review review;

  /**
   * How it went.
   *
   * @param left the names of the files with later work in the way
   * @param troubles the files that could not be put back, each with the reason
   */
  public record Result(List<Changed> undone, List<String> left, List<String> troubles) {
    /** As {@code gatemux undo restore} exits. */
    public int exitCode() {
      return !troubles.isEmpty() ? TROUBLE : left.isEmpty() ? 0 : LEFT;
    }

    public String summary() {
      return "Undid "
          + Amounts.count(undone.size(), "change")
          + (left.isEmpty() ? "" : "; left " + left.size() + " with later work in the way")
          + (troubles.isEmpty() ? "" : "; could not undo " + troubles.getFirst());
    }
  }

  public Undo(Review review) {
    this.review = review;
  }

  /** The command that stands for an undo at the gate and in the log. No paths means all. */
  public static String line(AgentSession session, List<Path> paths, boolean replace) {
    List<String> words = new ArrayList<>(List.of("gatemux", "review", "undo"));
    words.addAll(List.of("--session", session.id()));
    words.addAll(replace ? List.of("--replace") : List.of());
    words.addAll(paths.isEmpty() ? List.of("--all") : paths.stream().map(Path::toString).toList());
    return Quoting.join(words, Dialect.BASH);
  }

  /** The files among these that hold later work, which only {@code replace} overwrites. */
  public List<Path> inTheWay(List<Changed> chosen) {
    return chosen.stream()
        .filter(change -> change.from() == null)
        .map(Changed::path)
        .filter(path -> way(path).later().stopsUndo() && !way(path).now().is(Kind.ABSENT))
        .toList();
  }

  /** With {@code replace}, the caller has backed up what is {@link #inTheWay}. */
  public Result run(List<Changed> chosen, boolean replace) {
    List<Changed> undone = new ArrayList<>();
    List<Changed> rest = new ArrayList<>(chosen);
    // One change can be in another's way, as a file is that stands where a folder was.
    while (true) {
      Result pass = new Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      rest.forEach(change -> undo(change, replace, pass));
      if (pass.undone().isEmpty()) {
        return new Result(undone, pass.left(), pass.troubles());
      }
      undone.addAll(pass.undone());
      rest.removeAll(new HashSet<>(pass.undone()));
    }
  }

  private void undo(Changed change, boolean replace, Result result) {
    Path from = change.from();
    List<Path> paths = from == null ? List.of(change.path()) : List.of(from, change.path());
    try {
      for (Path path : paths) {
        if ((way(path).later().stopsUndo() && !replace && from == null) || !asReviewed(path)) {
          result.left().add(change.name());
          return;
        }
      }
      makeFolder(requireNonNull(paths.getFirst().getParent()));
      if (from == null) {
        putBack(change.path());
      } else {
        Files.move(change.path(), from);
      }
      removeNewFolders(change.path());
      review
          .journal()
          .append(
              paths.stream()
                  .map(path -> new Journal.Entry(Journal.Moment.UNDONE, State.ABSENT, path))
                  .toList());
      result.undone().add(change);
    } catch (DirectoryNotEmptyException _) {
      result.left().add(change.name());
    } catch (IOException e) {
      result.troubles().add(change.name() + ": " + Reasons.of(e));
    }
  }

  /** A folder above it that has become a link would send the write somewhere else. */
  private boolean asReviewed(Path path) throws IOException {
    State seen = way(path).now();
    State now = seen.is(Kind.UNKEPT) ? State.unkept(path) : State.of(path);
    return Recording.located(path).equals(path) && now.same(seen);
  }

  private void putBack(Path path) throws IOException {
    Way way = way(path);
    if (way.now().is(Kind.UNKEPT) || way.back().is(Kind.UNKEPT)) {
      throw new IOException("it was too large for a checkpoint");
    }
    if (way.back().is(Kind.FILE) || way.back().is(Kind.LINK)) {
      replace(path, way);
      return;
    }
    if (!way.back().is(way.now().kind())) {
      Files.deleteIfExists(path);
    }
    if (way.back().is(Kind.FOLDER)) {
      makeFolder(path);
      Files.setAttribute(path, "unix:mode", way.back().mode());
    }
  }

  /** By a rename, so that a full disk cannot leave half a file. */
  private void replace(Path path, Way way) throws IOException {
    Path draft = path.resolveSibling(".gatemux-" + Backups.newId());
    try {
      if (way.back().is(Kind.LINK)) {
        Files.createSymbolicLink(draft, way.back().target());
      } else {
        try (OutputStream out = Store.createPrivate(draft)) {
          out.write(review.content(way));
        }
        if (way.now().is(Kind.FILE)) {
          for (Map.Entry<String, Object> id :
              Files.readAttributes(path, "unix:uid,gid").entrySet()) {
            Files.setAttribute(draft, "unix:" + id.getKey(), id.getValue());
          }
        }
        Files.setAttribute(draft, "unix:mode", way.back().mode());
      }
      if (way.now().is(Kind.FOLDER)) {
        Files.delete(path);
      }
      Files.move(draft, path, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void makeFolder(Path folder) throws IOException {
    if (!Files.exists(folder, NOFOLLOW_LINKS)) {
      makeFolder(requireNonNull(folder.getParent()));
      Files.createDirectory(folder);
      Way way = review.ways().get(folder);
      if (way != null && way.back().is(Kind.FOLDER)) {
        Files.setAttribute(folder, "unix:mode", way.back().mode());
      }
    }
  }

  /** Those that the session made above this path, as far as they are empty now. */
  private void removeNewFolders(Path path) throws IOException {
    for (Path up = path.getParent(); up != null; up = up.getParent()) {
      Way way = review.ways().get(up);
      if (way == null || !way.back().is(Kind.ABSENT) || !Files.isDirectory(up, NOFOLLOW_LINKS)) {
        return;
      }
      try {
        Files.delete(up);
      } catch (DirectoryNotEmptyException _) {
        return;
      }
    }
  }

  private Way way(Path path) {
    return requireNonNull(review.ways().get(path));
  }
}
