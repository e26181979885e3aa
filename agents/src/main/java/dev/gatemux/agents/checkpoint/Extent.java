package dev.gatemux.agents.checkpoint;

import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A path and all under it, counted as far as one checkpoint's limits.
 *
 * @param paths each folder before what is in it
 * @param fits whether the count is whole, and within the limits
 */
record Extent(List<Path> paths, int files, long bytes, boolean fits) {

  static Extent of(Path root) {
    List<Path> paths = new ArrayList<>();
    int files = 0;
    long bytes = 0;
    if (!Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      return new Extent(List.of(root), 0, 0, true);
    }
    try (Stream<Path> walk = Files.walk(root)) {
      Iterator<Path> all = walk.iterator();
      while (all.hasNext() && paths.size() < Checkpoints.MOST_FILES) {
        paths.add(all.next());
        BasicFileAttributes found =
            Files.readAttributes(
                paths.getLast(), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        files += found.isDirectory() ? 0 : 1;
        bytes += found.isDirectory() ? 0 : found.size();
      }
      return new Extent(paths, files, bytes, !all.hasNext() && bytes <= Checkpoints.MOST_BYTES);
    } catch (IOException | UncheckedIOException unreadable) {
      return new Extent(paths, files, bytes, false);
    }
  }

  String words() {
    return (fits ? "" : "at least ") + Amounts.count(files, "file") + ", " + Amounts.size(bytes);
  }
}
