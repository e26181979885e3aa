package dev.gatemux.dist.cli;

import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.nio.file.FileSystemException;

/** What a command says of a failure, in place of a stack trace. */
final class Failures {
  private Failures() {}

  static String words(Throwable e) {
    return switch (e) {
      case ConfigException _, IllegalArgumentException _ -> String.valueOf(e.getMessage());
      case FileSystemException file -> file.getFile() + ": " + Reasons.of(file);
      case IOException io -> Reasons.of(io);
      default -> "internal error: " + e;
    };
  }
}
