package dev.gatemux.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The files of one log: the current one, and those rotated out of the way before it. */
public record LogFolder(Path folder) {
  private static final String ROTATED = "audit-";
  private static final String SUFFIX = ".jsonl";

  public Path current() {
    return folder.resolve("audit" + SUFFIX);
  }

  Path lock() {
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
