package dev.gatemux.panes.hold.exact;

import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.Libc;
import dev.gatemux.panes.os.Memory;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A pipe that a hook opens, for each use, as one of the server's descriptors in {@code /proc}.
 *
 * <p>Unlike an inherited descriptor it leaks to no command. Unlike a named FIFO it is nothing that
 * a cleaner could remove, and opening it never blocks: once the server is gone it is not there, and
 * a hook that was already reading meets its end.
 */
record Pipe(Descriptor descriptor) {
  static Pipe open() throws IOException {
    try (Memory ends = new Memory(8)) {
      Libc.check(Libc.function("pipe").call(ends.address()), "cannot make a pipe");
      try (Descriptor readEnd = new Descriptor(ends.bytes().getInt(0));
          Descriptor _ = new Descriptor(ends.bytes().getInt(4))) {
        Path bothEnds = Path.of("/proc/self/fd/" + readEnd.number());
        return new Pipe(Descriptor.open(bothEnds, Descriptor.READ_WRITE | Descriptor.NON_BLOCKING));
      }
    }
  }

  String path() {
    return "/proc/" + ProcessHandle.current().pid() + "/fd/" + descriptor.number();
  }
}
