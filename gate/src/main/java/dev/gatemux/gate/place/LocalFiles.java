package dev.gatemux.gate.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** This machine's files. Every read runs under a {@link Patience}, so a hung mount is unknown. */
public final class LocalFiles implements FileView {
  private static final Duration WAIT = Duration.ofMillis(400);

  /** Shared, so that all panes together strand only a few threads on a dead mount. */
  public static final LocalFiles SHARED = new LocalFiles();

  private final Patience patience = new Patience(WAIT);

  private LocalFiles() {}

  @Override
  public Kind kind(String path) {
    return patience.read(() -> kindOf(Path.of(path)), Kind.UNKNOWN);
  }

  @Override
  public Optional<String> firstFile(List<String> paths) {
    return patience.read(
        () -> paths.stream().filter(path -> Files.isRegularFile(Path.of(path))).findFirst(),
        Optional.empty());
  }

  @Override
  public String real(String path) {
    return patience.read(
        () -> Files.exists(Path.of(path)) ? Path.of(path).toRealPath().toString() : path, path);
  }

  @Override
  public Optional<String> text(String path, int maxBytes) {
    return patience.read(() -> head(Path.of(path), maxBytes), Optional.empty());
  }

  @Override
  public List<String> below(String folder, int depth, int maxEntries) {
    return patience.read(() -> walk(Path.of(folder), depth, maxEntries), List.of());
  }

  private static Kind kindOf(Path path) throws IOException {
    if (!Files.exists(path)) {
      return Files.notExists(path) ? Kind.MISSING : Kind.UNKNOWN;
    }
    BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
    return found.isDirectory() ? Kind.FOLDER : found.isRegularFile() ? Kind.FILE : Kind.SPECIAL;
  }

  private static Optional<String> head(Path path, int maxBytes) throws IOException {
    if (!Files.isRegularFile(path)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(path)) {
      return Optional.of(new String(in.readNBytes(maxBytes), UTF_8));
    }
  }

  private static List<String> walk(Path root, int depth, int maxEntries) {
    List<String> found = new ArrayList<>();
    Queue<Path> folders = new ArrayDeque<>(List.of(root));
    while (!folders.isEmpty()) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folders.remove())) {
        for (Path entry : entries) {
          if (found.size() == maxEntries) {
            return found;
          }
          Path relative = root.relativize(entry);
          found.add(relative.toString());
          if (relative.getNameCount() < depth
              && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            folders.add(entry);
          }
        }
      } catch (IOException | DirectoryIteratorException unreadable) {
        // One closed folder must not hide what lies beside it.
      }
    }
    return found;
  }
}
