package dev.gatemux.tui.verbs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import dev.gatemux.tui.verbs.syntax.VerbException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Files that a caller names, read and written off the server's thread. */
final class CallerFiles {
  /** The names of the caller's standard input. */
  static final List<String> INPUT = List.of("-", "/dev/stdin");

  private static final List<String> OUTPUT = List.of("-", "/dev/stdout");
  private static final int MAX_MEGABYTES = 64;

  private CallerFiles() {}

  static CompletableFuture<byte[]> read(Call call, String name) {
    if (INPUT.contains(name)) {
      if (call.run().caller() instanceof CommandLine line) {
        return CompletableFuture.completedFuture(line.input());
      }
      throw new VerbException(name + ": Bad file descriptor");
    }
    Path path = path(call, name);
    return Jobs.offLoop(
        () -> {
          if (Files.isDirectory(path)) {
            throw new VerbException(path + ": Is a directory");
          }
          try (InputStream file = Files.newInputStream(path)) {
            byte[] bytes = file.readNBytes(MAX_MEGABYTES << 20);
            if (file.read() >= 0) {
              throw new VerbException(path + ": larger than " + MAX_MEGABYTES + " MB");
            }
            return bytes;
          }
        });
  }

  static void write(Call call, String name, byte[] bytes, boolean append) {
    if (OUTPUT.contains(name)) {
      call.run().result().write(bytes);
      return;
    }
    Path path = path(call, name);
    call.after(
        Jobs.offLoop(() -> Files.write(path, bytes, CREATE, append ? APPEND : TRUNCATE_EXISTING)),
        _ -> {});
  }

  /** The server opens the file, so the name of a descriptor would mean one of the server's. */
  static Path path(Call call, String name) {
    Path path = call.path(name);
    if (path.startsWith("/dev/fd") || path.startsWith("/proc/self")) {
      throw new VerbException(name + ": the server cannot open your descriptors; use - and a pipe");
    }
    return path;
  }
}
