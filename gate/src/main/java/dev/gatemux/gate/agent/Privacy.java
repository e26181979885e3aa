package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.Secrets;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.policy.OwnFolders;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Policy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which files an agent may read. Make one for each search: it reads the marks only once. */
public final class Privacy {
  /** How private a file's content is. */
  public enum Level {
    OPEN,
    /** Reading it is a sensitive read. */
    SECRET,
    /** No approval lets an agent read it. */
    PROTECTED
  }

  /**
   * A file's level.
   *
   * @param name the one of its names that gives it that level
   * @param why the end of a sentence about a protected file
   */
  record Rating(Level level, String name, String why) {
    static final Rating OPEN = new Rating(Level.OPEN, "", "");

    Rating max(Rating other) {
      return other.level.compareTo(level) > 0 ? other : this;
    }
  }

  /** In the state folder: copies of any file, other panes' screens, and the log's key. */
  private static final Choice WITHHELD_STATE =
      Choice.of("/checkpoints* /backups* /sessions* */signing-key.pem");

  /** The model's patterns take in the public keys that {@link Secrets} leaves out. */
  private static final Choice ALSO_SECRET = Choice.of("*/.ssh/* .ssh/* /proc/*/environ");

  private final Policy policy;
  private final Disk disk;
  private final @Nullable String state;
  private final @Nullable String repository;
  private final Marks marks;

  /**
   * Reads the marks.
   *
   * @throws UncheckedIOException if they cannot be read
   */
  public Privacy(Policy policy, Path project) {
    this(policy, new Disk(true), project.toString());
  }

  Privacy(Policy policy, Disk disk, @Nullable String project) {
    this.policy = policy;
    this.disk = disk;
    repository = project == null ? null : outermostRepository(PathText.resolve(null, project));
    OwnFolders own = policy.own();
    state = own == null ? null : disk.real(own.state().toString());
    try {
      marks = state != null && disk.sees(state) ? Marks.in(Path.of(state)) : new Marks();
    } catch (IOException e) {
      throw new UncheckedIOException("the list of renamed files cannot be read: " + e, e);
    }
  }

  /** Null unless the project lies below a folder whose name would make all of it secret. */
  private @Nullable String outermostRepository(String project) {
    String top = null;
    if (disk.sees(project) && Secrets.isSecret(project)) {
      for (String above = project; !above.equals("/"); above = PathText.parent(above)) {
        top = disk.at(above + "/.git") == null ? top : above;
      }
    }
    return top;
  }

  /** Judges a file of this machine by its name, what it links to and what it was once called. */
  public Level of(Path file) {
    return rateWithTwins(file.toAbsolutePath().toString()).level();
  }

  Marks marks() {
    return marks;
  }

  boolean protectsTypes() {
    return policy.packs().stream().anyMatch(pack -> !pack.protectedTypes().isEmpty());
  }

  Rating rate(String path) {
    String real = disk.real(path);
    BasicFileAttributes file = disk.at(real);
    Rating rating = byName(PathText.resolve(null, path));
    return rating.max(file == null ? byName(real) : rate(real, file));
  }

  /** For a path that holds no link. */
  Rating rate(String real, BasicFileAttributes file) {
    Rating rating = byName(real);
    for (String name : marks.formerNames(real, file)) {
      rating = rating.max(byName(name));
    }
    return rating;
  }

  /** As {@link #rate}, and by the hard links that a person made beside the file. */
  Rating rateWithTwins(String path) {
    Rating rating = rate(path);
    for (String twin : twins(disk.real(path))) {
      rating = rating.max(byName(twin));
    }
    return rating;
  }

  private List<String> twins(String real) {
    List<String> twins = new ArrayList<>();
    BasicFileAttributes file = disk.at(real);
    if (file != null && file.isRegularFile() && hasOtherLinks(real)) {
      for (String other : disk.children(PathText.parent(real))) {
        BasicFileAttributes found = disk.at(other, LinkOption.NOFOLLOW_LINKS);
        if (found != null && file.fileKey().equals(found.fileKey())) {
          twins.add(other);
        }
      }
    }
    return twins;
  }

  private static boolean hasOtherLinks(String file) {
    try {
      return Files.getAttribute(Path.of(file), "unix:nlink") instanceof Integer links && links > 1;
    } catch (IOException gone) {
      return false;
    }
  }

  Rating byName(String path) {
    String name = PathText.name(path);
    for (Pack pack : policy.packs()) {
      for (Glob type : pack.protectedTypes()) {
        if (type.matches(name)) {
          return new Rating(Level.PROTECTED, path, "its type is protected in " + pack.file());
        }
      }
    }
    if (state != null && Disk.within(path, state)) {
      return WITHHELD_STATE.matches(path.substring(state.length()))
          ? new Rating(Level.PROTECTED, path, "gatemux keeps it for the user alone")
          : new Rating(Level.SECRET, path, "");
    }
    int above =
        repository != null && Disk.within(path, repository) ? repository.lastIndexOf('/') : 0;
    boolean secret = Secrets.isSecret(path, above) || ALSO_SECRET.matches(path);
    return secret ? new Rating(Level.SECRET, path, "") : Rating.OPEN;
  }
}
