package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.place.FileView;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files as one line sees them: what its earlier commands wrote or moved away lies over the real
 * ones. All of a line's reads share one ration of time, after which everything is unknown.
 */
final class LineFiles implements FileView {
  private static final Duration RATION = Duration.ofMillis(750);

  private final FileView real;
  private final Map<String, Kind> kinds = new HashMap<>();
  private final Map<String, Content> written = new HashMap<>();
  private final Set<String> madeFolders = new HashSet<>();
  private long spentNanos;

  LineFiles(FileView real) {
    this.real = real;
  }

  void wrote(String path, Content content) {
    written.put(path, content);
  }

  void madeFolder(String path) {
    madeFolders.add(path);
  }

  void removed(String path) {
    written.remove(path);
    kinds.put(path, Kind.MISSING);
  }

  /** What the line itself has put in a file. */
  @Nullable Content written(String path) {
    return written.get(path);
  }

  boolean isMadeByLine(String path) {
    return written.containsKey(path) || madeFolders.contains(path);
  }

  @Override
  public Kind kind(String path) {
    return kinds.computeIfAbsent(path, _ -> rationed(path, () -> real.kind(path), Kind.UNKNOWN));
  }

  @Override
  public Optional<String> firstFile(List<String> paths) {
    return paths.isEmpty()
        ? Optional.empty()
        : rationed(paths.getFirst(), () -> real.firstFile(paths), Optional.empty());
  }

  @Override
  public String real(String path) {
    return rationed(path, () -> real.real(path), path);
  }

  @Override
  public Optional<String> text(String path, int maxBytes) {
    return rationed(path, () -> real.text(path, maxBytes), Optional.empty());
  }

  @Override
  public List<String> below(String folder, int depth, int maxEntries) {
    return rationed(folder, () -> real.below(folder, depth, maxEntries), List.of());
  }

  private <T> T rationed(String path, Supplier<T> read, T unknown) {
    if (!path.startsWith("/") || spentNanos > RATION.toNanos()) {
      return unknown;
    }
    long start = System.nanoTime();
    T result = read.get();
    spentNanos += System.nanoTime() - start;
    return result;
  }
}
