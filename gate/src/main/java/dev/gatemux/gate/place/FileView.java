package dev.gatemux.gate.place;

import java.util.List;
import java.util.Optional;

/** The little that the gate reads of a file system. Paths are absolute; no call throws or hangs. */
public interface FileView {
  /** For a place whose files cannot be seen, such as a remote host. */
  FileView NONE = new FileView() {};

  /** What is at a path, after links. */
  enum Kind {
    MISSING,
    FILE,
    FOLDER,
    /** A device, pipe or socket. */
    SPECIAL,
    UNKNOWN
  }

  default Kind kind(String path) {
    return Kind.UNKNOWN;
  }

  /** The first of these paths that is a regular file. */
  default Optional<String> firstFile(List<String> paths) {
    return paths.stream().filter(path -> kind(path) == Kind.FILE).findFirst();
  }

  /** The path with its links resolved, or the path itself. */
  default String real(String path) {
    return path;
  }

  /** At most the first {@code maxBytes} of a regular file. */
  default Optional<String> text(String path, int maxBytes) {
    return Optional.empty();
  }

  /**
   * At most {@code maxEntries} paths below a folder, relative to it, shallowest first. Links are
   * not followed.
   */
  default List<String> below(String folder, int depth, int maxEntries) {
    return List.of();
  }
}
