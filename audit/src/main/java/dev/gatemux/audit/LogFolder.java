package dev.gatemux.audit;

import dev.gatemux.gate.place.OwnFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The files of one log: the current one, and those rotated out of the way before it. */
public record LogFolder(Path folder) {
  private static final String ROTATED = "audit-";
  private static final String SUFFIX = ".jsonl";
  private static final Set<PosixFilePermission> OWN_FOLDER =
      PosixFilePermissions.fromString("rwx------");

  public Path current() {
    return folder.resolve("audit" + SUFFIX);
  }

  /** Whether a path is that of one of this log's files, present or future. */
  public boolean owns(Path file) throws IOException {
    String name = String.valueOf(file.getFileName());
    Path parent = file.toAbsolutePath().resolveSibling("");
    return (isRotated(name) || List.of(current(), lock()).contains(folder.resolve(name)))
        && Files.exists(parent)
        && Files.exists(folder)
        && Files.isSameFile(parent, folder);
  }

  /** Makes the folder if need be, and keeps it private. */
  void create() throws IOException {
    OwnFiles.folder(folder);
    restrict(folder, OWN_FOLDER);
  }

  static void restrict(Path path, Set<PosixFilePermission> allowed) throws IOException {
    if (!allowed.containsAll(Files.getPosixFilePermissions(path))) {
      Files.setPosixFilePermissions(path, allowed);
    }
  }

  Path signingKey() {
    return folder.resolve("signing-key.pem");
  }

  public Path lock() {
    return folder.resolve("audit.lock");
  }

  /** Padded, so that names sort in the order of their records. */
  Path rotated(long lastSeq) {
    return folder.resolve(String.format(Locale.ROOT, "%s%012d%s", ROTATED, lastSeq, SUFFIX));
  }

  /** Oldest first. */
  List<Path> rotated() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> isRotated(file.getFileName().toString())).sorted().toList();
    } catch (NoSuchFileException none) {
      return List.of();
    }
  }

  private static boolean isRotated(String name) {
    return name.startsWith(ROTATED)
        && name.endsWith(SUFFIX)
        && name.length() == ROTATED.length() + 12 + SUFFIX.length()
        && name.chars().skip(ROTATED.length()).limit(12).allMatch(Character::isDigit);
  }
}
