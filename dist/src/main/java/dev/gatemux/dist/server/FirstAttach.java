package dev.gatemux.dist.server;

import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Knows a user's first attach to any server, by an empty file in the state folder. */
record FirstAttach(Path state) {
  /** True once. Where that cannot be remembered it is never, which is better than always. */
  boolean claim() {
    Path mark = state.resolve("welcomed");
    if (Files.exists(mark)) {
      return false;
    }
    try {
      Store.privateFolder(state);
      Files.createFile(
          mark, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      return true;
    } catch (IOException takenOrUnwritable) {
      return false;
    }
  }
}
