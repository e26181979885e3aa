package dev.gatemux.gate.backup;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** What a backup asks of the disk, apart so that a test can fill it. */
interface Disk {
  Disk REAL = new Disk() {};

  /** File systems on which a copy can share its blocks with the original. */
  Set<String> SHARING = Set.of("btrfs", "xfs", "bcachefs", "zfs");

  default long free(Path folder) throws IOException {
    return Files.getFileStore(folder).getUsableSpace();
  }

  /** Whether copies from this folder to that one may need next to no room. */
  default boolean shares(Path from, Path to) throws IOException {
    FileStore store = Files.getFileStore(to);
    return SHARING.contains(store.type()) && store.equals(Files.getFileStore(from));
  }

  /** On Linux this is {@code copy_file_range}, which shares blocks wherever it can. */
  default long copy(FileChannel from, long at, long count, FileChannel to) throws IOException {
    return from.transferTo(at, count, to);
  }
}
