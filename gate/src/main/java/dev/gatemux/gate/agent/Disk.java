package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.paths.PathText;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One step's look at this machine's files. A blind disk, and any path that is not absolute, shows
 * nothing, so that the same code judges another machine's files by their names alone.
 */
final class Disk {
  /** The entries that one step may have listed for it. */
  private static final int MAX_ENTRIES = 60_000;

  /** Listings then stop, so that a slow disk leaves time to use what was found. */
  private static final Duration MAX_TIME = Duration.ofSeconds(2);

  private static final int MAX_LINKS = 40;

  /** A file, folder or link that a walk has met. */
  record Entry(String path, BasicFileAttributes attributes) {}

  private final boolean sighted;
  private final long start = System.nanoTime();

  /** Most of the files that a step reads share their folder with others. */
  private final Map<String, String> realFolders = new HashMap<>();

  private int entries;

  Disk(boolean sighted) {
    this.sighted = sighted;
  }

  boolean sees(String path) {
    return sighted && path.startsWith("/");
  }

  /** Whether some listing was cut short. */
  boolean exhausted() {
    return entries > MAX_ENTRIES;
  }

  /** What is at a path, after links; null if nothing can be seen there. */
  @Nullable BasicFileAttributes at(String path, LinkOption... options) {
    try {
      // Asking first spares the exception, and most of a command's words name no file.
      return sees(path) && Files.exists(Path.of(path), options) ? read(path, options) : null;
    } catch (InvalidPathException unseen) {
      return null;
    }
  }

  private static @Nullable BasicFileAttributes read(String path, LinkOption... options) {
    try {
      return Files.readAttributes(Path.of(path), BasicFileAttributes.class, options);
    } catch (IOException | InvalidPathException unseen) {
      return null;
    }
  }

  boolean isFolder(String path) {
    BasicFileAttributes found = at(path);
    return found != null && found.isDirectory();
  }

  /** Where the kernel would arrive: links are followed before {@code ..}, dangling ones too. */
  String real(String path) {
    if (!sees(path)) {
      return PathText.resolve(null, path);
    }
    int slash = path.lastIndexOf('/');
    String folder = realFolders.computeIfAbsent(path.substring(0, slash), it -> follow("/", it));
    return follow(folder, path.substring(slash + 1));
  }

  private String follow(String from, String path) {
    var ahead = new ArrayDeque<>(List.of(path.split("/", -1)));
    String here = from;
    int links = 0;
    while (!ahead.isEmpty()) {
      String next = PathText.resolve(null, here + "/" + ahead.removeFirst());
      String target = links < MAX_LINKS ? linkTarget(next) : null;
      if (target == null) {
        here = next;
      } else {
        links++;
        here = target.startsWith("/") ? "/" : here;
        List.of(target.split("/", -1)).reversed().forEach(ahead::addFirst);
      }
    }
    return here;
  }

  /** As {@link #real}, but a link at the end is itself meant, as by rm and mv. */
  String realFolder(String path) {
    return path.endsWith("/")
        ? real(path)
        : PathText.resolve(null, real(PathText.parent(path)) + "/" + PathText.name(path));
  }

  private @Nullable String linkTarget(String path) {
    BasicFileAttributes found = at(path, LinkOption.NOFOLLOW_LINKS);
    try {
      // Our own descriptors and folder are not those of the command.
      return found != null && found.isSymbolicLink() && !path.equals("/proc/self")
          ? Files.readSymbolicLink(Path.of(path)).toString()
          : null;
    } catch (IOException gone) {
      return null;
    }
  }

  List<String> children(String folder) {
    List<String> found = new ArrayList<>();
    if (System.nanoTime() - start > MAX_TIME.toNanos()) {
      entries = MAX_ENTRIES + 1;
    }
    if (exhausted() || !isFolder(folder)) {
      return found;
    }
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(Path.of(folder))) {
      for (Path child : listing) {
        if (++entries > MAX_ENTRIES) {
          break;
        }
        found.add(child.toString());
      }
    } catch (IOException | DirectoryIteratorException closed) {
      // The agent's command cannot read it either.
    }
    return found;
  }

  /** Shows each entry below a folder, shallowest first, and enters those that the visitor wants. */
  void walk(String folder, Predicate<Entry> visitor) {
    Queue<String> folders = new ArrayDeque<>(List.of(folder));
    while (!folders.isEmpty()) {
      for (String path : children(folders.remove())) {
        BasicFileAttributes found = read(path, LinkOption.NOFOLLOW_LINKS);
        if (found != null && visitor.test(new Entry(path, found))) {
          folders.add(path);
        }
      }
    }
  }

  /** Whether the path has wildcards or parts that cannot be seen. */
  static boolean isPattern(String path) {
    return Glob.isPattern(path) || PathText.hasUnseen(path);
  }

  /** Whether the pattern reaches to any depth, as what find hands on does. */
  static boolean isDeep(String pattern) {
    return pattern.contains("/**") || pattern.contains("/" + Arg.UNSEEN + "/");
  }

  /** The pattern with a star for each part that cannot be seen. */
  static String starred(String pattern) {
    StringBuilder stars = new StringBuilder(pattern.replace(Arg.UNSEEN, "*"));
    for (int at = stars.indexOf("${"); at >= 0; at = stars.indexOf("${")) {
      int end = stars.indexOf("}", at);
      stars.replace(at, end < 0 ? stars.length() : end + 1, "*");
    }
    return stars.toString();
  }

  /**
   * The existing paths that a pattern may stand for.
   *
   * @param hidden whether a wildcard matches a leading dot
   * @param enters which folders a deep pattern is followed into, by name
   */
  List<String> expand(String pattern, boolean hidden, Predicate<String> enters) {
    if (!sees(pattern)) {
      return List.of();
    }
    String[] names = pattern.substring(1).split("/", -1);
    List<String> found = List.of("");
    for (int i = 0; i < names.length; i++) {
      boolean last = i == names.length - 1;
      boolean deep = names[i].equals("**") || (names[i].equals(Arg.UNSEEN) && !last);
      String name = starred(names[i]);
      boolean dots = hidden || isDeep(pattern) || name.startsWith(".");
      List<String> next = new ArrayList<>();
      for (String folder : found) {
        if (deep) {
          next.addAll(last ? List.of() : List.of(folder));
          below(folder + "/", last, enters, next);
        } else if (Glob.isPattern(name)) {
          children(folder + "/").stream()
              .filter(child -> Glob.matches(name, PathText.name(child)))
              .filter(child -> dots || !PathText.name(child).startsWith("."))
              .forEach(next::add);
        } else if (at(folder + "/" + name, LinkOption.NOFOLLOW_LINKS) != null) {
          next.add(folder + "/" + name);
        }
      }
      found = next;
    }
    return found;
  }

  private void below(String folder, boolean files, Predicate<String> enters, List<String> found) {
    walk(
        folder,
        entry -> {
          boolean inside =
              entry.attributes().isDirectory() && enters.test(PathText.name(entry.path()));
          if (files ? !entry.attributes().isDirectory() : inside) {
            found.add(entry.path());
          }
          return inside;
        });
  }

  /** Whether a path is the folder or lies in it. */
  static boolean within(String path, String folder) {
    return path.equals(folder) || path.startsWith(folder.equals("/") ? folder : folder + "/");
  }
}
