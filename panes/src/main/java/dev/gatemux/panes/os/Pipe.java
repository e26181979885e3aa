package dev.gatemux.panes.os;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A pipe that this user's other processes open by its path, for each use, so that it leaks to none
 * of their children. Once this process is gone, one that was reading meets the end.
 *
 * @param descriptor both ends, non-blocking
 * @param hasFile whether the path is a FIFO, which closing removes
 */
public record Pipe(Descriptor descriptor, String path, boolean hasFile) implements AutoCloseable {
  static Pipe fifoIn(Path folder) throws IOException {
    Path file = folder.resolve("pipe-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
    try (Memory name = Memory.of(file.toString())) {
      Libc.check(Libc.function("mkfifo").call(name.address(), 0600), "cannot make " + file);
    }
    try {
      int flags = Descriptor.READ_WRITE | Descriptor.NON_BLOCKING;
      return new Pipe(Descriptor.open(file, flags), file.toString(), true);
    } catch (IOException e) {
      file.toFile().delete();
      throw e;
    }
  }

  @Override
  public void close() {
    // The name goes first: opening a FIFO that nobody holds would wait for ever.
    if (hasFile) {
      new File(path).delete();
    }
    descriptor.close();
  }
}
