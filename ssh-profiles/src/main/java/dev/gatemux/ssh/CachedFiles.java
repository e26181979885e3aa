package dev.gatemux.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files of one kind, parsed once for each state that they are in. A file that turns unreadable
 * keeps what it last said, so that a mishap cannot lower a floor.
 */
final class CachedFiles<T> {
  private static final int MAX_BYTES = 32 << 20;

  private record Stamp(FileTime modified, long size, @Nullable Object key) {}

  private record Parsed<T>(Stamp stamp, T content) {}

  private final Map<Path, Parsed<T>> cache = new ConcurrentHashMap<>();
  private final Function<Stream<String>, T> parser;

  CachedFiles(Function<Stream<String>, T> parser) {
    this.parser = parser;
  }

  Optional<T> read(Path file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      Stamp stamp = new Stamp(now.lastModifiedTime(), now.size(), now.fileKey());
      Parsed<T> known = cache.get(file);
      // Opening a pipe would wait for ever.
      if (now.isRegularFile() && (known == null || !known.stamp().equals(stamp))) {
        try (InputStream in = Files.newInputStream(file)) {
          String text = new String(in.readNBytes(MAX_BYTES), UTF_8).replace("\uFEFF", "");
          cache.put(file, new Parsed<>(stamp, parser.apply(text.lines())));
        }
      }
    } catch (NoSuchFileException removed) {
      cache.remove(file);
    } catch (IOException unreadable) {
      // What it last said stands.
    }
    return Optional.ofNullable(cache.get(file)).map(Parsed::content);
  }
}
