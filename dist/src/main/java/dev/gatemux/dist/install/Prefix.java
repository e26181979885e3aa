package dev.gatemux.dist.install;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder with {@code bin}, {@code lib} and {@code share}.
 *
 * <p>The whole program lies in {@code lib/gatemux}. Its launcher and each file of its {@code share}
 * get a relative link at the same place under the prefix, so the program's own tree is the record
 * of what to remove. A new copy is made aside and renamed into place: a failed upgrade leaves the
 * old one whole, and no file that a server has mapped is written to.
 */
public record Prefix(Path root) {
  private static final Path LAUNCHER = Path.of("bin/gatemux");

  public Path program() {
    return root.resolve("lib/gatemux");
  }

  public Path launcher() {
    return root.resolve(LAUNCHER);
  }

  public boolean hasProgram() {
    return Files.exists(program().resolve("lib/gatemux.jar"));
  }

  /** Installs the packaged program in {@code source}, in place of any that is here. */
  public void install(Path source) throws IOException {
    if (Files.exists(program(), NOFOLLOW_LINKS) && !hasProgram()) {
      throw inTheWay(program());
    }
    List<Path> links = linked(source);
    for (Path link : links) {
      if (Files.exists(root.resolve(link), NOFOLLOW_LINKS) && !isOurs(link)) {
        throw inTheWay(root.resolve(link));
      }
    }
    List<Path> files = tree(source);
    for (Path link : links) {
      makeFolder(root.resolve(link).resolveSibling(""));
    }
    Path fresh = root.resolve("lib/.gatemux-new");
    Path old = root.resolve("lib/.gatemux-old");
    Store.deleteTree(old);
    Store.deleteTree(fresh);
    try {
      for (Path file : files) {
        copy(source.resolve(file), fresh.resolve(file));
      }
      if (hasProgram()) {
        unlink();
        Files.move(program(), old);
      }
      Files.move(fresh, program());
    } finally {
      Store.deleteTree(fresh);
    }
    for (Path link : links) {
      Files.deleteIfExists(root.resolve(link));
      Files.createSymbolicLink(root.resolve(link), target(link));
    }
    Store.deleteTree(old);
  }

  public void uninstall() throws IOException {
    unlink();
    Store.deleteTree(program());
    Path notices = root.resolve("share/doc/gatemux");
    if (Files.isDirectory(notices, NOFOLLOW_LINKS) && tree(notices).size() == 1) {
      Files.delete(notices);
    }
  }

  private void unlink() throws IOException {
    for (Path link : linked(program())) {
      if (isOurs(link)) {
        Files.delete(root.resolve(link));
      }
    }
  }

  private boolean isOurs(Path link) throws IOException {
    Path path = root.resolve(link);
    return Files.isSymbolicLink(path) && Files.readSymbolicLink(path).equals(target(link));
  }

  /** From where the link really lies, because a {@code bin} may itself be a link. */
  private Path target(Path link) throws IOException {
    Path folder = root.resolve(link).resolveSibling("").toRealPath();
    return folder.relativize(root.toRealPath().resolve("lib/gatemux").resolve(link));
  }

  private static List<Path> linked(Path program) throws IOException {
    List<Path> links = new ArrayList<>(List.of(LAUNCHER));
    for (Path file : tree(program)) {
      if (file.startsWith("share") && Files.isRegularFile(program.resolve(file))) {
        links.add(file);
      }
    }
    return links;
  }

  /** Keeps the date, which the start-up caches check, but not the owner or the builder's umask. */
  private static void copy(Path from, Path to) throws IOException {
    if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
      makeFolder(to);
      return;
    }
    Files.copy(from, to, NOFOLLOW_LINKS);
    if (!Files.isSymbolicLink(to)) {
      String mode = Files.isExecutable(from) ? "rwxr-xr-x" : "rw-r--r--";
      Files.setPosixFilePermissions(to, PosixFilePermissions.fromString(mode));
      Files.setLastModifiedTime(to, Files.getLastModifiedTime(from));
    }
  }

  private static void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(folder.resolveSibling(""));
      Files.createDirectory(folder);
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  /** Relative paths, each folder ahead of what it holds. */
  private static List<Path> tree(Path top) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      return paths.map(top::relativize).toList();
    }
  }

  private static IOException inTheWay(Path path) {
    return new IOException(path + " was not put there by gatemux install; move it away first");
  }
}
